;; Thread/ofVirtual and Thread/ofPlatform. Both kinds of thread are tasks.
(ns clojure.core)

(defclass java.lang.VirtualThread [] [Thread]
  (isVirtual [_] true))

;; counter is nil, or the number that follows the next thread's name.
(defclass java.lang.Thread$Builder [type label counter daemon priority handler] [ThreadFactory]
  (name [this new-name] (.name this new-name nil))
  (name [this prefix start]
    (set! label (non-null prefix))
    (set! counter start)
    this)
  (daemon [this] (.daemon this true))
  (daemon [this daemon?] (set! daemon daemon?) this)
  (priority [this level] (set! priority level) this)
  (stackSize [this _size] this)
  (uncaughtExceptionHandler [this new-handler] (set! handler new-handler) this)
  (unstarted [_ work]
    (let [thread (make-thread (next-thread-id) (non-null work) (if label (str label counter) (numbered-thread-name)) daemon)]
      (set! counter (some-> counter inc))
      (doto (k/aset thread :Thread/class type) (.setPriority priority) (.setUncaughtExceptionHandler handler))))
  (start [this work] (doto (.unstarted this work) (.start)))
  (newThread [this work] (.unstarted this work))
  (factory [this] (k/aclone this)))

(defn Thread/ofVirtual [] (k/make Thread$Builder VirtualThread "" nil true Thread/NORM_PRIORITY nil))
(defn Thread/ofPlatform [] (k/make Thread$Builder Thread nil nil false Thread/NORM_PRIORITY nil))
(defn Thread/startVirtualThread [work] (.start (Thread/ofVirtual) work))
