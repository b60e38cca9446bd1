;; The methods of String that serve text blocks.
(ns clojure.core
  (:require [jolt.text :as text]))

(defn- indent-width [line]
  (- (count line) (count (.stripLeading line))))

(defn- unindented [line width]
  (subs line (min width (indent-width line))))

(defn- push-escaped-char
  "Appends what the escape after a backslash stands for, and returns the offset after it."
  [buffer s offset]
  (let [c (k/offset-char s offset)
        digits (count (take-while (fn [at] (<= 48 (or (k/unit-at s at) 0) 55))
                                  (range offset (+ offset (if (<= 48 (or (k/unit-at s offset) 0) 51) 3 2)))))]
    (k/buffer-push buffer (if (pos? digits)
                            (k/code-char (jolt.reader/small-integer s offset (+ offset digits) 8))
                            (case c
                              \b \backspace \f \formfeed \n \newline \r \return \s \space \t \tab
                              (\' \" \\) c
                              (\newline \return) ""
                              (throw (IllegalArgumentException. (str "Invalid escape sequence: \\" c))))))
    (+ offset (if (text/part-at? s "\r\n" offset) 2 (max digits 1)))))

(extend-class String
  (indent [this n]
    (text/join-with "" (fn [line] (k/concat (if (neg? n) (unindented line (- n)) (k/concat (.repeat " " n) line)) "\n"))
                    (line-seq (StringReader. this))))
  (stripIndent [this]
    ;; The last line counts even when it is blank or empty.
    (let [lines (vec (line-seq (StringReader. (k/concat this (if (k/suffix? "\r" this) "\r" "\n")))))
          width (reduce min (indent-width (peek lines)) (map indent-width (remove text/blank? lines)))]
      (text/join-with "\n" (fn [line] (.stripTrailing (unindented line width))) lines)))
  (translateEscapes [this]
    (let [buffer (k/buffer)]
      (loop [kept 0]
        (if-let [at (k/offset-of this "\\" kept)]
          (recur (push-escaped-char (k/buffer-push-slice buffer this kept at) this (k/+ at 1)))
          (k/buffer-text (k/buffer-push-slice buffer this kept (k/text-size this))))))))
