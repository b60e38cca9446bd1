;; What happens when a program ends, by itself or for a signal.
(ns clojure.core)

;; hooks is nil once they have started. The doomed files are deleted after them, the latest first.
(defclass jolt.Shutdown [hooks doomed] [])

(def ^:private shutdown-plan (Shutdown. [] ()))

(defn- run-shutdown-hooks []
  (let [^Shutdown plan shutdown-plan
        hooks (.-hooks plan)]
    (set! (.-hooks plan) nil)
    (run! (fn [hook] (when-not (.-task ^Thread hook) (.start hook))) hooks)
    (run! (fn [hook] (.join hook)) hooks)
    (run! (fn [path] (k/delete-file path)) (.-doomed plan))))

(defn- waiting-hooks []
  (or (.-hooks ^Shutdown shutdown-plan) (throw (IllegalStateException. "Shutdown in progress"))))

(defn- add-shutdown-hook [thread]
  (let [hooks (waiting-hooks)]
    (cond
      (.isAlive (expect-instance Thread thread)) (throw (IllegalArgumentException. "Hook already running"))
      (.contains hooks thread) (throw (IllegalArgumentException. "Hook previously registered")))
    (set! (.-hooks ^Shutdown shutdown-plan) (conj hooks thread))
    (k/on-shutdown (fn [] (run-shutdown-hooks)))))

(defn- remove-shutdown-hook [thread]
  (let [hooks (waiting-hooks)]
    (set! (.-hooks ^Shutdown shutdown-plan) (filterv (fn [hook] (not (identical? hook thread))) hooks))
    (.contains hooks thread)))

(defn- delete-on-exit [path]
  (let [^Shutdown plan shutdown-plan]
    (set! (.-doomed plan) (cons path (.-doomed plan)))
    (when (.-hooks plan)
      (k/on-shutdown (fn [] (run-shutdown-hooks))))))
