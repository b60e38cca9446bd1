(ns jolt.http
  "What the HTTP server and client share.")

(defclass java.net.SocketException [] [IOException])
(defclass java.net.BindException [] [SocketException])

(def ^:private token-characters "!#$%&'*+-.^_`|~0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
(def ^:private plain-characters (k/concat token-characters " \t\"(),/:;<=>?@[\\]{}"))

(defn- token? [s]
  (and (k/> (k/text-size s) 0) (k/only? token-characters s)))

(defn- field-value?
  "True for text without line breaks or other control characters, tabs aside."
  [s]
  (or (k/only? plain-characters s)
      (every? (fn [c] (or (k/= c \tab) (k/<= 32 (k/char-code c)))) s)))

(defn- header-name [key]
  (let [text (cond (k/string? key) key (k/keyword? key) (name key) :else (str key))]
    (if (token? text)
      text
      (throw (IllegalArgumentException. (str "Invalid header name: " (pr-str text)))))))

(defn- header-value [label value]
  (let [text (if (k/string? value) value (str value))]
    (if (field-value? text)
      text
      (throw (IllegalArgumentException. (str "The value of the header " label " has a line break or a control character"))))))

(defslots Header [name value])

(defn- split-header
  "A raw array of a line's name, in lower case, and its value. Nil if it is no header."
  [line]
  (when-let [colon (k/offset-of line ":" 0)]
    (let [label (k/offset-slice line 0 colon)]
      (when (token? label)
        (k/array (k/ascii-lower label) (k/trim-among (k/offset-slice line (k/+ colon 1) (k/text-size line)) " \t"))))))

(defn- lists?
  "True when a header's value, which may be nil, has a lower-case word among its comma-separated ones."
  [value word]
  (and (some? value)
       (let [text (k/ascii-lower value)]
         (or (k/= text word)
             (and (k/offset-of text "," 0)
                  (some (fn [item] (k/= word (k/trim-among item " \t"))) (array-seq (k/split-text "," text) 0)))))))

(defn- content-charset
  "The name of the charset that a Content-Type gives, or nil."
  [content-type]
  (when content-type
    (some (fn [parameter]
            (let [text (k/trim-among parameter " \t")]
              (when (k/prefix? "charset=" (k/ascii-lower text))
                (k/trim-among (subs text 8) "\""))))
          (array-seq (k/split-text ";" content-type) 1))))
