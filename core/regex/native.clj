;; Hands a pattern to the host's own matcher, where that provably gives Java's answer.
;; core/kernel/regex.clj describes the trees that the hosts take.
(ns jolt.regex
  (:require [jolt.code-set :as code-set]))

;; What a translation turned out to need. ascii-only? limits it to ASCII subjects, and recursive? to short ones.
;; referred is a raw table of the numbers of the groups that a back reference names.
(defclass jolt.regex.Plan [refused? ascii-only? recursive? referred] [])

(def ^:private ascii-codes (code-set/between 0 127))

;; A Janet PEG nests at most 1,024 deep, both as it is compiled and as it runs.
(def ^:private longest-native-path 300)
(def ^:private longest-recursive-subject 500)
(def ^:private most-unrolled-turns 8)

(def ^:private most-native-bounds 32)

;; A PEG has 255 tags, and such a group takes two.
(def ^:private most-referred-groups 100)

(defn- longest-path
  "About how many bytes of source the longest way through a tree has. Branches do not nest within each other."
  [node]
  (case (:op node)
    :cat (reduce (fn [length part] (k/+ length (longest-path part))) 0 (:parts node))
    :alt (k/+ (if (k/< (count (:parts node)) 8) 2 24)
              (reduce (fn [length part] (max length (longest-path part))) 0 (:parts node)))
    :repeat (k/+ 6 (longest-path (:body node)))
    :boundary 4
    (if-let [body (:body node)] (k/+ 3 (longest-path body)) 1)))

(defn- too-deep? [source-size tree]
  (and (k/> source-size longest-native-path) (k/> (longest-path tree) longest-native-path)))

(defn- refuse [^Plan plan]
  (set! (.-refused? plan) true)
  nil)

(defn- with-sure-groups
  "The tree with what is known of each back reference. Hosts differ over a group that has not matched, and over what a
  failed lookahead leaves in one. So a pattern is refused unless such groups are on its every path."
  [^Plan plan tree]
  (let [matched (k/table)
        visit (fn visit [node sure? looking?]
                (case (:op node)
                  :backref (if-let [group (and (k/= identity (:fold node)) (k/table-get matched (:index node)))]
                             (do (k/table-put (.-referred plan) (:index node) true)
                                 (assoc node :consumes? (consumes? group)))
                             (do (refuse plan) node))
                  :group (let [node (update node :body visit sure? looking?)]
                           (cond
                             (and sure? (k/< (:index node) most-referred-groups)) (k/table-put matched (:index node) node)
                             looking? (refuse plan))
                           node)
                  :look (update node :body visit (and sure? (not (:negated? node)) (not (:behind? node))) true)
                  (let [sure? (and sure? (k/= :cat (:op node)))]
                    (cond
                      (:parts node) (assoc node :parts (mapv (fn [part] (visit part sure? looking?)) (:parts node)))
                      (:body node) (update node :body visit sure? looking?)
                      :else node))))]
    (if (or (holds? tree :backref) (holds? tree :look)) (visit tree true false) tree)))

(defn- ascii-part [^Plan plan codes]
  (when-not (code-set/empty? (code-set/difference codes ascii-codes))
    (set! (.-ascii-only? plan) true))
  (code-set/intersection codes ascii-codes))

;; A sequel describes the rest of the pattern: the :codes it can start with, whether it is :sure? to
;; match, and whether it starts with a word :boundary?.
(def ^:private sure-sequel {:codes code-set/all :sure? true :boundary? false})

(defn- optional? [node]
  (case (:op node)
    :repeat (k/= 0 (:fewest node))
    :group (optional? (:body node))
    :cat (every? optional? (:parts node))
    false))

(defn- sequel-from [node sequel]
  {:codes (initials node (:codes sequel))
   :sure? (and (:sure? sequel) (optional? node))
   :boundary? (and (k/= :boundary (:op node)) (not (:negated? node)))})

(defn- settled?
  "True when giving back a turn of a repetition can never lead to a match."
  [node sequel]
  (let [body (:body node)]
    (or (decided? node (:codes sequel))
        (and (not (:lazy? node))
             (or (and (:sure? sequel) (or (k/<= (:fewest node) 1) (rigid? body)))
                 (and (:boundary? sequel)
                      (k/> (:fewest node) 0)
                      (set-node? body)
                      (code-set/empty? (code-set/difference (:codes body) word-codes))))))))

(defn- repeats-one-group?
  "True for a settled repetition of a group that holds no other, and whose turns can be told apart in only one way."
  [node sequel]
  (let [body (:body node)]
    (and (k/= :group (:op body))
         (not (holds? (:body body) :group))
         (not (k/= 0 (:most node)))
         (settled? node sequel)
         (decided? body (initials body code-set/all)))))

(defn- native-group-repeat
  "Only the last turn is captured, so (x)+ becomes (?:x(?=x))*(x)."
  [plan node sequel]
  (let [turn (native-tree plan (:body (:body node)) sure-sequel)
        fewest (:fewest node)
        earlier-turns (k/array :repeat (k/array :cat (k/array turn (k/array :ahead turn false)))
                               (if (k/> fewest 0) (k/- fewest 1) 0)
                               (when-let [most (:most node)] (k/- most 1))
                               :settled)
        last-turn (native-tree plan (:body node) sequel)]
    (k/array :cat (k/array earlier-turns
                           (if (k/> fewest 0) last-turn (k/array :alt (k/array last-turn (k/array :cat (k/array)))))))))

(defn- native-repeat [^Plan plan node sequel]
  (let [body (:body node)
        fewest (:fewest node)
        most (:most node)
        repetition (fn [mode] (k/array :repeat (native-tree plan body sure-sequel) fewest most mode))]
    (cond
      (not (consumes? body)) (refuse plan)
      (and (k/= fewest 0) (k/= most 1)) (let [once (native-tree plan body sequel)
                                              skip (k/array :cat (k/array))]
                                          (k/array :alt (if (:lazy? node) (k/array skip once) (k/array once skip))))
      (holds? body :group) (if (repeats-one-group? node sequel) (native-group-repeat plan node sequel) (refuse plan))
      (settled? node sequel) (repetition :settled)
      (or (not (or (set-node? body) (rigid? body) (k/= :backref (:op body)))) (and most (k/> (k/- most fewest) most-unrolled-turns)))
      (refuse plan)
      (:lazy? node) (repetition :lazy)
      :else (do (when-not most (set! (.-recursive? plan) true))
                (repetition :greedy)))))

(defn- native-cat [plan parts sequel]
  (let [trees (k/array)]
    (reduce-right (fn [part sequel]
                    (k/ainsert trees 0 (native-tree plan part sequel))
                    (sequel-from part sequel))
                  sequel
                  parts)
    (k/array :cat trees)))

(defn- native-alt
  "A PEG tries branches one by one, so a long list is halved, and each half is tried only where it can start."
  [plan parts sequel]
  (let [guarded (fn [start end]
                  (let [parts (array->vector (vector-slice parts start end))]
                    (k/array :cat (k/array (k/array :ahead (k/array :set (native-initials {:op :alt :parts parts})) false)
                                           (native-alt plan parts sequel)))))
        half (k/div (count parts) 2)]
    (k/array :alt (if (and (k/> half 3) (every? consumes? parts))
                    (k/array (guarded 0 half) (guarded half (count parts)))
                    (reduce (fn [trees part] (k/apush trees (native-tree plan part sequel))) (k/array) parts)))))

(defn- without-groups [node]
  (cond
    (k/= :group (:op node)) (recur (:body node))
    (:parts node) (update node :parts (fn [parts] (mapv without-groups parts)))
    (:body node) (update node :body without-groups)
    :else node))

(defn- native-choice
  "Each branch first fills in the groups of those before it, which is wasted where none matches."
  [plan node sequel]
  (let [choice (native-alt plan (:parts node) sequel)]
    (if (and (k/> (count (:parts node)) 7) (holds? node :group))
      (k/array :cat (k/array (k/array :ahead (native-tree plan (without-groups node) sure-sequel) false) choice))
      choice)))

(defn- native-look [plan node]
  (let [body (:body node)]
    (cond
      (not (:behind? node)) (k/array :ahead (native-tree plan body sure-sequel) (:negated? node))
      (set-node? body) (k/array :behind (k/array :set (ascii-part plan (:codes body))) (:negated? node))
      :else (refuse plan))))

(defn- native-boundary [^Plan plan node]
  (set! (.-ascii-only? plan) true)
  (native-tree plan
               (shorthand (if (:negated? node) "(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w)" "(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w)"))
               sure-sequel))

(defn- native-tree [^Plan plan node sequel]
  (case (:op node)
    :set (let [codes (:codes node)]
           (k/array :set (if (k/> (k/alength codes) most-native-bounds) (ascii-part plan codes) codes)))
    :cat (native-cat plan (:parts node) sequel)
    :alt (native-choice plan node sequel)
    :repeat (native-repeat plan node sequel)
    :group (k/array :group (native-tree plan (:body node) sequel)
                    (when (k/table-get (.-referred plan) (:index node)) (:index node)))
    :backref (k/array :backref (:index node))
    :atomic (if (or (:sure? sequel) (decided? (:body node) (:codes sequel)))
              (native-tree plan (:body node) sequel)
              (refuse plan))
    :look (native-look plan node)
    :boundary (native-boundary plan node)
    (:start :end) (k/array (:op node))
    (refuse plan)))

(defn- native-initials
  "A small set that holds every character that a match can start with, or nil when a match can be empty."
  [tree]
  (when (consumes? tree)
    (let [codes (initials tree code-set/all)]
      (if (code-set/empty? (code-set/difference codes ascii-codes))
        codes
        (code-set/union codes (code-set/complement ascii-codes))))))
