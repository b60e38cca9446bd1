;; Unchecked operations on the host's own values. The caller proves the argument types.
(ns jolt.kernel)

(defprimitive = "Identity; strings and host numbers compare by value." [a b] {:janet = :returns :boolean})
(defprimitive not "True for nil and false." [x] {:janet not :returns :boolean})
(defprimitive number? "True for a host number: a narrow long or an unboxed double." [x] {:returns :boolean})
(defprimitive narrow? "True for a host number that is a long: whole, and below 2^53 in magnitude." [x] {:returns :boolean})
(defprimitive string? "True for a string." [x] {:janet string? :returns :boolean})
(defprimitive keyword? "True for a keyword." [x] {:janet keyword? :returns :boolean})
(defprimitive char? "True for a character." [x] {:janet symbol? :returns :boolean})

;; Floating-point arithmetic on host numbers.
(defprimitive + "Sum." [a b] {:janet +})
(defprimitive - "Difference." [a b] {:janet -})
(defprimitive * "Product." [a b] {:janet *})
(defprimitive / "Quotient." [a b] {:janet /})
(defprimitive div "The floor of a / b." [a b] {:janet div})
(defprimitive mod "a - b * floor(a / b). Exact for integers when a >= 0, or |a| + |b| < 2^53." [a b] {:janet mod})
(defprimitive rem "The exact remainder, with the sign of a." [a b] {:janet %})
(defprimitive < "Less." [a b] {:janet < :returns :boolean})
(defprimitive <= "Less or equal." [a b] {:janet <= :returns :boolean})
(defprimitive > "Greater." [a b] {:janet > :returns :boolean})
(defprimitive >= "Greater or equal." [a b] {:janet >= :returns :boolean})

;; Arguments and results are signed 32-bit integers.
(defprimitive bit-and "Bitwise and." [a b] {:janet band})
(defprimitive bit-or "Bitwise or." [a b] {:janet bor})
(defprimitive bit-xor "Bitwise exclusive or." [a b] {:janet bxor})
(defprimitive shift-left "Shifts left by 0 to 31 bits, wrapping." [a bits] {:janet blshift})
(defprimitive shift-right "Shifts right by 0 to 31 bits, keeping the sign." [a bits] {:janet brshift})

;; Raw arrays and tables are storage. Programs never see one.
(defprimitive array "A raw array of the arguments." [& items])
(defprimitive new-array "A raw array of n nils." [n] {:janet array/new-filled})
(defprimitive aget "The item at an index that is in range." [array index] {:janet in})
(defprimitive aset "Stores at an index that is in range, and returns the array." [array index x] {:janet put})
(defprimitive alength "The number of items." [array] {:janet length :returns :index})
(defprimitive aclone "A copy of a raw array or of an object." [array] {:janet array/slice})
(defprimitive aslice "A copy of the items from start up to end." [array start end] {:janet array/slice})
(defprimitive apush "Appends, and returns the array." [array x] {:janet array/push})
(defprimitive apop "Removes and returns the last item; nil when there is none." [array] {:janet array/pop})
(defprimitive ainsert "Inserts before an index, and returns the array." [array index x] {:janet array/insert})
(defprimitive aremove "Removes the item at an index, and returns the array." [array index] {:janet array/remove})

(defprimitive table "An empty raw table. Keys compare as by =, and are neither nil nor NaN." [] {:janet table})
(defprimitive weak-table "A raw table that does not keep its keys, objects or functions, alive." [])
(defprimitive table-get "The value under key, or nil." [table key] {:janet in})
(defprimitive table-put "Stores a value, or removes the key for nil. Returns the table." [table key x] {:janet put})
(defprimitive table-keys "A raw array of the keys, in no particular order." [table] {:janet keys})
