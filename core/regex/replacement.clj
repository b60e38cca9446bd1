;; Replacement templates, in which $1 and ${name} stand for groups and a backslash escapes.
(ns jolt.regex
  (:require [jolt.text :as text]))

(defn- group-index
  "The number of the group that a number or a name stands for."
  [^Program program group]
  (if (k/string? group)
    (or (get (.-names program) group)
        (throw (IllegalArgumentException. (str "No group with name <" group ">"))))
    (let [index (as-index group)]
      (if (and (k/>= index 0) (k/< index (k/alength (.-opens program))))
        index
        (throw (IndexOutOfBoundsException. (str "No group " index)))))))

(defn- bad-template [description]
  (throw (IllegalArgumentException. description)))

(defn- read-group-reference
  "Adds to parts the group that is named at offset, just after a $. Returns the offset after the name."
  [^Program program template offset parts]
  (let [c (k/offset-char template offset)]
    (if (k/= c \{)
      (let [end (or (k/offset-of template "}" offset) (bad-template "named capturing group is missing trailing '}'"))]
        (k/apush parts (group-index program (k/offset-slice template (k/+ offset 1) end)))
        (k/+ end 1))
      (loop [index (or (digit-in c 10) (bad-template "Illegal group reference"))
             offset (k/+ offset 1)]
        (let [digit (digit-in (k/offset-char template offset) 10)]
          (if (and digit (k/< (k/+ (k/* index 10) digit) (k/alength (.-opens program))))
            (recur (k/+ (k/* index 10) digit) (k/+ offset 1))
            (do (k/apush parts (group-index program index))
                offset)))))))

(defn- template-parts
  "A raw array of characters and group numbers."
  [program template]
  (let [parts (k/array)]
    (loop [offset 0
           escaped? false]
      (let [c (k/offset-char template offset)]
        (cond
          (nil? c) (if escaped? (bad-template "character to be escaped is missing") parts)
          (and (k/= c \\) (not escaped?)) (recur (k/+ offset 1) true)
          (and (k/= c \$) (not escaped?)) (recur (read-group-reference program template (k/+ offset 1) parts) false)
          :else (do (k/apush parts c)
                    (recur (k/+ offset (k/text-size c)) false)))))))

(defn- fill-template [program text parts batch at]
  (let [texts (k/aclone parts)]
    (loop [index 0]
      (if-let [part (k/at parts index)]
        (do (when (k/number? part) (k/aset texts index (or (group-text program text batch at part) "")))
            (recur (k/+ index 1)))
        (k/join-text texts "")))))

(defn- template-filler
  "A replacement for replace-matches. As in Java, a faulty template throws only once there is a match."
  [^Program program text template]
  (fn [batch at]
    (when-not (k/= template (.-template program))
      (set! (.-template-parts program) (template-parts program template))
      (set! (.-template program) template))
    (fill-template program text (.-template-parts program) batch at)))

(defn- replace-by-template [^Program program text template all?]
  (cond
    (or (k/offset-of template "$" 0) (k/offset-of template "\\" 0))
    (replace-matches program text (template-filler program text template) all?)

    (and all? (.-literal program)) (text/replace-all text (.-literal program) template)
    :else (replace-matches program text template all?)))
