;; Globs, which become regular expressions.
(ns clojure.core)

(definterface java.nio.file.PathMatcher [])

(defn- glob-fault [description glob index]
  (throw (PatternSyntaxException. description glob index)))

(defn- plain-character [c]
  (if (and (k/< (k/char-code c) 128) (not (Character/isLetterOrDigit c))) (k/concat "\\" c) (k/concat c)))

(defn- glob-class
  "[regex end] for the brackets whose contents begin at start."
  [glob start]
  (let [negated? (k/= (k/char-at glob start) \!)
        opening (if negated? (inc start) start)
        ;; As on the JVM, neither of these can begin a range.
        leading? (or (k/= (k/char-at glob opening) \-) (k/= (k/char-at glob start) \^))]
    (loop [index (if leading? (inc opening) opening)
           members (if leading? (plain-character (k/char-at glob opening)) "")
           low nil]
      (let [c (k/char-at glob index)
            high (k/char-at glob (inc index))]
        (cond
          (nil? c) (glob-fault "Missing ']" glob (dec index))
          (and (k/= c \]) (k/= members "")) (glob-fault "Empty class" glob index)
          (k/= c \]) [(k/concat "(?!/)[" (if negated? "^" "") members "]") (inc index)]
          (k/= c \/) (glob-fault "Explicit 'name separator' in class" glob index)
          (not (k/= c \-)) (recur (inc index) (k/concat members (plain-character c)) c)
          (nil? low) (glob-fault "Invalid range" glob index)
          (or (nil? high) (k/= high \])) (recur (inc index) (k/concat members "\\-") nil)
          (or (k/< (k/char-code high) (k/char-code low)) (#{\[ \\} high)) (glob-fault "Invalid range" glob (dec index))
          :else (recur (+ index 2) (k/concat members "-" (plain-character high)) nil))))))

(defn- glob->regex [glob]
  (loop [index 0 regex "" in-group? false]
    (let [c (k/char-at glob index)
          following (k/char-at glob (inc index))]
      (cond
        (nil? c) (if in-group? (glob-fault "Missing '}" glob (dec index)) regex)
        (k/= c \\) (recur (+ index 2)
                          (k/concat regex (plain-character (or following (glob-fault "No character to escape" glob index))))
                          in-group?)
        (k/= c \[) (let [[members end] (glob-class glob (inc index))] (recur end (k/concat regex members) in-group?))
        (k/= c \{) (if in-group? (glob-fault "Cannot nest groups" glob index) (recur (inc index) (k/concat regex "(?:") true))
        (and in-group? (k/= c \})) (recur (inc index) (k/concat regex ")") false)
        (and (k/= c \*) (k/= following \*)) (recur (+ index 2) (k/concat regex ".*") in-group?)
        :else (recur (inc index)
                     (k/concat regex (cond
                                       (k/= c \*) "[^/]*"
                                       (k/= c \?) "[^/]"
                                       (and in-group? (k/= c \,)) "|"
                                       :else (plain-character c)))
                     in-group?)))))

(defclass jolt.PatternMatcher [pattern] [PathMatcher]
  (matches [_ path] (some? (re-matches pattern (.toString (expect-instance Path path))))))

(defn- path-matcher [text]
  (let [[syntax pattern] (cut-at text ":")]
    (cond
      (or (nil? pattern) (k/= syntax "")) (throw (IllegalArgumentException. "Expected glob:PATTERN or regex:PATTERN"))
      (k/= (k/ascii-lower syntax) "glob") (PatternMatcher. (re-pattern (glob->regex pattern)))
      (k/= (k/ascii-lower syntax) "regex") (PatternMatcher. (re-pattern pattern))
      :else (throw (UnsupportedOperationException. (str "Syntax '" syntax "' not recognized"))))))
