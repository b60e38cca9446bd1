# UTF-8 sorts as code points do, so a range of characters is a range of byte strings.
(defn kernel/peg-at-least [bytes]
  (if (empty? bytes)
    0
    ~(+ (range ,(string/from-bytes (+ (in bytes 0) 1) 255))
        (* ,(string/slice bytes 0 1) ,(kernel/peg-at-least (string/slice bytes 1))))))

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

(defn kernel/peg-group-count [[op inner]]
  (case op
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
    ~(* ,(if most ~(between ,fewest ,most ,body) ~(at-least ,fewest ,body)) ,then)
    (do
      (var more then)
      (if most
        (repeat (- most fewest) (set more (choice more)))
        (do
          (set more (keyword "loop" (length grammar)))
          (put grammar more (choice more))))
      ~(* (repeat ,fewest ,body) ,more))))

# A PEG never goes back into a choice that succeeded, so each branch carries all that follows it.
(defn kernel/peg-then [grammar [op a b c d] then]
  (case op
    :set ~(* ,(kernel/peg-set a) ,then)
    :cat (reduce |(kernel/peg-then grammar $1 $0) then (reverse a))
    :alt ~(+ ,;(seq [[index branch] :pairs a]
                 (def after (kernel/peg-skip-groups (slice a (+ index 1)) then))
                 (kernel/peg-skip-groups (slice a 0 index) (kernel/peg-then grammar branch after))))
    :repeat (kernel/peg-repeat grammar (if (= :set (in a 0)) (kernel/peg-set (in a 1)) (kernel/peg-then grammar a 0)) b c d then)
    :group ~(* (position) ,(kernel/peg-then grammar a ~(* (position) ,then)))
    :ahead [(if b 'if-not 'if) (kernel/peg-then grammar a 0) then]
    :behind [(if b 'if-not 'if) ~(look -1 ,(kernel/peg-then grammar a 0)) then]
    :start ~(if-not (look -1 0) ,then)
    :end ~(if-not 1 ,then)))

(defn kernel/regex [tree initials limit]
  (def grammar @{})
  (def here ~(* (position) ,(kernel/peg-then grammar tree '(position))))
  (def candidate (if initials (kernel/peg-set initials) '(not (range "\x80\xBF"))))
  (put grammar :search ~(* (to ,candidate) (+ ,here (* 1 :search))))
  (put grammar :main (case limit 0 here 1 :search ~(between 1 ,limit :search)))
  (peg/compile grammar))
