;; Writes the tokens of JSON, with the punctuation between them. Custom encoders call its methods.
(ns cheshire.generate
  (:require [jolt.text :as text]))

(defn- finder [bounds]
  (k/regex (k/array :set bounds) bounds 1))

(defn- escape-text [c]
  (case c
    \" "\\\"" \\ "\\\\" \newline "\\n" \tab "\\t" \return "\\r" \backspace "\\b" \formfeed "\\f"
    (text/join-with "" (fn [unit] (k/concat "\\u" (subs (k/ascii-upper (Long/toHexString (k/+ 0x10000 (k/char-code unit)))) 1)))
                    (k/concat c))))

(defn- push-escaped [buffer s ascii?]
  (let [escaped (if ascii?
                  (k/constant (finder (k/array 0 32 34 35 92 93 128 0x110000)))
                  (k/constant (finder (k/array 0 32 34 35 92 93))))]
    (loop [kept 0, marks (k/regex-scan escaped s 0)]
      (cond
        marks (let [start (k/aget marks 0), end (k/aget marks 1)]
                (k/buffer-push (k/buffer-push-slice buffer s kept start) (escape-text (k/offset-char s start)))
                (recur end (k/regex-scan escaped s end)))
        (k/= kept 0) (k/buffer-push buffer s)
        :else (k/buffer-push-slice buffer s kept (k/text-size s))))))

(defn- push-quoted [^JsonGenerator out s]
  (k/buffer-push (push-escaped (k/buffer-push (.-buffer out) "\"") s (.-ascii? out)) "\""))

(defn- misuse [problem]
  (throw (Throwable/construct JsonGenerationException problem)))

(defn- indented? [^JsonGenerator out]
  (get (.-pretty out) (if (k/= (.-kind out) :array) :indent-arrays? :indent-objects?)))

(defn- push-gap
  "What a pretty printer puts between the parts of a collection. option may name something else, for an array."
  [^JsonGenerator out option]
  (let [pretty (.-pretty out)]
    (k/buffer-push (.-buffer out)
                   (or (when (k/= (.-kind out) :array) (get pretty option))
                       (if (indented? out)
                         (k/concat (:line-break pretty) (text/repeated (:indentation pretty) (.-level out)))
                         " ")))))

(defn- drain [^JsonGenerator out]
  (when-let [writer (.-writer out)]
    (.write writer (k/buffer-text (.-buffer out)))
    (k/buffer-clear (.-buffer out))))

(defn- start-item [^JsonGenerator out]
  (let [written (.-written out)]
    (set! (.-written out) (k/+ written 1))
    (when (k/> written 0)
      (when (and (.-writer out) (k/= 0 (k/mod (set! (.-undrained out) (k/+ (.-undrained out) 1)) 512)))
        (drain out))
      (k/buffer-push (.-buffer out) (if (.-kind out) "," " ")))
    (when (and (.-pretty out) (.-kind out))
      (push-gap out (when (k/= written 0) :before-array-values)))))

(defn- start-value
  "Returns the buffer, ready for a value."
  [^JsonGenerator out]
  (cond
    (.-named? out) (set! (.-named? out) false)
    (k/= (.-kind out) :object) (misuse "Cannot write a value where a field name is expected")
    :else (start-item out))
  (.-buffer out))

(defn- write-name [^JsonGenerator out name]
  (when (or (.-named? out) (k/not (k/= (.-kind out) :object)))
    (misuse "Cannot write a field name where a value is expected"))
  (start-item out)
  (if (:quote-field-names (.-options out)) (push-quoted out name) (push-escaped (.-buffer out) name (.-ascii? out)))
  (k/buffer-push (.-buffer out) (if-let [pretty (.-pretty out)] (or (:object-field-value-separator pretty) " : ") ":"))
  (set! (.-named? out) true)
  nil)

(defn- write-text [out s]
  (start-value out)
  (push-quoted out s)
  nil)

(defn- write-token [out token]
  (k/buffer-push (start-value out) token)
  nil)

(defn- write-number [out n]
  (cond
    (k/narrow? n) (write-token out (k/integer-text n))
    (ratio? n) (recur out (double n))
    (and (float? n) (not (Double/isFinite n))) (write-text out (str n))
    :else (write-token out (str n))))

(defn- open-level [^JsonGenerator out kind]
  (let [outer (.-outer out)]
    (when (k/>= (k/alength outer) (k/* 2 (:max-output-nesting-depth (.-options out))))
      (throw (Throwable/construct StreamConstraintsException (str "The nesting depth exceeds " (k// (k/alength outer) 2)))))
    (write-token out (if (k/= kind :array) "[" "{"))
    (k/apush (k/apush outer (.-written out)) (.-kind out))
    (set! (.-kind out) kind)
    (set! (.-written out) 0)
    (when (and (.-pretty out) (indented? out))
      (set! (.-level out) (k/+ (.-level out) 1)))
    nil))

(defn- close-level [^JsonGenerator out kind]
  (when (or (.-named? out) (k/not (k/= kind (.-kind out))))
    (misuse (k/concat "Cannot end an " (name kind) " here")))
  (when-let [pretty (.-pretty out)]
    (when (indented? out)
      (set! (.-level out) (k/- (.-level out) 1)))
    (if (or (k/> (.-written out) 0) (and (k/= kind :array) (:after-array-values pretty)))
      (push-gap out :after-array-values)
      (k/buffer-push (.-buffer out) " ")))
  (k/buffer-push (.-buffer out) (if (k/= kind :array) "]" "}"))
  (set! (.-kind out) (k/apop (.-outer out)))
  (set! (.-written out) (k/apop (.-outer out)))
  nil)

;; kind is :array, :object or nil, and written counts its items; outer has the same two for each level around it.
;; named? is true between a name and its value. writer is nil when all the text stays in buffer.
(defclass com.fasterxml.jackson.core.JsonGenerator [buffer writer options pretty ascii? kind written named? outer level undrained]
  [Flushable Closeable]
  (writeStartArray [this] (open-level this :array))
  (writeEndArray [this] (close-level this :array))
  (writeStartObject [this] (open-level this :object))
  (writeEndObject [this] (close-level this :object))
  (writeFieldName [this name] (write-name this (clojure.core/as-string name)))
  (writeString [this s] (if (nil? s) (.writeNull this) (write-text this (clojure.core/as-string s))))
  (writeNumber [this n] (cond (nil? n) (.writeNull this) (string? n) (write-token this n) :else (write-number this (num n))))
  (writeBoolean [this x] (write-token this (if x "true" "false")))
  (writeNull [this] (write-token this "null"))
  (writeBinary [this bytes] (write-text this (.encodeToString (Base64/getEncoder) bytes)))
  (writeRawValue [this s] (write-token this (clojure.core/as-string s)))
  (writeRaw [_ s]
    (k/buffer-push buffer (str s))
    nil)
  (writeStringField [this name s] (.writeFieldName this name) (.writeString this s))
  (writeNumberField [this name n] (.writeFieldName this name) (.writeNumber this n))
  (writeBooleanField [this name x] (.writeFieldName this name) (.writeBoolean this x))
  (writeNullField [this name] (.writeFieldName this name) (.writeNull this))
  (writeArrayFieldStart [this name] (.writeFieldName this name) (.writeStartArray this))
  (writeObjectFieldStart [this name] (.writeFieldName this name) (.writeStartObject this))
  (flush [this]
    (drain this)
    (when writer (.flush writer)))
  (close [this]
    (drain this)
    (when writer (.close writer))))

(defn- new-generator [writer pretty ascii?]
  (let [options (cheshire.factory/current-options)]
    (JsonGenerator. (k/buffer) writer options pretty (if (nil? ascii?) (:escape-non-ascii options) ascii?) nil 0 false (k/array) 0 0)))
