;; A tuple is an object that never changes, and is read as a raw array is. Janet makes one with a single allocation,
;; and hashes and compares it by its slots, so there = is true for two tuples whose slots are =.
(ns jolt.kernel)

(defprimitive tuple "A tuple of the type, with these values in its slots." [type & slots] {:effects :makes})
(defprimitive tuple-of "A tuple of the type, with the items of a raw array in its slots." [type array])
(defprimitive tuple-with "A tuple with one more slot." [tuple x])
(defprimitive tuple-start "A tuple of the items before end." [tuple start end] {:janet tuple/slice})
(defprimitive freeze "A tuple of the items of a raw array, which is used up." [array])
(defprimitive identical? "Like =, but tells equal tuples apart." [a b] {:returns :boolean :effects :none})

;; An index is a raw table whose keys may be compound: made of scalars, types, raw arrays and other compound keys.
(defprimitive tuples-are-keys? "True when a tuple is its own compound key." [] {:returns :boolean})
(defprimitive ordered-key "The compound key for the items of a tuple." [tuple])
(defprimitive unordered-key "The compound key for a raw array of pairs, in any order. Neither half is nil or NaN." [array])
(defprimitive index-get "table-get, for an index." [index key] {:janet in})
(defprimitive index-put "table-put, for an index." [index key x] {:janet put})
(defprimitive index-with-room "index, or a copy to use in its place, that holds so many keys before it has to grow." [index room])
(defprimitive index-clone "A copy of an index." [index] {:janet table/clone})
