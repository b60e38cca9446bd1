;; A format parses to a vector of strings and directives. A directive is a map of :char, :params, :colon? and :at?.
;; One that brackets others also has :clauses, the :separators between them, and the directive that is its :end.
(ns clojure.pprint)

(def ^:private closing-characters {\( \) \[ \] \{ \} \< \>})

(defn- format-error [& message]
  (throw (RuntimeException. (apply str message))))

(defn- parse-parameter
  "[parameter remaining-characters]"
  [[c & more :as characters]]
  (cond
    (= c \') [(first more) (next more)]
    (contains? #{\v \V} c) [:argument more]
    (= c \#) [:remaining more]
    :else (let [[digits remaining] (split-with (set "+-0123456789") characters)]
            [(when (seq digits) (Long/parseLong (apply str digits))) remaining])))

(def ^:private directive-shapes
  "For each directive, its parameters (n for a number, c for a character) and its flags (& for both at once)."
  {\A ["nnnc" ":@&"] \S ["nnnc" ":@&"] \D ["nccn" ":@&"] \B ["nccn" ":@&"] \O ["nccn" ":@&"] \X ["nccn" ":@&"]
   \R ["nnccn" ":@&"] \P ["" ":@&"] \C ["c" ":@&"] \F ["nnncc" "@"] \E ["nnnnccc" "@"] \G ["nnnnccc" "@"]
   \$ ["nnnc" ":@&"] \% ["n" ""] \& ["n" ""] \| ["n" ""] \~ ["n" ""] \newline ["" ":@"] \T ["nn" "@"]
   \* ["n" ":@"] \? ["" "@"] \( ["" ":@&"] \) ["" ""] \[ ["n" ":@"] \; ["nn" ":"] \] ["" ""] \{ ["n" ":@&"]
   \} ["" ":"] \< ["nnnc" ":@&"] \> ["" ":"] \^ ["nnn" ":"] \W ["" ":@&"] \_ ["" ":@&"] \I ["n" ":"]})

(defn- check-directive [c params flags]
  (let [[kinds allowed] (or (directive-shapes c) (format-error "Directive \"" c "\" is undefined"))]
    (when-not (and (every? (set allowed) (concat flags (when (next flags) "&"))) (= flags (distinct flags)))
      (format-error "The flags " (apply str flags) " are illegal for format directive \"" c "\""))
    (when (and (> (count params) (count kinds)) (not= params [nil]))
      (format-error "Too many parameters for directive \"" c "\""))
    (when (some true? (map (fn [param kind] (if (= kind \n) (char? param) (number? param))) params kinds))
      (format-error "A parameter has a bad type in directive \"" c "\""))))

(defn- parse-directive
  "[directive remaining-characters], given the characters after a tilde."
  [characters]
  (loop [params [] characters characters]
    (let [[param remaining] (parse-parameter characters)]
      (if (= \, (first remaining))
        (recur (conj params param) (rest remaining))
        (let [[flags [c & more]] (split-with #{\: \@} remaining)
              colon? (boolean (some #{\:} flags))]
          (when (nil? c)
            (format-error "Format string ended in the middle of a directive"))
          (when (and (seq params) (nil? param))
            (format-error "Badly formed parameters in format directive"))
          (check-directive (Character/toUpperCase c) (conj params param) flags)
          [{:char (Character/toUpperCase c) :params (conj params param)
            :colon? colon? :at? (boolean (some #{\@} flags))}
           (if (and (= c \newline) (not colon?)) (drop-while #{\space \tab} more) more)])))))

(defn- parse-clause
  "[parts terminator remaining-characters]. The terminator is ~; or a closing directive, or nil at the end."
  [characters]
  (loop [parts [] characters characters]
    (let [[text remaining] (split-with #(not= % \~) characters)
          parts (if (seq text) (conj parts (apply str text)) parts)]
      (if (empty? remaining)
        [parts nil nil]
        (let [[directive remaining] (parse-directive (rest remaining))]
          (case (:char directive)
            (\; \) \] \} \>) [parts directive remaining]
            (\( \[ \{ \<) (let [[bracket remaining] (parse-bracket directive remaining)]
                            (recur (conj parts bracket) remaining))
            (recur (conj parts directive) remaining)))))))

(defn- check-separator [bracket earlier separator]
  (when-not (case bracket
              \[ (not-any? :colon? earlier)
              \< (or (empty? earlier) (not (:colon? separator)))
              false)
    (format-error "This separator is not allowed here, within ~" bracket)))

(defn- parse-bracket [opening characters]
  (loop [clauses [] separators [] characters characters]
    (let [[clause terminator remaining] (parse-clause characters)
          clauses (conj clauses clause)]
      (condp = (:char terminator)
        \; (do (check-separator (:char opening) separators terminator)
               (recur clauses (conj separators terminator) remaining))
        (closing-characters (:char opening)) [(assoc opening :clauses clauses :separators separators :end terminator)
                                              remaining]
        (format-error "No closing bracket found for ~" (:char opening))))))

(defn- parse-format [format]
  (if (string? format)
    (let [[parts terminator] (parse-clause (seq format))]
      (when terminator
        (format-error "~" (:char terminator) " has no opening bracket"))
      parts)
    format))
