;; Facts about a pattern's tree.
(ns jolt.regex
  (:require [jolt.code-set :as code-set]))

(defn- reduce-right
  "Folds (f part result) over a vector from its last part to its first."
  [f init parts]
  (loop [index (k/- (count parts) 1)
         result init]
    (if (k/< index 0)
      result
      (recur (k/- index 1) (f (nth parts index) result)))))

(defn- holds?
  "True when op occurs anywhere in node."
  [node op]
  (or (k/= op (:op node))
      (if-let [body (:body node)]
        (holds? body op)
        (some (fn [part] (holds? part op)) (:parts node)))))

(defn- takes-pairs?
  "True when node can take a surrogate or a pair. Java's search then steps over pairs, and otherwise into them."
  [node]
  (cond
    (:shorthand? node) false
    (:codes node) (not (code-set/disjoint? (:codes node) (k/array 0xD800 0xE000 0x10000 0x110000)))
    (:body node) (takes-pairs? (:body node))
    :else (some takes-pairs? (:parts node))))

(defn- looks-back?
  "True when a match of node can depend on the text before it."
  [node]
  (or (:behind? node)
      (k/= :start (:op node))
      (k/= :boundary (:op node))
      (if-let [body (:body node)] (looks-back? body) (some looks-back? (:parts node)))))

(defn- consumes?
  "True when every match takes at least one character."
  [node]
  (case (:op node)
    :set true
    :cat (some consumes? (:parts node))
    :alt (every? consumes? (:parts node))
    :repeat (and (k/> (:fewest node) 0) (consumes? (:body node)))
    (:group :atomic) (consumes? (:body node))
    :backref (:consumes? node)
    false))

(defn- longest
  "The most characters that a match takes, which may be infinite, or nil when Java finds no bound."
  [node]
  (let [over-parts (fn [f] (reduce-right (fn [part total] (when-let [n (and total (longest part))] (f n total)))
                                         0 (:parts node)))]
    (case (:op node)
      :set 1
      :cat (over-parts (fn [a b] (k/+ a b)))
      :alt (over-parts (fn [a b] (if (k/> a b) a b)))
      :repeat (when-let [each (longest (:body node))]
                (cond
                  (:most node) (k/* each (:most node))
                  (k/<= each 1) 0x7FFFFFFF))
      (:group :atomic) (longest (:body node))
      :backref nil
      0)))

(defn- initials
  "The characters that can come next where node matches, given those that can come after it."
  [node following]
  (case (:op node)
    :set (:codes node)
    :cat (reduce-right initials following (:parts node))
    :alt (reduce-right (fn [part codes] (code-set/union codes (initials part following))) code-set/none (:parts node))
    :repeat (let [codes (initials (:body node) following)]
              (if (k/= 0 (:fewest node)) (code-set/union codes following) codes))
    (:group :atomic) (initials (:body node) following)
    :look (if (or (:behind? node) (:negated? node))
            following
            (code-set/intersection following (initials (:body node) code-set/all)))
    :backref code-set/all
    :end code-set/none
    following))

(defn- anchored?
  "True when node matches only at the start of the text."
  [node]
  (case (:op node)
    :start true
    :cat (when-let [part (first (:parts node))] (anchored? part))
    :alt (every? anchored? (:parts node))
    (:group :atomic) (anchored? (:body node))
    false))

(defn- literal-text
  "The only text that node matches, when it is made of plain characters. Otherwise nil."
  [node]
  (case (:op node)
    :set (let [codes (:codes node)]
           (when (and (k/= 2 (k/alength codes))
                      (k/= 1 (k/- (k/aget codes 1) (k/aget codes 0)))
                      (not (Character/isSurrogate (k/aget codes 0))))
             (k/concat (k/code-char (k/aget codes 0)))))
    :cat (reduce-right (fn [part text] (when-let [head (and text (literal-text part))] (k/concat head text)))
                       "" (:parts node))
    nil))

(defn- rigid?
  "True when node offers no choice, so that Java repeats it without keeping a way back into it."
  [node]
  (case (:op node)
    :set (not (:choice? node))
    :cat (every? rigid? (:parts node))
    :repeat (and (k/= (:fewest node) (:most node)) (rigid? (:body node)))
    (:group :atomic) (rigid? (:body node))
    (:alt :backref) false
    true))

(defn- decided?
  "True when no match of node but its first can be followed by one of the characters in following."
  [node following]
  (let [body (:body node)]
    (case (:op node)
      :cat (reduce-right (fn [part following]
                           (when (and following (decided? part following)) (initials part following)))
                         following
                         (:parts node))
      :alt (reduce-right (fn [part taken]
                           (let [codes (initials part following)]
                             (when (and taken (consumes? part) (decided? part following)
                                        (code-set/disjoint? codes taken))
                               (code-set/union codes taken))))
                         code-set/none
                         (:parts node))
      :repeat (let [codes (initials body code-set/all)]
                (and (consumes? body)
                     (decided? body (code-set/union codes following))
                     (or (k/= (:fewest node) (:most node))
                         (and (not (:lazy? node)) (code-set/disjoint? codes following)))))
      (:group :atomic) (decided? body following)
      true)))
