;; A printout gathers the text of one call in a buffer. Plain data runs none of the program's code as it prints, so
;; it needs no writes and no bindings on the way. Any other value gets both, and then prints itself.
(ns clojure.core)

;; A writer of nil is standard output. While captures? is true, the writer stands for *out*.
(defclass jolt.Printout [buffer writer readably? captures?] [])

;; One buffer serves every printout, as it is sent before any other code runs.
;; A printout still clears it first, in case a stack overflow has cut one short.
(def ^:private unsent-text (k/buffer))

(defn- new-printout [writer readably?]
  (Printout. (if (k/= (k/tag writer) StringWriter) (.-buffer ^StringWriter writer) (k/buffer-clear unsent-text))
             (when-not (k/= (k/tag writer) StandardOutput) (or writer (throw-wrong-kind writer "java.io.Writer")))
             readably?
             false))

(defn- ^:rare send-to-writer [^Printout out]
  (let [text (k/buffer-text unsent-text)]
    (k/buffer-clear unsent-text)
    (when-not (k/= text "")
      (.write (.-writer out) text))))

(defn- send-printout [^Printout out]
  (cond
    (nil? (.-writer out)) (do (k/write-out (k/buffer-text unsent-text)) (k/buffer-clear unsent-text))
    (k/= (.-buffer out) unsent-text) (send-to-writer out))
  nil)

(defn- ^:rare print-directly
  "Calls (print x writer) under the bindings that the printout stands for."
  [^Printout out before print x]
  (let [writer (or (.-writer out) standard-output)
        readably? (.-readably? out)]
    (k/buffer-push (.-buffer out) before)
    (send-printout out)
    (cond
      (.-captures? out) (binding [*out* writer *print-readably* readably?] (k/call print x writer))
      (k/= readably? *print-readably*) (k/call print x writer)
      :else (binding [*print-readably* readably?] (k/call print x writer)))))

(defn- print-itself [x writer]
  (.printTo x writer)
  nil)

(defn- ^:rare push-other [out before x]
  (let [^PrintHooks hooks print-hooks]
    (print-directly out before (or (.-value hooks) print-itself) x)))

(defn- push-value [^Printout out before x]
  (if (k/scalar? x)
    (push-scalar (.-buffer out) before x (.-readably? out))
    (.pushPrinted x out before)))

(defn- ^:rare prints-in-full? []
  (let [^PrintHooks hooks print-hooks]
    (not (or *print-length* *print-level* (when-let [shown? (.-shows-metadata? hooks)] (k/call shown?))))))

(defn- ^:rare push-compound [out before x]
  (if (or (.-value ^PrintHooks print-hooks) (and (print-vars-used?) (not (prints-in-full?))))
    (push-other out before x)
    (.pushPrinted x out before)))

(defn- push-argument [^Printout out before x]
  (if (and (k/scalar? x) (nil? (.-value ^PrintHooks print-hooks)))
    (push-scalar (.-buffer out) before x (.-readably? out))
    (push-compound out before x))
  out)

(defn- ^:rare push-lazy-arguments [out arguments]
  (print-directly out ""
                  (fn [arguments writer]
                    (loop [items (seq arguments)]
                      (when items
                        (.write writer " ")
                        (let [more (next items)]
                          (pr-on (first items) writer)
                          (recur more)))))
                  arguments))

(defn- push-arguments [out x more]
  (push-more (push-argument out "" x) more))

(defn- push-more [out ^ArraySeq more]
  (cond
    (instance? ArraySeq more) (loop [index (.-index more)]
                                (when (k/< index (k/alength (.-items more)))
                                  (push-argument out " " (k/aget (.-items more) index))
                                  (recur (k/+ index 1))))
    more (push-lazy-arguments out more))
  out)

(defn- item-pusher [^Printout out]
  (fn [gap x]
    (if (k/narrow? x) (k/buffer-push (.-buffer out) gap (k/integer-text x)) (push-value out gap x))
    " "))

(defn- push-delimited [^Printout out before open coll close]
  (k/buffer-push (.-buffer out) before open)
  (reduce (item-pusher out) "" coll)
  (k/buffer-push (.-buffer out) close))

(defn- push-entries [^Printout out before m]
  (k/buffer-push (.-buffer out) before "{")
  (.kvreduce m
             (fn [gap k v]
               (if (k/keyword? k) (k/buffer-push (.-buffer out) gap (keyword-literal k)) (push-value out gap k))
               (push-value out " " v)
               ", ")
             "")
  (k/buffer-push (.-buffer out) "}"))

(defn- push-map [out before m]
  (if (.kvreduce m shared-namespace nil) (push-other out before m) (push-entries out before m)))

(extend-class Object
  (pushPrinted [x out before] (push-other out before x)))

(extend-class Double
  (pushPrinted [n ^Printout out before] (k/buffer-push (.-buffer out) before (double-literal n))))

(extend-class Symbol
  (pushPrinted [x ^Printout out before] (k/buffer-push (.-buffer out) before (.toString x))))

(extend-class PersistentVector
  (pushPrinted [coll ^Printout out before]
    (k/buffer-push (.-buffer out) before "[")
    (.reduce coll (item-pusher out) "")
    (k/buffer-push (.-buffer out) "]")))

(extend-class MapEntry
  (pushPrinted [coll out before] (push-delimited out before "[" coll "]")))

(extend-class PersistentList
  (pushPrinted [coll out before] (push-delimited out before "(" coll ")")))

(extend-class ArraySeq
  (pushPrinted [coll out before] (push-delimited out before "(" coll ")")))

(extend-class PersistentHashSet
  (pushPrinted [coll out before] (push-delimited out before "#{" coll "}")))

(extend-class PersistentArrayMap
  (pushPrinted [m out before] (push-map out before m)))

(extend-class PersistentHashMap
  (pushPrinted [m out before] (push-map out before m)))

(extend-class PersistentTreeMap
  (pushPrinted [m out before] (push-map out before m)))

(extend-class Record
  (pushPrinted [record out before] (push-entries out (k/concat before "#" (class-name record)) record)))
