(ns clojure.core)

(def ^:private suppressed-exceptions (k/weak-table))
(def ^:private replaced-traces (k/weak-table))

(defclass java.lang.Throwable [message cause data trace] [Serializable]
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
  (toString [this] (.summary this))
  (summary [this]
    (let [type-name (class-name this)]
      (if message (k/concat type-name ": " message) type-name)))
  (addSuppressed [this other]
    (k/table-put suppressed-exceptions this (conj (or (k/table-get suppressed-exceptions this) []) other))
    nil)
  (getSuppressed [this] (object-array (k/table-get suppressed-exceptions this)))
  (getStackTrace [this]
    (object-array (or (k/table-get replaced-traces this) (map stack-trace-element (array-seq (frames-of this) 0)))))
  (setStackTrace [this elements]
    (k/table-put replaced-traces this (into [] elements))
    nil)
  (fillInStackTrace [this] this)
  (printStackTrace [this] (.write *err* (uncaught-text this)))
  (printStackTrace [this writer] (.print writer (uncaught-text this))))

(defn ^{:pure :object, :makes :exception} Throwable/construct
  ([type] (k/make type nil nil nil nil))
  ([type detail]
   (if (instance? Throwable detail)
     (k/make type (exception-text detail) detail nil nil)
     (Throwable/construct type detail nil)))
  ([type message cause]
   (k/make type (when-some [text message] (expect-instance String text)) (when-some [e cause] (throwable e)) nil nil)))

(definterface clojure.lang.IExceptionInfo [])

(defclass clojure.lang.ExceptionInfo [] [RuntimeException IExceptionInfo]
  (getData [_] data)
  (summary [_] (k/concat "clojure.lang.ExceptionInfo: " (or message "null") " " (.toString data))))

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
              (list 'clojure.core/throw-wrong-kind 'checked (name class-symbol)))))

(defn- throwable
  "Returns x if it can be thrown."
  [x]
  (expect-instance Throwable x))

(defn- ^:rare fault-exception [error converter]
  (let [fault (k/describe-fault error)
        kind (k/aget fault :Fault/kind)
        type (cond
               (k/= kind :arity) ArityException
               (k/= kind :null) NullPointerException
               (k/= kind :cast) ClassCastException
               (k/= kind :argument) IllegalArgumentException
               (k/= kind :stack-overflow) StackOverflowError
               (k/= kind :io) IOException
               (k/= kind :unavailable) UnavailableError
               :else RuntimeException)
        convert (when (k/= kind :other) (k/find-method error converter))]
    (cond
      (k/= kind :exception) (k/aget fault :Fault/message)
      convert (k/call convert error (k/aget fault :Fault/message))
      :else (k/make type (when-not (k/= kind :stack-overflow) (k/aget fault :Fault/message)) nil nil nil))))

(defn- ^:rare caught
  "The exception that a catch clause sees for whatever the host caught."
  [error]
  (host-exception error :asException:2))

(defn- ^:rare host-exception
  "converter is the selector of a method that only Janet's structs and tables have."
  [error converter]
  (let [^Throwable e (if (instance? Throwable error) error (fault-exception error converter))]
    (set! (.-trace e) (k/caught-trace error e (.-trace e)))
    e))

(defn- exception-text
  "(.toString e), but the selector is hidden from the linker, which would give every program every toString."
  [e]
  (if-let [method (k/find-method e (k/keyword "toString:1"))] (k/call method e) (.summary e)))

(defn- uncaught-text
  "An exception and its trace, then the same for each of its causes."
  [exception]
  ;; The count ends a chain of causes that is a circle.
  (loop [^Throwable e exception text "" remaining 100]
    (let [text (k/concat text (exception-text e) "\n" (trace-text (frames-of e)))]
      (if (and (.-cause e) (k/< 0 remaining))
        (recur (.-cause e) (k/concat text "Caused by: ") (k/- remaining 1))
        text))))

(defn- ^:rare report-uncaught
  "Describes an exception that nothing caught on standard error."
  [e]
  (k/write-error (uncaught-text e)))

(defn ^{:pure :object, :makes :exception} ex-info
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
        trace (fn [e] (mapv StackTraceElement->vec (.getStackTrace e)))
        describe (fn [e]
                   (let [m (assoc-exception-details {:type (symbol (.getName (class e)))} e :message)]
                     (if-let [at (first (trace e))] (assoc m :at at) m)))
        summary (assoc-exception-details {:via (mapv describe chain) :trace (trace (peek chain))} (peek chain) :cause)]
    (if-let [phase (:clojure.error/phase (ex-data o))]
      (assoc summary :phase phase)
      summary)))
