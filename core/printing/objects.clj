;; Values that the reader cannot read back.
(ns clojure.core)

(defn- printed-class-name
  "A function goes by its own name, as its class does on the JVM."
  [x]
  (if (k/fn? x) (function-class-name (function-label x)) (class-name x)))

(defn- hashed-name [x]
  (k/concat (printed-class-name x) "@" (Integer/toHexString (.hashCode x))))

(defn- identity-text [x]
  (hex-digits (identity-hash x)))

(defn- print-object-head [x writer]
  (let [type-name (printed-class-name x)]
    (print-meta x writer)
    (.write writer "#object[")
    (if (k/prefix? "[" type-name) (pr-on type-name writer) (.write writer type-name))
    (.write writer (k/concat " 0x" (identity-text x) " "))))

(defn- print-object [x writer]
  (print-object-head x writer)
  (pr-on (.toString x) writer)
  (.write writer "]"))

(defn- reference-state
  "A raw array of its status and its value."
  [reference]
  (if (and (instance? IPending reference) (not (.isRealized reference)))
    (k/array :pending nil)
    (try
      (let [value (.deref reference)
            failed? (and (instance? Agent reference) (agent-error reference))]
        (k/array (if failed? :failed :ready) value))
      (catch Throwable error
        (k/array :failed error)))))

(defn- print-reference [reference writer]
  (print-object-head reference writer)
  (let [state (reference-state reference)]
    ;; Only an option can tell that it is a map, and a map links equality.
    (if (print-options-used?)
      (pr-on {:status (k/aget state 0) :val (k/aget state 1)} writer)
      (do (print-labelled "{:status " (k/aget state 0) writer)
          (print-labelled ", :val " (k/aget state 1) writer)
          (.write writer "}"))))
  (.write writer "]"))

(defn- print-labelled [label x writer]
  (.write writer label)
  (pr-on x writer))

(defn- print-frame [label frame writer]
  (.write writer (k/concat label "[" (frame-class-name frame) " invoke "))
  (pr-on (k/aget frame :Site/file) writer)
  (print-labelled " " (k/aget frame :Site/line) writer)
  (.write writer "]"))

(defn- print-cause [error writer]
  (.write writer (k/concat "{:type " (class-name error)))
  (print-labelled "\n   :message " (.getMessage error) writer)
  (when-let [data (ex-data error)]
    (print-labelled "\n   :data " data writer))
  (when-let [frame (k/at (frames-of error) 0)]
    (print-frame "\n   :at " frame writer))
  (.write writer "}"))

(defn- root-cause-of [error]
  (if-let [cause (.getCause error)] (recur cause) error))

(defn- print-throwable [error writer]
  (let [root (root-cause-of error)]
    (print-labelled "#error {\n :cause " (.getMessage root) writer)
    (when-let [data (ex-data root)]
      (print-labelled "\n :data " data writer))
    (.write writer "\n :via\n [")
    (loop [error error]
      (print-cause error writer)
      (when-let [cause (.getCause error)]
        (.write writer "\n  ")
        (recur cause)))
    (.write writer "]\n :trace\n [")
    (let [frames (frames-of root)]
      (dotimes [index (k/alength frames)]
        (print-frame (if (k/= index 0) "" "\n  ") (k/aget frames index) writer)))
    (.write writer "]}")))

(extend-class Object
  (printTo [x writer] (print-object x writer)))

(extend-class AFunction
  (toString [f] (k/concat (printed-class-name f) "@" (identity-text f))))

(extend-class IDeref
  (printTo [reference writer] (print-reference reference writer)))

(extend-class Var
  (printTo [v writer]
    (print-meta v writer)
    (.write writer (.toString v))))

(defn- class-literal
  "A class's name as code writes it, which for an array class is element/dimensions."
  [type]
  (loop [element type dimensions 0]
    (if-let [component (component-of element)]
      (recur component (k/+ dimensions 1))
      (k/concat (k/type-name element) (if (k/= dimensions 0) "" (k/concat "/" (k/integer-text dimensions)))))))

(extend-class Class
  (printTo [type writer] (.write writer (class-literal type))))

(extend-class Throwable
  (printTo [error writer] (print-throwable error writer)))
