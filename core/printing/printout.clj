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
  (if (and (print-options-used?) (or (.-value ^PrintHooks print-hooks) (not (prints-in-full?))))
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

(defn- push-more [out more]
  (when more (.pushArguments more out))
  out)

(extend-class ISeq
  (pushArguments [more out] (push-lazy-arguments out more)))

(extend-class ArraySeq
  (pushArguments [^ArraySeq more out]
    (loop [index (.-index more)]
      (when (k/< index (k/alength (.-items more)))
        (push-argument out " " (k/aget (.-items more) index))
        (recur (k/+ index 1))))))

(defn- ^:inline push-item [^Printout out gap x]
  (if (k/narrow? x) (k/buffer-push (.-buffer out) gap (k/integer-text x)) (push-value out gap x)))

(defn- item-pusher [out]
  (fn [gap x]
    (push-item out gap x)
    " "))

(defn- push-slots
  "For the items of a raw array or tuple, from start on."
  [^Printout out before open items start close]
  (k/buffer-push (.-buffer out) before open)
  (loop [slot start, gap ""]
    (when (k/< slot (k/alength items))
      (push-item out gap (k/aget items slot))
      (recur (k/+ slot 1) " ")))
  (k/buffer-push (.-buffer out) close))

(defn- push-delimited [^Printout out before open coll close]
  (k/buffer-push (.-buffer out) before open)
  (reduce (item-pusher out) "" coll)
  (k/buffer-push (.-buffer out) close))

(defn- ^:rare name-literal
  "A keyword or a symbol, without its namespace."
  [k]
  (if (k/keyword? k) (k/concat ":" (k/aget (parts-of k) :KeywordParts/name)) (.-name ^Symbol k)))

;; In the next three, shared is the namespace that is printed once for all the keys, or nil.
(defn- open-map [^Printout out before shared]
  (if shared (k/buffer-push (.-buffer out) before "#:" shared "{") (k/buffer-push (.-buffer out) before "{")))

(defn- push-pair [^Printout out gap k v shared]
  (cond
    shared (k/buffer-push (.-buffer out) gap (name-literal k))
    (k/keyword? k) (k/buffer-push (.-buffer out) gap (keyword-literal k))
    :else (push-value out gap k))
  (push-value out " " v))

(defn- push-entries [^Printout out before m shared]
  (open-map out before shared)
  (.kvreduce m (fn [gap k v] (push-pair out gap k v shared) ", ") "")
  (k/buffer-push (.-buffer out) "}"))

(defn- push-map [out before m]
  (push-entries out before m (when (prints-namespace-maps?) (.kvreduce m shared-namespace nil))))

(defn- namespace-of-all [keys]
  (loop [position 0, shared nil]
    (if (k/< position (k/alength keys))
      (when-let [shared (narrowed-namespace shared (k/aget keys position))]
        (recur (k/+ position 1) shared))
      shared)))

;; Sent to the receiver itself, printTo is linked only for the classes that come this way.
(extend-class Object
  (pushPrinted [this out before]
    (if (print-options-used?)
      (push-other out before this)
      (print-directly out before (fn [_ writer] (.printTo this writer)) this))))

(extend-class Double
  (pushPrinted [n ^Printout out before] (k/buffer-push (.-buffer out) before (double-literal n))))

(extend-class Symbol
  (pushPrinted [x ^Printout out before] (k/buffer-push (.-buffer out) before (.toString x))))

(extend-class PersistentVector
  (pushPrinted [coll ^Printout out before]
    (k/buffer-push (.-buffer out) before "[")
    (.reduce coll (item-pusher out) "")
    (k/buffer-push (.-buffer out) "]")))

(extend-class ShortVector
  (pushPrinted [coll out before] (push-slots out before "[" coll 1 "]")))

(extend-class MapEntry
  (pushPrinted [coll out before] (push-delimited out before "[" coll "]")))

(extend-class PersistentList
  (pushPrinted [coll out before] (push-delimited out before "(" coll ")")))

(extend-class ArraySeq
  (pushPrinted [^ArraySeq coll out before] (push-slots out before "(" (.-items coll) (.-index coll) ")")))

(extend-class PersistentHashSet
  (pushPrinted [coll out before] (push-delimited out before "#{" coll "}")))

;; With a loop of its own, printing a literal links no reduction.
(extend-class PersistentArrayMap
  (pushPrinted [m ^Printout out before]
    (let [keys (array-map-keys m)
          shared (when (prints-namespace-maps?) (namespace-of-all keys))]
      (open-map out before shared)
      (loop [position 0, gap ""]
        (when (k/< position (k/alength keys))
          (push-pair out gap (k/aget keys position) (k/aget m (k/+ position 3)) shared)
          (recur (k/+ position 1) ", ")))
      (k/buffer-push (.-buffer out) "}"))))

(extend-class PersistentHashMap
  (pushPrinted [m out before] (push-map out before m)))

(extend-class PersistentTreeMap
  (pushPrinted [m out before] (push-map out before m)))

(extend-class Record
  (pushPrinted [record out before] (push-entries out (k/concat before "#" (class-name record)) record nil)))
