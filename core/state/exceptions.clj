(ns clojure.core)

(def ^:private suppressed-exceptions (k/weak-table))

(defclass java.lang.Throwable [message cause data] [Serializable]
  (getMessage [_] message)
  (getLocalizedMessage [this] (.getMessage this))
  (getCause [_] cause)
  (initCause [this new-cause]
    (when cause
      (throw (IllegalStateException. "Can't overwrite cause" this)))
    (when (k/= this new-cause)
      (throw (IllegalArgumentException. "Self-causation not permitted" this)))
    (set! cause new-cause)
    this)
  (toString [this]
    (let [type-name (class-name this)]
      (if message (k/concat type-name ": " message) type-name)))
  (addSuppressed [this other]
    (k/table-put suppressed-exceptions this (conj (or (k/table-get suppressed-exceptions this) []) other))
    nil)
  (getSuppressed [this] (object-array (k/table-get suppressed-exceptions this)))
  ;; Exceptions record no stack frames, as the JVM also allows.
  (getStackTrace [_] (object-array 0))
  (setStackTrace [_ _frames] nil)
  (fillInStackTrace [this] this)
  (printStackTrace [this] (.printStackTrace this *err*))
  (printStackTrace [this writer] (.write writer (uncaught-text this))))

(defn Throwable/construct
  ([type] (k/make type nil nil nil))
  ([type detail]
   (if (instance? Throwable detail)
     (k/make type (.toString detail) detail nil)
     (Throwable/construct type detail nil)))
  ([type message cause]
   (k/make type (when-some [text message] (expect-instance String text)) (when-some [e cause] (throwable e)) nil)))

(definterface clojure.lang.IExceptionInfo [])

(defclass clojure.lang.ExceptionInfo [] [RuntimeException IExceptionInfo]
  (getData [_] data)
  (toString [_] (k/concat "clojure.lang.ExceptionInfo: " (or message "null") " " (.toString data))))

(defn ExceptionInfo/new
  ([message data] (ExceptionInfo/new message data nil))
  ([message data cause]
   (let [^Throwable e (Throwable/construct ExceptionInfo message cause)]
     (set! (.-data e) (if (nil? data) {} (expect-instance IPersistentMap data)))
     e)))

(defmacro ^:private expect-instance
  "The value of x if it is an instance of the class; otherwise throws as a failed cast would.
  A function would be passed the class, and so link its methods."
  [class-symbol x]
  (list 'let* ['checked x]
        (list 'if (list 'clojure.core/instance? class-symbol 'checked)
              'checked
              (list 'throw (list 'clojure.core/cast-failure 'checked (name class-symbol))))))

(defn- throwable
  "Returns x if it can be thrown."
  [x]
  (expect-instance Throwable x))

(defn- caught
  "The exception that a catch clause sees for whatever the host caught."
  [error]
  (if (instance? Throwable error)
    error
    (let [fault (k/describe-fault error)
          kind (k/aget fault 0)
          message (k/aget fault 1)]
      (cond
        (k/= kind :arity) (k/make ArityException message nil nil)
        (k/= kind :null) (k/make NullPointerException message nil nil)
        (k/= kind :cast) (k/make ClassCastException message nil nil)
        (k/= kind :argument) (k/make IllegalArgumentException message nil nil)
        (k/= kind :stack-overflow) (k/make StackOverflowError nil nil nil)
        :else (k/make RuntimeException message nil nil)))))

(defn- uncaught-text
  "One line for an exception, and one for each of its causes."
  [^Throwable e]
  (k/concat (.toString e)
            "\n"
            (if-let [cause (.-cause e)] (k/concat "Caused by: " (uncaught-text cause)) "")))

(defn- report-uncaught
  "Describes an exception that nothing caught on standard error."
  [e]
  (k/write-error (uncaught-text e)))

(defn ex-info
  "An exception that carries a map of data, and optionally the exception that caused it."
  ([msg map] (ExceptionInfo. msg map nil))
  ([msg map cause] (ExceptionInfo. msg map cause)))

(defn ex-data
  "The map that an exception carries, or nil."
  [ex]
  (when (instance? IExceptionInfo ex)
    (.getData ex)))

(defn ex-message
  "The message of an exception. Nil for any other value."
  [ex]
  (when (instance? Throwable ex)
    (.getMessage ex)))

(defn ex-cause
  "The exception that caused this one. Nil for any other value."
  [ex]
  (when (instance? Throwable ex)
    (.getCause ex)))

(defn- assoc-exception-details [m e message-key]
  (let [message (.getLocalizedMessage e)
        data (ex-data e)
        m (if message (assoc m message-key message) m)]
    (if data (assoc m :data data) m)))

(defn Throwable->map
  "An exception as data: :via lists it and its causes, and :cause and :data describe the innermost one."
  [o]
  (let [chain (vec (take-while some? (iterate ex-cause (throwable o))))
        describe (fn [e] (assoc-exception-details {:type (symbol (.getName (class e)))} e :message))
        summary (assoc-exception-details {:via (mapv describe chain) :trace []} (peek chain) :cause)]
    (if-let [phase (:clojure.error/phase (ex-data o))]
      (assoc summary :phase phase)
      summary)))
