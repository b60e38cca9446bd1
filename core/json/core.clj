(ns cheshire.core
  "Reads and writes JSON."
  (:require [cheshire.generate :as generate]
            [cheshire.parse :as parse]))

(defn- string-input [s key-fn array-fn]
  (parse/new-input (clojure.core/as-string s) nil key-fn array-fn))

(defn- reader-input [reader key-fn array-fn]
  (parse/new-input "" (clojure.core/expect-instance Reader reader) key-fn array-fn))

(defn parse-string
  "The first value in a string of JSON, or nil if it has none. A top-level array is a lazy sequence.
  key-fn makes a key from each name; true stands for keyword. array-fn is given the name of an array's field,
  and returns the empty collection to put its items in."
  ([s] (parse-string s nil nil))
  ([s key-fn] (parse-string s key-fn nil))
  ([s key-fn array-fn] (when s (parse/read-document (string-input s key-fn array-fn) true))))

(defn parse-string-strict
  "Like parse-string, but a top-level array is read at once, as a vector."
  ([s] (parse-string-strict s nil nil))
  ([s key-fn] (parse-string-strict s key-fn nil))
  ([s key-fn array-fn] (when s (parse/read-document (string-input s key-fn array-fn) false))))

(defn parse-stream
  "Like parse-string, from a reader. It must stay open while a top-level array is being walked."
  ([reader] (parse-stream reader nil nil))
  ([reader key-fn] (parse-stream reader key-fn nil))
  ([reader key-fn array-fn] (when reader (parse/read-document (reader-input reader key-fn array-fn) true))))

(defn parse-stream-strict
  "Like parse-string-strict, from a reader."
  ([reader] (parse-stream-strict reader nil nil))
  ([reader key-fn] (parse-stream-strict reader key-fn nil))
  ([reader key-fn array-fn] (when reader (parse/read-document (reader-input reader key-fn array-fn) false))))

(defn parsed-seq
  "A lazy sequence of all the top-level values that a reader holds."
  ([reader] (parsed-seq reader nil nil))
  ([reader key-fn] (parsed-seq reader key-fn nil))
  ([reader key-fn array-fn] (when reader (parse/documents (reader-input reader key-fn array-fn)))))

(def default-pretty-print-options
  "The options of create-pretty-printer, with their defaults. :indentation is a string or a number of spaces."
  {:indentation "  "
   :line-break "\n"
   :indent-arrays? false
   :indent-objects? true
   :before-array-values nil
   :after-array-values nil
   :object-field-value-separator nil})

(defn create-pretty-printer
  "A value for the :pretty option, from changes to default-pretty-print-options."
  [options]
  (-> (merge default-pretty-print-options options)
      (update :indentation (fn [indentation] (if (number? indentation) (.repeat " " indentation) indentation)))))

(defn- generator-for [writer {:keys [pretty escape-non-ascii]}]
  (generate/new-generator writer (when pretty (create-pretty-printer (when (map? pretty) pretty))) escape-non-ascii))

(defn generate-string
  "x as a string of JSON. The options are:
  :pretty            true, or options for create-pretty-printer
  :key-fn            makes the name for each key that is a keyword
  :date-format       a SimpleDateFormat pattern, applied in UTC
  :escape-non-ascii  writes only ASCII
  :ex                the exception to throw for a value that has no encoder"
  ([x] (generate-string x nil))
  ([x options]
   (let [^JsonGenerator out (generator-for nil options)]
     (generate/write-value out x options)
     (k/buffer-text (.-buffer out)))))

(defn generate-stream
  "Like generate-string, to a writer, which it flushes and returns."
  ([x writer] (generate-stream x writer nil))
  ([x writer options]
   (doto (generator-for (clojure.core/expect-instance Writer writer) options) (generate/write-value x options) .flush)
   writer))

(defn create-generator
  "A JsonGenerator that writes to a writer."
  [writer]
  (generator-for (clojure.core/expect-instance Writer writer) nil))

(def ^:dynamic *generator* "The generator that write uses." nil)
(def ^:dynamic *opt-map* "The options that write uses." nil)

(defn- writing-to [writer options body]
  (binding [*generator* (generator-for (clojure.core/expect-instance Writer writer) options)
            *opt-map* options]
    (body)
    (.flush *generator*)
    writer))

(defmacro with-writer
  "Runs body, in which write sends JSON to writer with the options of generate-string. Returns writer."
  [[writer options] & body]
  `(writing-to ~writer ~options (fn [] ~@body)))

(defn write
  "Within with-writer, writes x. For a collection, part tells which of its brackets to write: :all, :start, :end or
  :bare. :start-inner is :start for the collection and for those directly in it."
  ([x] (write x nil))
  ([x part] (generate/write-part *generator* x *opt-map* part)))

(def encode "Another name for generate-string." generate-string)
(def encode-stream "Another name for generate-stream." generate-stream)
(def decode "Another name for parse-string." parse-string)
(def decode-strict "Another name for parse-string-strict." parse-string-strict)
(def decode-stream "Another name for parse-stream." parse-stream)

(defn- binary-format [& _]
  (clojure.core/unavailable "SMILE or CBOR"))

(def generate-smile "Absent." binary-format)
(def generate-cbor "Absent." binary-format)
(def encode-smile "Absent." binary-format)
(def parse-smile "Absent." binary-format)
(def parse-cbor "Absent." binary-format)
(def decode-smile "Absent." binary-format)
(def parsed-smile-seq "Absent." binary-format)
