;; Octets are growable storage for bytes from 0 to 255. Programs never see them. Indexes must be in range.
(ns jolt.kernel)

(defprimitive new-octets "So many zeros." [n] {:janet buffer/new-filled})
(defprimitive random-octets "So many octets that are fit for secrets." [n] {:janet os/cryptorand})
(defprimitive octet-count "The number of octets." [octets] {:janet length :returns :index})
(defprimitive octet-at "The octet at any key: nil unless that is an index in range. nil has none." [octets key] {:janet get})
(defprimitive set-octet "Stores the low bits of a 32-bit integer, and returns the octets." [octets index n] {:janet put})
(defprimitive push-octet "Appends the low bits of a 32-bit integer, and returns the octets." [octets n] {:janet buffer/push-byte})
(defprimitive octet-slice "A copy of those from start up to end." [octets start end] {:janet buffer/slice})
(defprimitive copy-octets
  "Writes those of source from start up to end into target, from an index up to its count. Returns target, which grows."
  [target source index start end]
  {:janet buffer/blit})
(defprimitive clear-octets "Empties the octets, and returns them." [octets] {:janet buffer/clear})

(defprimitive text->utf-8 "The octets of a string, with a question mark for each surrogate that has no partner." [s])
(defprimitive utf-8->text "The string that the octets encode, or nil if they are malformed." [octets])
