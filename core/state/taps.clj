(ns clojure.core)

(def ^:private taps (atom #{}))

(defn add-tap
  "Has f called with each value that is given to tap>."
  {:changes :taps}
  [f]
  (swap! taps conj f)
  nil)

(defn remove-tap
  "Undoes add-tap."
  [f]
  (swap! taps disj f)
  nil)

(defn- notify-taps [x]
  (run! (fn [f] (try (f x) (catch Throwable _ nil))) @taps))

(defn tap>
  "Passes x to every tap, in a task of its own. Returns true."
  [x]
  (when (seq @taps)
    (k/spawn (fn [] (notify-taps x)) (k/signal)))
  true)
