(ns clojure.core
  (:require [jolt.text :as text]))

(defn- builder-push [^AbstractStringBuilder builder text]
  (cond
    (.-pending builder) (k/buffer-push (.-pending builder) text)
    (and (k/char? text) (k/> (k/alength (.-chars builder)) 0)) (k/apush (.-chars builder) text)
    :else (set! (.-pending builder) (k/buffer-push (k/buffer) text)))
  builder)

(defn- builder-chars
  "The raw array of all of a builder's characters."
  [^AbstractStringBuilder builder]
  (when-let [pending (.-pending builder)]
    (set! (.-pending builder) nil)
    (k/aconcat (.-chars builder) (chars-of (k/buffer-text pending))))
  (.-chars builder))

(defn- ^:inline builder-length [^AbstractStringBuilder builder]
  (k/alength (if (.-pending builder) (builder-chars builder) (.-chars builder))))

(defn- builder-index [builder index]
  (let [length (builder-length builder)]
    (cond
      (k/index? index length) index
      (k/index? (as-index index) length) (as-index index)
      :else (index-out-of-text index length))))

(defn- builder-slice [builder start end]
  (check-text-range start end (builder-length builder))
  (k/join-text (k/aslice (builder-chars builder) start end) ""))

(defn- builder-search
  "Looks through ever longer stretches, so that the time depends on the distance and not on the length."
  [builder part from forward?]
  (let [length (builder-length builder)
        from (text/clamp from length)]
    (loop [reach (k/+ (k/text-length part) 32)]
      (let [start (if forward? from (text/clamp (k/- from reach) length))
            end (text/clamp (k/+ from (if forward? reach (k/text-length part))) length)
            stretch (builder-slice builder start end)
            index (if forward? (.indexOf stretch part) (.lastIndexOf stretch part (k/- from start)))]
        (cond
          (k/>= index 0) (k/+ start index)
          (if forward? (k/= end length) (k/= start 0)) -1
          :else (recur (k/* reach 4)))))))

(defn- builder-splice
  "Puts the string s in place of the characters from start up to end, which may lie past the last."
  [builder start end s]
  (let [chars (builder-chars builder)
        length (k/alength chars)
        start (as-index start)
        end (if (k/> (as-index end) length) length (as-index end))]
    (check-text-range start end length)
    (k/asplice chars start (k/- end start) (chars-of s))
    builder))

(defn- part-text
  "Part of an array of characters, by a count, or of other text, by an end."
  [x start end-or-count]
  (if (char-array? x) (chars-text x start end-or-count) (subs (String/valueOf x) start end-or-count)))

;; Appended text waits in the buffer pending, and moves to the raw array chars only when an index is needed.
(defclass java.lang.AbstractStringBuilder [chars pending] [Appendable CharSequence Comparable Serializable]
  (toString [_]
    (let [tail (if pending (k/buffer-text pending) "")]
      (if (k/= 0 (k/alength chars)) tail (k/concat (k/join-text chars "") tail))))
  (compareTo [this other] (text/compare-strings (.toString this) (text/text-of other)))
  (length [this] (builder-length this))
  (charAt [this index] (or (k/at chars index) (k/aget chars (builder-index this index))))
  (substring [this start] (builder-slice this (as-index start) (builder-length this)))
  (substring [this start end] (builder-slice this (as-index start) (as-index end)))
  (subSequence [this start end] (.substring this start end))
  (indexOf [this part] (.indexOf (.toString this) part))
  (indexOf [this part from] (builder-search this (as-string part) (as-index from) true))
  (lastIndexOf [this part] (.lastIndexOf this part (builder-length this)))
  (lastIndexOf [this part from] (if (neg? from) -1 (builder-search this (as-string part) (as-index from) false)))

  (append [this x]
    (cond
      (k/text? x) (if pending (do (k/buffer-push pending x) this) (builder-push this x))
      (and pending (k/narrow? x)) (do (k/buffer-push-integer pending x) this)
      :else (builder-push this (String/valueOf x))))
  (append [this x start end-or-count] (builder-push this (part-text x start end-or-count)))
  (appendCodePoint [this code] (builder-push this (text/code-point-text code)))
  (repeat [this x times] (builder-push this (text/repeated (if (number? x) (text/code-point-text x) (String/valueOf x)) (as-index times))))
  (insert [this index x] (builder-splice this index index (String/valueOf x)))
  (insert [this index x start end-or-count] (.insert this index (part-text x start end-or-count)))
  (replace [this start end s] (builder-splice this start end (as-string s)))
  (delete [this start end] (builder-splice this start end ""))
  (deleteCharAt [this index]
    (k/aremove chars (builder-index this index))
    this)
  (setCharAt [this index c]
    (k/aset chars (builder-index this index) (as-char c))
    nil)
  (setLength [this length]
    (let [missing (k/- (as-index length) (builder-length this))]
      (if (k/> missing 0)
        (builder-push this (text/repeated "\u0000" missing))
        (builder-splice this length (builder-length this) ""))
      nil))
  (reverse [this]
    (let [reversed (text/reversed (.toString this))]
      (set! chars (k/array))
      (set! pending nil)
      (builder-push this reversed)))
  (ensureCapacity [_ _capacity] nil)
  (trimToSize [_] nil))

(defclass java.lang.StringBuilder [] [AbstractStringBuilder])

(defclass java.lang.StringBuffer [] [AbstractStringBuilder])

(defn AbstractStringBuilder/construct
  ([builder-class] (k/make builder-class (k/array) nil))
  ([builder-class text-or-capacity]
   (let [builder (AbstractStringBuilder/construct builder-class)]
     (if (number? text-or-capacity)
       (do (array-size text-or-capacity) builder)
       (builder-push builder (text/text-of text-or-capacity))))))
