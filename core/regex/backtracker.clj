;; The matcher for every pattern. A tree becomes steps: functions of a run and an offset that return
;; the end of the match, or nil. What is left to try waits on the run's stack as pairs of a step and
;; its argument, and a loop goes round by way of that stack, so the host's own stack stays shallow.
(ns jolt.regex
  (:require [jolt.code-set :as code-set]
            [jolt.text :as text]
            [jolt.unicode :as unicode]))

;; The subject starts at the offset floor of text. registers starts with the marks of the match.
(defclass jolt.regex.Run [text floor resume stack registers] [])

;; What compiling needs to know. size counts the registers handed out so far.
(defclass jolt.regex.Layout [opens closes size] [])

(defn- new-register [^Layout layout]
  (set! (.-size layout) (k/+ (.-size layout) 1))
  (k/- (.-size layout) 1))

(defn- ^:inline defer [^Run run step argument]
  (k/apush (k/apush (.-stack run) argument) step))

(defn- ^:inline register [^Run run index]
  (k/aget (.-registers run) index))

(defn- register-setter
  "A function that sets a register until the run backtracks."
  [index]
  (let [restore (fn [^Run run value] (k/aset (.-registers run) index value) nil)]
    (fn [^Run run value]
      (defer run restore (register run index))
      (k/aset (.-registers run) index value))))

(defn- attempt
  "Where the first match of step from offset ends, or nil. Groups keep what it captured, as they do in Java."
  [^Run run step offset]
  (let [stack (.-stack run)
        base (k/alength stack)]
    (loop [end (step run offset)]
      (cond
        (k/= base (k/alength stack)) end
        end (do (k/apop stack) (recur end))
        :else (let [step (k/apop stack)]
                (recur (step run (k/apop stack))))))))

(defn- accept [_run offset] offset)

(defn- set-reader
  "A function of a text and an offset that gives the offset after a character among codes, or nil."
  [codes]
  (let [ascii (k/new-array 128)]
    (loop [index 0]
      (when (k/< (code-set/bound-at codes index) 128)
        (loop [code (k/aget codes index)]
          (when (and (k/< code 128) (k/< code (k/aget codes (k/+ index 1))))
            (k/aset ascii code true)
            (recur (k/+ code 1))))
        (recur (k/+ index 2))))
    (fn [text offset]
      (when-let [unit (k/unit-at text offset)]
        (if (k/< unit 128)
          (when (k/aget ascii unit) (k/+ offset 1))
          (when (code-set/contains? codes (k/char-code (k/offset-char text offset)))
            (k/offset-after text offset)))))))

(defn- set-step [codes then]
  (let [read (set-reader codes)]
    (fn [^Run run offset]
      (when-let [end (read (.-text run) offset)]
        (then run end)))))

(defn- text-step [literal then]
  (if (k/= literal "")
    then
    (fn [^Run run offset]
      (when (text/part-at? (.-text run) literal offset)
        (then run (k/+ offset (k/text-size literal)))))))

(defn- either-step [preferred otherwise]
  (fn [^Run run offset]
    (defer run otherwise offset)
    (preferred run offset)))

(defn- leaky?
  "True when a failed attempt can leave captures behind, so that none may be skipped."
  [node]
  (and (holds? node :group) (or (holds? node :look) (holds? node :atomic))))

(defn- any-of-step [steps]
  (or (reduce-right (fn [step otherwise] (if otherwise (either-step step otherwise) step)) nil steps)
      (fn [_ _] nil)))

(defn- alt-step
  "Among many branches, tries only those that can start with the next character."
  [layout parts then memo?]
  (let [steps (mapv (fn [part] (node-step layout part then memo?)) parts)
        every-branch (any-of-step steps)]
    (if (or (k/< (count parts) 4) (some (fn [part] (or (not (consumes? part)) (leaky? part))) parts))
      every-branch
      (let [by-unit (k/new-array 128)
            step-for (fn [unit]
                       (any-of-step (reduce-kv (fn [viable index part]
                                                 (if (code-set/contains? (initials part code-set/all) unit)
                                                   (conj viable (nth steps index))
                                                   viable))
                                               []
                                               parts)))]
        (fn [^Run run offset]
          (when-let [unit (k/unit-at (.-text run) offset)]
            (when (k/< unit 128)
              (when-not (k/aget by-unit unit) (k/aset by-unit unit (step-for unit))))
            (k/call (or (k/at by-unit unit) every-branch) run offset)))))))

(defn- cat-step [layout parts then memo?]
  (loop [index (k/- (count parts) 1)
         literal ""
         then then]
    (if (k/< index 0)
      (text-step literal then)
      (let [part (nth parts index)]
        (if-let [head (literal-text part)]
          (recur (k/- index 1) (k/concat head literal) then)
          (recur (k/- index 1) "" (node-step layout part (text-step literal then) memo?)))))))

(defn- greedy-set-step
  "Takes all the characters it can, then gives them back one at a time, down to the offset under it on the stack."
  [codes fewest most then]
  (let [read (set-reader codes)
        give-back (fn give-back [^Run run offset]
                    (let [floor (k/apop (.-stack run))]
                      (when (k/> offset floor)
                        (k/apush (.-stack run) floor)
                        (defer run give-back (let [before (k/offset-before (.-text run) offset)]
                                               (if (k/< before floor) floor before))))
                      (then run offset)))]
    (fn [^Run run offset]
      (loop [offset offset
             taken 0
             floor offset]
        (if-let [end (if (k/= taken most) nil (read (.-text run) offset))]
          (recur end (k/+ taken 1) (if (k/< taken fewest) end floor))
          (when (k/>= taken fewest)
            (k/apush (.-stack run) floor)
            (give-back run offset)))))))

(defn- first-visit?
  "False when a loop has already failed from this offset. Remembering that keeps (a+)+b from taking exponential time."
  [^Run run index offset]
  (let [visited (or (register run index) (k/table))]
    (k/aset (.-registers run) index visited)
    (when-not (k/table-get visited offset)
      (k/table-put visited offset true))))

(defn- loop-step [layout node then memo?]
  (let [fewest (:fewest node)
        most (:most node)
        lazy? (:lazy? node)
        turns (new-register layout)
        turn-start (new-register layout)
        visited (when (and memo? (nil? most)) (new-register layout))
        set-turns (register-setter turns)
        set-turn-start (register-setter turn-start)
        body (k/array nil)
        turn (fn [^Run run offset]
               (set-turns run (k/+ (register run turns) 1))
               (set-turn-start run offset)
               (defer run (k/aget body 0) offset)
               nil)
        choose (if lazy? (either-step then turn) (either-step turn then))
        decide (fn [^Run run offset]
                 (cond
                   (k/< (register run turns) fewest) (turn run offset)
                   (k/= (register run turns) most) (then run offset)
                   (or (nil? visited) (first-visit? run visited offset)) (choose run offset)))
        after-turn (fn [^Run run offset]
                     (if (k/= offset (register run turn-start)) (then run offset) (decide run offset)))]
    (k/aset body 0 (node-step layout (repeated-body (:body node)) after-turn false))
    (fn [run offset]
      (set-turns run 0)
      (decide run offset))))

(defn- repeated-body
  "Java does not undo the captures inside a rigid body when it gives a turn back."
  [body]
  (cond
    (k/= :group (:op body)) (assoc body :body (if (rigid? body) (kept-captures (:body body)) (:body body)))
    (rigid? body) (kept-captures body)
    :else body))

(defn- kept-captures [node]
  (if (holds? node :group) {:op :atomic :body node} node))

(defn- repeat-step [layout node then memo?]
  (let [body (:body node)]
    (cond
      (and (set-node? body) (not (:lazy? node))) (greedy-set-step (:codes body) (:fewest node) (:most node) then)
      (and (k/= 0 (:fewest node)) (k/= 1 (:most node)))
      (let [once (node-step layout body then memo?)]
        (if (:lazy? node) (either-step then once) (either-step once then)))
      :else (loop-step layout node then memo?))))

(defn- group-step [^Layout layout node then memo?]
  (let [entry (new-register layout)
        set-entry (register-setter entry)
        set-open (register-setter (k/aget (.-opens layout) (:index node)))
        set-close (register-setter (k/aget (.-closes layout) (:index node)))
        close (fn [^Run run offset]
                (set-open run (register run entry))
                (set-close run offset)
                (then run offset))
        body (node-step layout (:body node) close memo?)]
    (fn [run offset]
      (set-entry run offset)
      (body run offset))))

(defn- atomic-step [layout node then]
  (let [body (node-step layout (:body node) accept false)]
    (fn [run offset]
      (when-let [end (attempt run body offset)]
        (then run end)))))

(defn- test-step [holds-at? negated? then]
  (fn [run offset]
    (when (if (holds-at? run offset) (not negated?) negated?)
      (then run offset))))

(defn- ahead-test [layout look]
  (let [body (node-step layout (:body look) accept false)]
    (fn [run offset] (attempt run body offset))))

(defn- behind-test [layout look]
  (let [node (:body look)
        by-unit? (:by-unit? look)
        goal (new-register layout)
        body (node-step layout node (fn [^Run run offset] (when (k/= offset (register run goal)) offset)) false)
        reach (longest node)]
    (fn [^Run run offset]
      (k/aset (.-registers run) goal offset)
      (loop [start offset
             distance 0]
        (or (attempt run body start)
            (when (and (k/> start (.-floor run)) (k/< distance reach))
              (recur (if by-unit? (k/unit-before (.-text run) start) (k/offset-before (.-text run) start))
                     (k/+ distance 1))))))))

(defn- marks-a-letter?
  "True for a combining mark that sits on a letter or digit."
  [text offset]
  (loop [at offset]
    (let [code (k/char-code (k/offset-char text at))]
      (if (and (k/>= code 0x300) (k/= Character/NON_SPACING_MARK (unicode/category code)))
        (and (k/> at 0) (recur (k/offset-before text at)))
        (and (k/< at offset) (unicode/letter-or-digit? code))))))

(defn- boundary-test [unicode?]
  (let [read (set-reader (if unicode? unicode-word-codes word-codes))
        word-at? (fn [text offset]
                   (or (read text offset)
                       (and (k/>= (or (k/unit-at text offset) 0) 128) (marks-a-letter? text offset))))]
    (fn [^Run run offset]
      (let [text (.-text run)]
        (if (and (k/> offset (.-floor run))
                 (not (k/within-pair? text offset))
                 (word-at? text (k/offset-before text offset)))
          (not (word-at? text offset))
          (word-at? text offset))))))

(defn- backref-step [^Layout layout node then]
  (let [index (:index node)
        fold (:fold node)]
    (fn [^Run run offset]
      (when-let [start (and (k/< index (k/alength (.-opens layout))) (register run (k/aget (.-opens layout) index)))]
        (let [text (.-text run)
              end (register run (k/aget (.-closes layout) index))]
          (loop [from start
                 offset offset]
            (if (k/= from end)
              (then run offset)
              (let [expected (k/offset-char text from)
                    found (k/offset-char text offset)]
                (when (and found (k/= (fold (k/char-code expected)) (fold (k/char-code found))))
                  (recur (k/offset-after text from) (k/offset-after text offset)))))))))))

(defn- node-step
  "The step that matches node and goes on with then. memo? is true where failure depends on the offset alone."
  [layout node then memo?]
  (case (:op node)
    :set (set-step (:codes node) then)
    :cat (cat-step layout (:parts node) then memo?)
    :alt (alt-step layout (:parts node) then memo?)
    :repeat (repeat-step layout node then memo?)
    :group (group-step layout node then memo?)
    :atomic (atomic-step layout node then)
    :look (test-step ((if (:behind? node) behind-test ahead-test) layout node) (:negated? node) then)
    :backref (backref-step layout node then)
    :boundary (test-step (boundary-test (:unicode? node)) (:negated? node) then)
    :start (test-step (fn [^Run run offset] (k/= offset (.-floor run))) false then)
    :end (test-step (fn [^Run run offset] (k/= offset (k/text-size (.-text run)))) false then)
    :resume (test-step (fn [^Run run offset] (k/= offset (.-resume run))) false then)))

(defn- backtracker
  "A function of a text, its floor, an offset and the end of the last match, which gives the marks of a match or nil."
  [tree opens closes search?]
  (let [last-mark (k/aget closes 0)
        layout (Layout. opens closes (k/+ last-mark 1))
        step (node-step layout tree accept (not (holds? tree :backref)))
        initial (when (and (consumes? tree) (not (leaky? tree))) (set-reader (initials tree code-set/all)))
        by-code-point? (takes-pairs? tree)]
    (fn [text floor from resume]
      (let [registers (k/new-array (.-size ^Layout layout))
            run (Run. text floor resume (k/array) registers)]
        (loop [start from]
          (if-let [end (and (or (nil? initial) (initial text start)) (attempt run step start))]
            (k/aslice (k/aset (k/aset registers 0 start) last-mark end) 0 (k/+ last-mark 1))
            (when (and search? (k/< start (k/text-size text)))
              (recur (if by-code-point? (k/offset-after text start) (k/unit-after text start))))))))))
