(ns clojure.core)

;; pushed is a stack of UTF-16 units. Nothing is read ahead, so others may go on reading from source.
(defclass java.io.PushbackReader [source pushed capacity] [Reader]
  (read [_] (or (k/apop pushed) (.read source)))
  (read [this chars start length] (read-chars this chars start length (fn [] (.ready this))))
  (unread [this x]
    (if (number? x)
      (push-code this (long x))
      (run! (fn [c] (push-code this (k/char-code c))) (reverse (written-text x)))))
  (unread [this chars start length] (.unread this (subs (written-text chars) start (k/+ start length))))
  (readPiece [_]
    (if-let [code (k/apop pushed)] (k/concat (k/code-char code)) (.readPiece source)))
  (ready [_] (or (k/> (k/alength pushed) 0) (.ready source)))
  (close [_]
    (set! pushed (k/array))
    (.close source)))

(defn PushbackReader/new
  ([source] (PushbackReader/new source 1))
  ([source capacity] (k/make PushbackReader (expect-instance Reader source) (k/array) (int capacity))))

(defn- push-code [^PushbackReader reader code]
  (when (k/>= (k/alength (.-pushed reader)) (.-capacity reader))
    (throw (IOException. "Pushback buffer overflow")))
  ;; Java reads a pushed-back -1 as the character U+FFFF.
  (k/apush (.-pushed reader) (if (k/= code -1) 0xFFFF code))
  nil)

;; Reads each line break as a single newline, and counts them. source is a BufferedReader.
(defclass clojure.lang.LineNumberingPushbackReader [line column] [PushbackReader]
  (read [this]
    (let [code (or (k/apop pushed) (read-counting-lines this))]
      (set! column (if (or (k/= code 10) (k/= code -1)) 1 (k/+ column 1)))
      code))
  (readLine [this]
    (let [code (k/apop pushed)]
      (set! column 1)
      (if (k/= code 10)
        ""
        (let [text (.readLine source)]
          (when text
            (set! line (k/+ line 1)))
          (if code (k/concat (k/code-char code) (or text "")) text)))))
  (unread [this code]
    (set! column (k/- column 1))
    (push-code this (int code)))
  (getLineNumber [_] line)
  (setLineNumber [_ number] (set! line (int number)) nil)
  (atLineStart [_] (k/= column 1))
  (getColumnNumber [_] column))

(defn LineNumberingPushbackReader/new
  ([source] (k/make LineNumberingPushbackReader (BufferedReader. source) (k/array) 1 1 1))
  ([source _size] (LineNumberingPushbackReader/new source)))

(defn- read-counting-lines [^LineNumberingPushbackReader reader]
  (let [code (read-code (.-source reader))]
    (when (k/= code 13)
      (skip-newline (.-source reader)))
    (if (or (k/= code 10) (k/= code 13))
      (do (set! (.-line reader) (k/+ (.-line reader) 1)) 10)
      code)))

(def ^:dynamic *in*
  "The reader that read-line and read use. At its root, standard input."
  (LineNumberingPushbackReader. (InputStreamReader. standard-input)))

(defn ^:unrepeatable read-line
  "The next line of *in*, without its line break, or nil at the end."
  []
  (.readLine *in*))
