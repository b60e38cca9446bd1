(ns cheshire.generate
  "Turns data into JSON, and takes encoders for other classes.")

(defprotocol JSONable
  "A value with an encoder of its own."
  (to-json [x generator] "Writes x by calling the methods of a JsonGenerator."))

(defn add-encoder
  "Has instances of a class written by (encoder x generator)."
  [type encoder]
  (extend type JSONable {:to-json encoder}))

(defn remove-encoder
  "Undoes add-encoder."
  [type]
  (let [^Protocol protocol JSONable]
    (set! (.-impls protocol) (not-empty (dissoc (.-impls protocol) type)))
    (clojure.core/clear-protocol-caches!)))

(defn- date-text [millis pattern]
  (if (or (nil? pattern) (k/= pattern cheshire.factory/default-date-format))
    (let [[days time] (clojure.core/days-and-millis millis)
          [year month day] (clojure.core/calendar-date days)]
      (k/concat (clojure.core/zero-padded year 4) "-" (clojure.core/zero-padded month 2) "-"
                (clojure.core/zero-padded day 2) "T" (clojure.core/clock-text time) "Z"))
    (clojure.core/patterned-date millis pattern)))

;; As methods, these are linked only for the classes that a program has.
(extend-class Date
  (writeJson [this out options] (write-text out (date-text (.getTime this) (:date-format options)))))

(extend-class Instant
  (writeJson [this out options] (write-text out (date-text (.toEpochMilli this) (:date-format options)))))

(extend-class UUID
  (writeJson [this out _] (write-text out (str this))))

(extend-class ByteArray
  (writeJson [this out _] (.writeBinary out this)))

(extend-class AtomicCounter
  (writeJson [this out _] (write-number out (.get this))))

(defn- field-name [key options]
  (cond
    (k/string? key) key
    (k/not (k/keyword? key)) (str key)
    :else (if-let [key-fn (:key-fn options)] (clojure.core/as-string (key-fn key)) (k/keyword-text key))))

(defn- write-entries [out m options write]
  (if (instance? IKVReduce m)
    (reduce-kv (fn [_ key x] (write-name out (field-name key options)) (write out x options) nil) nil m)
    (run! (fn [entry] (write-name out (field-name (key entry) options)) (write out (val entry) options)) m)))

(defn- write-items [out coll options write]
  (reduce (fn [_ x] (write out x options) nil) nil coll))

(defn- kind-of
  "The kind of JSON collection that x becomes, or nil."
  [x]
  (cond
    (or (map? x) (instance? Map x)) :object
    (or (coll? x) (instance? List x) (instance? Set x)) :array))

(defn- write-contents [out kind coll options write]
  (if (k/= kind :object) (write-entries out coll options write) (write-items out coll options write)))

(defn- write-whole [out kind coll options]
  (open-level out kind)
  (write-contents out kind coll options write-value)
  (close-level out kind))

(defn- own-encoder? [x]
  (when-let [impls (.-impls ^Protocol JSONable)]
    (and (some? x) (contains? impls (class x)))))

(defn- write-value [out x options]
  (cond
    (own-encoder? x) (to-json x out)
    (k/string? x) (write-text out x)
    (k/keyword? x) (write-text out (k/keyword-text x))
    (nil? x) (write-token out "null")
    (boolean? x) (write-token out (if x "true" "false"))
    (number? x) (write-number out x)
    :else (let [kind (kind-of x)]
            (cond
              kind (write-whole out kind x options)
              (or (symbol? x) (char? x)) (write-text out (str x))
              (k/find-method x :writeJson:3) (.writeJson x out options)
              (satisfies? JSONable x) (to-json x out)
              :else (throw (or (:ex options)
                               (Throwable/construct JsonGenerationException
                                                    (str "Cannot JSON encode object of class: " (class x) ": " x))))))))

(defn- write-part
  "Writes x as cheshire.core/write describes."
  [out x options part]
  (if-let [kind (and part (kind-of x))]
    (do (when (#{:all :start :start-inner} part) (open-level out kind))
        (write-contents out kind x options
                        (if (k/= part :start-inner) (fn [out x options] (write-part out x options :start)) write-value))
        (when (#{:all :end} part) (close-level out kind)))
    (write-value out x options)))

(defn generate
  "Writes x to a generator. The other arguments are the options of generate-string that have their names."
  [generator x date-format ex key-fn]
  (write-value generator x {:date-format date-format :ex ex :key-fn key-fn}))

(defn encode-nil "An encoder that writes null." [_ generator] (.writeNull generator))
(defn encode-str "An encoder that writes the str of x." [x generator] (write-text generator (str x)))
(defn encode-symbol "An encoder for a symbol." [x generator] (encode-str x generator))
(defn encode-named "An encoder for a keyword or a symbol." [x generator] (encode-str (symbol x) generator))
(defn encode-bool "An encoder for a boolean." [x generator] (.writeBoolean generator x))
(defn encode-number "An encoder for a number." [n generator] (.writeNumber generator n))
(defn encode-long "An encoder that writes a number as a long." [n generator] (write-number generator (long n)))
(defn encode-int "An encoder that writes a number as a long." [n generator] (encode-long n generator))
(defn encode-ratio "An encoder that writes a number as a double." [n generator] (write-number generator (double n)))
(defn encode-date "An encoder for a date, in the default format." [date generator] (.writeJson date generator nil))
(defn encode-seq "An encoder that writes an array." [coll generator] (write-whole generator :array coll nil))
(defn encode-map "An encoder that writes an object." [m generator] (write-whole generator :object m nil))
