;; The syntax that data and code share. A subclass of FormReader supplies readToken, readNumber, readList,
;; unusualName, readOther, readDispatch, mapNamespace, metadataMap and applyTag.
(ns jolt.reader)

;; Raw arrays, which no form can be, stand for the two ways of reading no form.
(def ^:private nothing (k/array))
(def ^:private finished (k/array))

(defn- read-atom [reader c]
  (let [code (k/char-code c)]
    (if (and (k/< code 58)
             (or (k/>= code 48) (and (or (k/= c \-) (k/= c \+)) (digit-in (peek-char reader) 10))))
      (.readNumber reader c)
      (interpret-token reader (.readToken reader c)))))

(defn- read-starting-with
  "The form that a macro character starts."
  [reader c]
  (case c
    \" (read-string-literal reader)
    \( (.readList reader)
    \[ (array->vector (read-items reader \]))
    \{ (array->map (read-map-items reader))
    (\) \] \}) (fail "Unmatched delimiter: " c)
    \\ (read-character reader)
    \; (do (skip-line reader) nothing)
    \^ (read-annotated reader)
    \# (read-dispatch reader)
    (.readOther reader c)))

(defn- read-next
  "The next form, or finished at closer. A nil closer means the end of the input."
  [^FormReader reader closer]
  (loop []
    (let [pending (.-pending reader)]
      (if (and pending (k/> (k/alength pending) 0))
        (k/apop pending)
        (let [c (next-nonblank reader)]
          (cond
            (k/= c closer) finished
            (nil? c) (fail "EOF while reading")
            (k/not (k/table-get macro-characters c)) (read-atom reader c)
            :else (let [form (read-starting-with reader c)]
                    (if (k/= form nothing) (recur) form))))))))

(defn- read-form [reader]
  (let [form (read-next reader nil)]
    (if (k/= form finished) (fail "EOF while reading") form)))

(defn- allow-splices [^FormReader reader]
  (when (nil? (.-pending reader))
    (set! (.-pending reader) (k/array))))

(defn- read-items [reader closer]
  (allow-splices reader)
  (loop [items (k/array)]
    (let [form (read-next reader closer)]
      (if (k/= form finished) items (recur (k/apush items form))))))

(defn- read-list [reader]
  (array->list (read-items reader \))))

(defn- read-map-items [reader]
  (let [items (read-items reader \})]
    (if (k/= 0 (k/rem (k/alength items) 2))
      items
      (fail "Map literal must contain an even number of forms"))))

(defn- read-annotated [reader]
  (let [annotation (read-form reader)
        added (cond
                (map? annotation) annotation
                (keyword? annotation) {annotation true}
                (or (symbol? annotation) (string? annotation)) {:tag annotation}
                :else (.metadataMap reader annotation))
        target (read-form reader)]
    (if (instance? IObj target)
      (with-meta target (conj (or (meta target) {}) added))
      (reject "Metadata can only be applied to IMetas"))))

(defn- qualify-key [key ns-name]
  (if (or (keyword? key) (symbol? key))
    (let [make (if (keyword? key) keyword symbol)]
      (case (namespace key)
        nil (make ns-name (name key))
        "_" (make nil (name key))
        key))
    key))

(defn- read-namespaced-map [reader]
  (let [ns-name (.mapNamespace reader)]
    (when-not (k/= \{ (next-nonblank reader))
      (fail "Namespaced map must specify a map"))
    (loop [items (read-map-items reader) index 0]
      (if (k/< index (k/alength items))
        (recur (k/aset items index (qualify-key (k/aget items index) ns-name)) (k/+ index 2))
        (array->map items)))))

(defn- read-map-namespace [reader]
  (let [c (peek-char reader)
        form (when (and c (not (blank? c))) (read-form reader))]
    (if (and (symbol? form) (nil? (namespace form)))
      (name form)
      (fail "Namespaced map must specify a valid namespace: " form))))

(defn- read-symbolic-value [reader]
  (let [form (read-form reader)]
    (case (when (symbol? form) (str form))
      "Inf" ##Inf
      "-Inf" ##-Inf
      "NaN" ##NaN
      (fail "Unknown symbolic value: ##" form))))

(defn- read-tagged [reader initial]
  (unread-char reader initial)
  (let [tag (read-form reader)]
    (if (symbol? tag)
      (.applyTag reader tag (read-form reader))
      (fail "Reader tag must be a symbol"))))

(defn- read-dispatch [reader]
  (let [c (next-char reader)]
    (case c
      nil (fail "EOF while reading character")
      \{ (array->set (read-items reader \}))
      \_ (do (read-form reader) nothing)
      \: (read-namespaced-map reader)
      \# (read-symbolic-value reader)
      \^ (read-annotated reader)
      \< (fail "Unreadable form")
      (.readDispatch reader c))))

(defn- read-top-level
  "One form. At the end of the input, gives eof-value or throws."
  [reader eof-error? eof-value]
  (let [form (read-next reader nil)]
    (cond
      (not (k/= form finished)) form
      eof-error? (fail "EOF while reading")
      :else eof-value)))

(defn- apply-data-reader [tag form readers fallback]
  (if-let [data-reader (or (get readers tag) (get default-data-readers tag))]
    (data-reader form)
    (if fallback
      (fallback tag form)
      (fail "No reader function for tag " tag))))
