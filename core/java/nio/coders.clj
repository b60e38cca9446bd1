;; Decoders and encoders, which may throw for what a charset cannot carry. They take whole texts only.
(ns clojure.core)

(defclass java.nio.charset.CharacterCodingException [] [IOException])
(defclass java.nio.charset.MalformedInputException [] [CharacterCodingException])
(defclass java.nio.charset.UnmappableCharacterException [] [CharacterCodingException])

(defclass java.nio.charset.CodingErrorAction [label] []
  (toString [_] label))

(def CodingErrorAction/IGNORE (CodingErrorAction. "IGNORE"))
(def CodingErrorAction/REPLACE (CodingErrorAction. "REPLACE"))
(def CodingErrorAction/REPORT (CodingErrorAction. "REPORT"))

(defn- same-octets? [a b]
  (Arrays/equals (octets->bytes a) (octets->bytes b)))

(defn- cleanly-decoded?
  "A replacement character in the text may also be one that the octets really hold."
  [charset octets text]
  (or (not (k/index-of text "\uFFFD" 0))
      (let [again (text->octets text (.after charset octets))
            mark-size (k/- (k/octet-count octets) (k/octet-count again))]
        (and (k/>= mark-size 0)
             (or (k/= mark-size 0) (.-sequel ^Charset charset))
             (same-octets? again (k/octet-slice octets mark-size (k/octet-count octets)))))))

(defn- encodable? [charset text]
  (or (k/ascii? text) (k/= text (octets->text (text->octets text charset) charset))))

(defclass jolt.Coder [plain malformed unmappable] []
  (charset [_] plain)
  (malformedInputAction [_] malformed)
  (unmappableCharacterAction [_] unmappable)
  (onMalformedInput [this action]
    (set! malformed (expect-instance CodingErrorAction action))
    this)
  (onUnmappableCharacter [this action]
    (set! unmappable (expect-instance CodingErrorAction action))
    this)
  (reset [this] this)
  (reject [_ malformed?]
    (let [action (if malformed? malformed unmappable)]
      (cond
        (k/= action CodingErrorAction/IGNORE) (unavailable "CodingErrorAction/IGNORE")
        (k/= action CodingErrorAction/REPORT)
        (throw (if malformed? (MalformedInputException. "Input length = 1") (UnmappableCharacterException. "Input length = 1"))))))
  (asCharset [this] (checking-charset this plain)))

(defn- checking-charset [coder ^Charset charset]
  (let [name (.-name charset)]
    (Charset. name
              (fn [text]
                (when-not (encodable? charset text) (.reject coder (k/unpaired? text)))
                (text->octets text charset))
              (fn [octets]
                (let [text (octets->text octets charset)]
                  (when-not (cleanly-decoded? charset octets text) (.reject coder (not (k/prefix? "windows" name))))
                  text))
              (.-whole-count charset)
              (when (.-sequel charset) (fn [octets] (checking-charset coder (.after charset octets)))))))

(defn- decode-buffer [buffer charset]
  (CharBuffer/wrap (.toCharArray (octets->text (.takeOctets (expect-instance ByteBuffer buffer)) charset))))

(defn- encode-buffer [chars charset]
  (let [buffer (ByteBuffer/wrap (encode-text (.toString (expect-instance CharSequence chars)) charset))]
    (when (instance? CharBuffer chars) (.position chars (.limit chars)))
    buffer))

(defclass java.nio.charset.CharsetDecoder [] [Coder]
  (decode [this buffer] (decode-buffer buffer this)))

(defclass java.nio.charset.CharsetEncoder [] [Coder]
  (canEncode [_ text] (encodable? plain (str text)))
  (encode [this chars] (encode-buffer chars this)))

(extend-class Charset
  (newDecoder [this] (k/make CharsetDecoder this CodingErrorAction/REPORT CodingErrorAction/REPORT))
  (newEncoder [this] (k/make CharsetEncoder this CodingErrorAction/REPORT CodingErrorAction/REPORT))
  (decode [this buffer] (decode-buffer buffer this))
  (encode [this chars] (encode-buffer chars this)))
