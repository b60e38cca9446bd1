;; The host's own matcher: a PEG in Janet, a RegExp in the interpreter. A tree is a raw array:
;;   [:set bounds]                     one character; bounds are pairs of a start and an exclusive end
;;   [:cat trees], [:alt trees]        all of them in order, or the first that leads to a match
;;   [:repeat tree fewest most mode]   most may be nil; mode is :greedy, :lazy, or :settled if giving back is futile
;;   [:group tree number]              never inside :repeat, :behind or a negated :ahead; has a number if it is referred to
;;   [:backref number]                 the text of a group that has surely matched
;;   [:ahead tree negated?]
;;   [:behind tree negated?]           tree is a :set of ASCII characters
;;   [:start], [:end]
(ns jolt.kernel)

(defprimitive regex
  "Compiles a tree. initials is bounds that hold the first character of every match, or nil.
  A scan finds up to limit matches; with 0 it matches only where it starts. Above 1, no match may be empty."
  [tree initials limit])
(defprimitive regex-scan
  "A raw array of offsets, or nil for no match. Each match gives its start, both ends of each group in the
  order of their parentheses (nil if the group took no part), and its end."
  [regex s from])
