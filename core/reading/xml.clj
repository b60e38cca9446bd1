(ns jolt.xml
  "The parser behind clojure.xml."
  (:require [clojure.string :as string]))

(defclass org.xml.sax.SAXException [] [Exception])

(defclass org.xml.sax.SAXParseException [line column] [SAXException]
  (getLineNumber [_] line)
  (getColumnNumber [_] column))

;; entities is a volatile of the declared ones, and of :left, how many more may be expanded.
(defclass jolt.XmlInput [text index entities] [])

(def ^:private most-expansions 64000)
(def ^:private named-characters {"lt" "<" "gt" ">" "amp" "&" "apos" "'" "quot" "\""})

(def ^:private name-syntax "[\\p{L}_:][\\p{L}\\p{N}\\p{M}_:.\u00B7-]*")
(def ^:private quoted-syntax "(\"[^\"]*\"|'[^']*')")
(def ^:private opening-tag (re-pattern (str "<(" name-syntax ")")))
(def ^:private closing-tag (re-pattern (str "</(" name-syntax ")\\s*>")))
(def ^:private attribute (re-pattern (str "\\s+(" name-syntax ")\\s*=\\s*(\"[^\"<]*\"|'[^'<]*')")))
(def ^:private doctype (re-pattern (str "<!DOCTYPE\\s(?:[^\\[>\"']|" quoted-syntax ")*")))
(def ^:private declaration (re-pattern (str "<!([A-Z]+)\\s+(\\S+)\\s*((?:[^>\"']|" quoted-syntax ")*)>")))
(def ^:private aside #"(?s)<!--.*?-->|<\?.*?\?>")

(defn- fail [^XmlInput input & words]
  (let [lines (string/split (subs (.-text input) 0 (.-index input)) #"\n" -1)
        column (inc (count (peek lines)))
        message (str (apply str words) " at line " (count lines) ", column " column)]
    (throw (k/make SAXParseException message nil nil nil (count lines) column))))

(defn- take-match
  "Reads what the pattern matches here, and gives it as re-groups does, or nil."
  [^XmlInput input pattern]
  (let [matcher (.region (re-matcher pattern (.-text input)) (.-index input) (count (.-text input)))]
    (when (.lookingAt matcher)
      (set! (.-index input) (.end matcher))
      (re-groups matcher))))

(defn- unquoted [text]
  (subs text 1 (dec (count text))))

(defn- character-text
  "What a reference to a character stands for, or nil for any other name."
  [input label]
  (if-let [[_ hex decimal] (re-matches #"#(?:x0*(\p{XDigit}{1,6})|0*(\d{1,7}))" label)]
    (let [code (if hex (Long/parseLong hex 16) (parse-long decimal))]
      (when-not (or (#{9 10 13} code) (<= 32 code 0xD7FF) (<= 0xE000 code 0xFFFD) (<= 0x10000 code 0x10FFFF))
        (fail input "&" label "; is no character of XML"))
      (Character/toString code))
    (named-characters label)))

(defn- entity-text [^XmlInput input label]
  (let [entities (vswap! (.-entities input) update :left dec)]
    (when (neg? (:left entities))
      (fail input "More than " most-expansions " entities were expanded"))
    (or (get entities label) (fail input "The entity " label " is not declared"))))

(defn- attribute-value [input text]
  (string/replace text #"&([^;&\s]*)(;?)|[\t\n]"
                  (fn [[_ label end]]
                    (cond
                      (nil? label) " "
                      (= end "") (fail input "A reference must end with a semicolon")
                      :else (or (character-text input label) (attribute-value input (entity-text input label)))))))

(defn- read-attributes [input]
  (loop [found ()]
    (if-let [[_ label value] (take-match input attribute)]
      (if (some #(= (keyword label) (first %)) found)
        (fail input "The attribute " label " is given twice")
        (recur (conj found [(keyword label) (attribute-value input (unquoted value))])))
      (when (seq found) (reduce conj {} found)))))

(defn- with-text-joined
  "Joins neighbouring strings, and leaves out those that are only space."
  [children]
  (into [] (comp (partition-by string?)
                 (mapcat (fn [run] (if (string? (first run)) (remove string/blank? [(apply str run)]) run))))
        children))

(defn- read-children
  "The elements and pieces of text up to a closing tag or the end."
  [^XmlInput input make]
  (loop [children []]
    (if-let [text (take-match input #"[^<&]+")]
      (if (string/includes? text "]]>")
        (fail input "Text cannot hold ]]>")
        (recur (conj children text)))
      (if-let [[_ label] (take-match input #"&([^;&<\s]+);")]
        (recur (if-let [text (character-text input label)]
                 (conj children text)
                 (let [inner (XmlInput. (entity-text input label) 0 (.-entities input))
                       expansion (read-children inner make)]
                   (when-not (take-match inner #"\z") (fail input "The entity " label " is malformed"))
                   (into children expansion))))
        (if-let [child (or (read-element input make) (second (take-match input #"(?s)<!\[CDATA\[(.*?)]]>")))]
          (recur (conj children child))
          (if (take-match input aside) (recur children) children))))))

(defn- read-element [input make]
  (when-let [[_ label] (take-match input opening-tag)]
    (let [attributes (read-attributes input)
          ending (or (take-match input #"\s*/?>") (fail input "The tag " label " is malformed"))
          children (when-not (string/ends-with? ending "/>")
                     (let [children (read-children input make)]
                       (when-not (= label (second (take-match input closing-tag)))
                         (fail input "Expected </" label ">"))
                       (not-empty (with-text-joined children))))]
      (make (keyword label) attributes children))))

(defn- skip-asides [input]
  (while (or (take-match input #"\s+") (take-match input aside))))

(defn- declare-entity [^XmlInput input label definition]
  (let [literal (first (re-find (re-pattern (str "^" quoted-syntax)) definition))
        text (string/replace (if literal (unquoted literal) "") #"&(#\w+);"
                             (fn [[whole code]] (or (character-text input code) whole)))]
    (vswap! (.-entities input) (fn [entities] (merge {label text} entities)))))

(defn- read-doctype [input]
  (when (take-match input doctype)
    (when (take-match input #"\[")
      (while (do (skip-asides input) (not (take-match input #"]")))
        (let [[_ kind label definition] (or (take-match input declaration) (fail input "The DOCTYPE is malformed"))]
          (cond
            (or (= label "%") (and (= kind "ATTLIST") (re-find #"['\"]" definition)))
            (clojure.core/unavailable "A parameter entity or an attribute's default in a DOCTYPE")

            (= kind "ENTITY") (declare-entity input label definition)))))
    (or (take-match input #"\s*>") (fail input "The DOCTYPE is malformed"))))

(defn read-document
  "The root element, where (make tag attributes children) makes each."
  [text make]
  (let [input (XmlInput. (string/replace text #"\r\n?" "\n") 0 (volatile! {:left most-expansions}))]
    (take-match input #"\uFEFF")
    (skip-asides input)
    (read-doctype input)
    (skip-asides input)
    (let [root (or (read-element input make) (fail input "Expected an element"))]
      (skip-asides input)
      (if (take-match input #"\z") root (fail input "Nothing may follow the root element")))))
