# UTF-8 sorts as code points do, so a range of characters is a range of byte strings.
(defn kernel/peg-at-least [bytes]
  (if (empty? bytes)
    0
    ~(+ (range ,(string/from-bytes (+ (in bytes 0) 1) 255))
        (* ,(string/slice bytes 0 1) ,(kernel/peg-at-least (string/slice bytes 1))))))

(defn kernel/peg-then-rule [rule then]
  (if (= '* (get then 0)) ['* rule ;(slice then 1)] ['* rule then]))

(defn kernel/peg-set [bounds]
  (def ascii @"")
  (def wide @[])
  (each [start end] (partition 2 bounds)
    (for code start (min end 128)
      (buffer/push-byte ascii code))
    (when (> end 128)
      (array/push wide ~(if ,(kernel/peg-at-least (kernel/encode-code (max start 128)))
                          (if-not ,(kernel/peg-at-least (kernel/encode-code end))
                            (* 1 (any (range "\x80\xBF"))))))))
  (if (empty? wide)
    ~(set ,(string ascii))
    ~(+ (set ,(string ascii)) (if (range "\xC0\xFF") (+ ,;wide)))))

(defn kernel/takes-all-wide? [bounds]
  (and (= (last bounds) 0x110000) (<= (in bounds (- (length bounds) 2)) 128)))

# As many characters of a set as there are, at least none or one. Going by bytes is quicker, where it is the same.
(defn kernel/peg-run [bounds fewest]
  (def one (kernel/peg-set bounds))
  (def ascii (if (= 'set (in one 0)) one (in one 1)))
  ~(at-least ,fewest ,(cond
                        (= one ascii) one
                        (kernel/takes-all-wide? bounds) ~(set ,(string (in ascii 1) (string/from-bytes ;(range 128 256))))
                        ~(+ (some ,ascii) ,(in one 2)))))

(defn kernel/peg-group-count [[op inner]]
  (case op
    :ahead (kernel/peg-group-count inner)
    :group (+ 1 (kernel/peg-group-count inner))
    :cat (sum (map kernel/peg-group-count inner))
    :alt (sum (map kernel/peg-group-count inner))
    0))

(defn kernel/peg-skip-groups [trees then]
  (def groups (kernel/peg-group-count [:cat trees]))
  (if (= groups 0)
    then
    ~(* ,;(array/new-filled (* 2 groups) '(constant nil)) ,then)))

(defn kernel/peg-repeat [grammar body fewest most mode then]
  (defn choice [again]
    (if (= mode :lazy) ~(+ ,then (* ,body ,again)) ~(+ (* ,body ,again) ,then)))
  (if (= mode :settled)
    (kernel/peg-then-rule (if most ~(between ,fewest ,most ,body) ~(at-least ,fewest ,body)) then)
    (do
      (var more then)
      (if most
        (repeat (- most fewest) (set more (choice more)))
        (do
          (set more (keyword "loop" (length grammar)))
          (put grammar more (choice more))))
      ~(* (repeat ,fewest ,body) ,more))))

# Captures the offset at which a group ends, and tags the group's text for backmatch. The power of 1 discards the text,
# as only-tags would from Janet 1.37 on.
(defn kernel/peg-group-end [number]
  (def text ~(/ (* (argument 0) (backref ,(keyword "start" number)) (position)) ,string/slice ,(keyword "text" number)))
  ~(/ (* (position) (/ ,text 1)) ,math/pow))

# A PEG never goes back into a choice that succeeded, so each branch carries all that follows it.
(defn kernel/peg-then [grammar [op a b c d] then]
  (case op
    :set (kernel/peg-then-rule (kernel/peg-set a) then)
    :cat (reduce |(kernel/peg-then grammar $1 $0) then (reverse a))
    :alt ~(+ ,;(seq [[index branch] :pairs a]
                 (def after (kernel/peg-skip-groups (slice a (+ index 1)) then))
                 (kernel/peg-skip-groups (slice a 0 index) (kernel/peg-then grammar branch after))))
    :repeat (cond
              (not= :set (in a 0)) (kernel/peg-repeat grammar (kernel/peg-then grammar a 0) b c d then)
              (and (= d :settled) (<= b 1) (= c nil)) (kernel/peg-then-rule (kernel/peg-run (in a 1) b) then)
              (kernel/peg-repeat grammar (kernel/peg-set (in a 1)) b c d then))
    :group (kernel/peg-then-rule
             (if b ~(position ,(keyword "start" b)) '(position))
             (kernel/peg-then grammar a (kernel/peg-then-rule (if b (kernel/peg-group-end b) '(position)) then)))
    :backref (kernel/peg-then-rule ~(backmatch ,(keyword "text" a)) then)
    :ahead [(if b 'if-not 'if) (kernel/peg-then grammar a 0) then]
    :behind [(if b 'if-not 'if) ~(look -1 ,(kernel/peg-then grammar a 0)) then]
    :start ~(if-not (look -1 0) ,then)
    :end ~(if-not 1 ,then)))

# The set of the unbounded repetition that a tree starts with, or nil.
(defn kernel/leading-run [[op a b most]]
  (case op
    :cat (if (def head (get a 0)) (kernel/leading-run head))
    :group (unless b (kernel/leading-run a))
    :repeat (if (and (= :set (in a 0)) (= most nil)) (in a 1))))

(defn kernel/regex [tree initials limit]
  (def grammar @{})
  (def here (kernel/peg-then-rule '(position) (kernel/peg-then grammar tree '(position))))
  (def candidate (if initials (kernel/peg-set initials) '(not (range "\x80\xBF"))))
  # What fails at the start of a leading run fails all along it.
  (def onward (if (def run (kernel/leading-run tree)) ~(+ ,(kernel/peg-run run 1) 1) 1))
  (put grammar :search ~(* (to ,candidate) (+ ,here (* ,onward :search))))
  (put grammar :main (case limit 0 here 1 :search ~(between 1 ,limit :search)))
  (peg/compile grammar))

(defmacro kernel/regex-scan [regex form from]
  (kernel/with-operands [form] (fn [[s]] ~(,peg/match ,regex ,s ,from ,s))))
