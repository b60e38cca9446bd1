(ns jolt.reader
  "The reader that programs call. EdnReader reads data, and CodeReader adds the rest of Clojure's syntax."
  (:require [jolt.unicode :as unicode]))

;; The input is either text and an offset, or a stream that can unread. pending is a raw array of
;; spliced forms, last first, or nil at the top level. skipping is true where tags must not be applied.
(defclass jolt.reader.FormReader [text offset stream options pending skipping] [])

(defn- fail [& message]
  (throw (RuntimeException. (apply str message))))

(defn- reject [& message]
  (throw (IllegalArgumentException. (apply str message))))

(defn- next-char
  "The next character, or nil at the end."
  [^FormReader reader]
  (if-let [text (.-text reader)]
    (when-let [c (k/offset-char text (.-offset reader))]
      (set! (.-offset reader) (k/+ (.-offset reader) (k/text-size c)))
      c)
    (let [code (.read (.-stream reader))]
      (when (k/>= code 0) (k/code-char code)))))

(defn- unread-char [^FormReader reader c]
  (cond
    (nil? c) nil
    (.-text reader) (set! (.-offset reader) (k/- (.-offset reader) (k/text-size c)))
    :else (.unread (.-stream reader) (k/char-code c))))

(defn- peek-char [reader]
  (let [c (next-char reader)]
    (unread-char reader c)
    c))

(defn- blank? [c]
  (let [code (k/char-code c)]
    (if (k/> code 32)
      (or (k/= c \,) (and (k/> code 127) (unicode/whitespace? code)))
      (or (k/>= code 28) (and (k/>= code 9) (k/<= code 13))))))

(defn- next-nonblank [^FormReader reader]
  (let [text (.-text reader)]
    (loop [offset (.-offset reader)]
      (let [unit (if text (or (k/unit-at text offset) 0) 0)]
        (cond
          (or (k/= unit 32) (k/= unit 44) (k/= unit 10)) (recur (k/+ offset 1))
          (and (k/> unit 32) (k/< unit 128)) (do (set! (.-offset reader) (k/+ offset 1)) (k/ascii-char text offset))
          :else (do (set! (.-offset reader) offset)
                    (let [c (next-char reader)]
                      (if (and c (blank? c)) (recur (.-offset reader)) c))))))))

(defn- skip-line [reader]
  (loop []
    (let [c (next-char reader)]
      (when-not (or (nil? c) (k/= c \newline) (k/= c \return))
        (recur)))))

(defn- char-table
  "A raw table that holds each character of an ASCII string."
  [characters]
  (loop [table (k/table) offset 0]
    (if-let [c (k/offset-char characters offset)]
      (recur (k/table-put table c true) (k/+ offset 1))
      table)))

(defn- read-until
  "The text from the character initial, just read, up to a blank or a character in the table stops."
  [^FormReader reader initial stops]
  (if-let [text (.-text reader)]
    (let [start (k/- (.-offset reader) (k/text-size initial))]
      (loop [end (.-offset reader)]
        (let [unit (or (k/unit-at text end) 0)]
          (if (and (k/> unit 44) (k/< unit 128) (k/not (k/table-get stops (k/ascii-char text end))))
            (recur (k/+ end 1))
            (let [c (k/offset-char text end)]
              (if (or (k/= unit 32) (nil? c) (k/table-get stops c) (blank? c))
                (do (set! (.-offset reader) end) (k/offset-slice text start end))
                (recur (k/+ end (k/text-size c)))))))))
    (read-stream-until reader initial stops)))

(defn- read-stream-until [reader initial stops]
  (loop [buffer (k/buffer-push (k/buffer) initial)]
    (let [c (next-char reader)]
      (if (or (nil? c) (k/table-get stops c) (blank? c))
        (do (unread-char reader c) (k/buffer-text buffer))
        (recur (k/buffer-push buffer c))))))

(defn- small-integer
  "The value of the few digits between two offsets."
  [text start end radix]
  (loop [offset start value 0]
    (if (k/< offset end)
      (recur (k/+ offset 1) (k/+ (k/* value radix) (digit-in (k/offset-char text offset) radix)))
      value)))

(defn- digits-from? [text start radix]
  (let [end (k/text-size text)]
    (and (k/< start end) (k/= end (skip-digits text start radix)))))
