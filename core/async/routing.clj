;; Mults, pubs and mixes: channels whose listeners or sources come and go.
(ns clojure.core.async
  (:require [clojure.core :as core]))

(defprotocol Mux
  "What is built around one channel."
  (muxch* [m] "That channel."))

(defprotocol Mult
  "What tap works on."
  (tap* [m ch close?] "See tap.")
  (untap* [m ch] "See untap.")
  (untap-all* [m] "See untap-all."))

(defprotocol Pub
  "What sub works on."
  (sub* [p topic ch close?] "See sub.")
  (unsub* [p topic ch] "See unsub.")
  (unsub-all* [p] [p topic] "See unsub-all."))

(defprotocol Mix
  "What admix works on."
  (admix* [m ch] "See admix.")
  (unmix* [m ch] "See unmix.")
  (unmix-all* [m] "See unmix-all.")
  (toggle* [m state-map] "See toggle.")
  (solo-mode* [m mode] "See solo-mode."))

;; state is an atom of a map.
(defclass jolt.async.Router [channel state] [])

(defn- state-of [^Router router]
  (.-state router))

(extend-protocol Mux
  Router
  (muxch* [^Router router] (.-channel router)))

;; The state maps each tap to whether it closes with the source.
(defclass jolt.async.Broadcast [] [Router])

(extend-protocol Mult
  Broadcast
  (tap* [m ch close?] (swap! (state-of m) assoc ch close?) nil)
  (untap* [m ch] (swap! (state-of m) dissoc ch) nil)
  (untap-all* [m] (reset! (state-of m) {}) nil))

(defn- broadcast [taps x]
  (let [targets (keys (deref taps))
        accepted (on-each-port targets (fn [port handler] (.tryPut port x handler)))]
    (doseq [[ch open?] (core/map vector targets accepted)]
      (when-not open?
        (swap! taps dissoc ch)))))

(defn mult
  "Copies each value of ch to every tap, and takes the next once they all have accepted it.
  A value that arrives while there is no tap is dropped."
  [ch]
  (let [taps (atom {})]
    (go (consume-all ch (fn [x] (broadcast taps x)))
        (doseq [[target close?] (deref taps)]
          (when close? (close! target))))
    (Broadcast. ch taps)))

(defn tap
  "Has a mult copy its values to ch, and returns ch. It closes with the source unless close? is false."
  ([mult ch] (tap mult ch true))
  ([mult ch close?]
   (tap* mult ch close?)
   ch))

(defn untap
  "Stops a mult copying to ch."
  [mult ch]
  (untap* mult ch))

(defn untap-all
  "Removes every tap of a mult."
  [mult]
  (untap-all* mult))

;; The state maps each topic to a mult.
(defclass jolt.async.Publication [buf-fn] [Router])

(defn- topic-mult [^Publication p topic]
  (or (get (deref (state-of p)) topic)
      (let [created (mult (chan ((.-buf-fn p) topic)))]
        (swap! (state-of p) assoc topic created)
        created)))

(extend-protocol Pub
  Publication
  (sub* [p topic ch close?] (tap (topic-mult p topic) ch close?))
  (unsub* [p topic ch] (some-> (get (deref (state-of p)) topic) (untap ch)))
  (unsub-all*
    ([p] (reset! (state-of p) {}))
    ([p topic] (swap! (state-of p) dissoc topic))))

(defn pub
  "Sends each value of ch to the subscribers of its topic, (topic-fn value), or drops it if there are none.
  (buf-fn topic) gives a topic's buffer; by default it has none."
  ([ch topic-fn] (pub ch topic-fn (constantly nil)))
  ([ch topic-fn buf-fn]
   (let [topics (atom {})
         publish (fn [x]
                   (let [topic (topic-fn x)]
                     (some-> (get (deref topics) topic) muxch* (>!! x))))]
     (go (consume-all ch publish)
         (run! (fn [m] (close! (muxch* m))) (vals (deref topics))))
     (Publication. ch topics buf-fn))))

(defn sub
  "Subscribes ch to a topic of a pub. It closes with the source unless close? is false."
  ([p topic ch] (sub* p topic ch true))
  ([p topic ch close?] (sub* p topic ch close?)))

(defn unsub
  "Ends the subscription of ch to a topic."
  [p topic ch]
  (unsub* p topic ch))

(defn unsub-all
  "Ends every subscription to a pub, or to one of its topics."
  ([p] (unsub-all* p))
  ([p topic] (unsub-all* p topic)))

;; The state maps each input to its :solo, :mute and :pause flags. A value on changes says that it is different now.
(defclass jolt.async.Mixer [mode changes] [Router])

(defn- change-inputs [^Mixer m f]
  (swap! (state-of m) f)
  (put! (.-changes m) true))

(extend-protocol Mix
  Mixer
  (admix* [m ch] (change-inputs m (fn [inputs] (assoc inputs ch {}))))
  (unmix* [m ch] (change-inputs m (fn [inputs] (dissoc inputs ch))))
  (unmix-all* [m] (change-inputs m empty))
  (toggle* [m state-map] (change-inputs m (fn [inputs] (merge-with core/merge inputs state-map))))
  (solo-mode* [^Mixer m mode]
    (assert (#{:mute :pause} mode) "mode must be one of: #{:pause :mute}")
    (set! (.-mode m) mode)
    (change-inputs m identity)))

(defn- run-mixer [^Mixer m]
  (let [inputs (deref (state-of m))
        solo? (some :solo (vals inputs))
        paused? (fn [flags] (if (and solo? (= (.-mode m) :pause)) (not (:solo flags)) (:pause flags)))
        sources (keep (fn [[ch flags]] (when-not (paused? flags) ch)) inputs)
        [x source] (alts!! (cons (.-changes m) sources))
        flags (get inputs source)
        heard? (and flags (if solo? (:solo flags) (not (:mute flags))))]
    (when (nil? x)
      (swap! (state-of m) dissoc source))
    (when (or (nil? x) (not heard?) (>!! (.-channel m) x))
      (recur m))))

(defn mix
  "Puts on out the values of the channels that admix adds. toggle mutes, pauses or solos them."
  [out]
  (let [mixer (Mixer. out (atom {}) :mute (chan (sliding-buffer 1)))]
    (go (run-mixer mixer))
    mixer))

(defn admix
  "Adds an input to a mix."
  [mix ch]
  (admix* mix ch))

(defn unmix
  "Removes an input from a mix."
  [mix ch]
  (unmix* mix ch))

(defn unmix-all
  "Removes every input of a mix."
  [mix]
  (unmix-all* mix))

(defn toggle
  "Sets flags of inputs, given a map from each to a map of them. A :mute input is read and dropped, and a :pause one
  is not read. While any is :solo, the others are treated as solo-mode says."
  [mix state-map]
  (toggle* mix state-map))

(defn solo-mode
  "Sets whether the inputs that are not solo are treated as :mute, the default, or as :pause."
  [mix mode]
  (solo-mode* mix mode))
