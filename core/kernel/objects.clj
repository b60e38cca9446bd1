;; An object is a raw array: slot 0 holds its type, and its fields follow in declared order.
;; A type is also the Class value that programs see, and a raw table for per-type caches.
(ns jolt.kernel)

(defprimitive make "An object of the type, with these values in its slots." [type & slots] {:effects :makes})
(defprimitive tag "An object's type. For any other value, something that is not a type." [x] {:effects :reads})
(defprimitive type-of "The type of any value, nil included." [x] {:effects :reads})
(defprimitive type? "True for a type." [x] {:returns :boolean :effects :none})
(defprimitive instance? "True when the type of x is, or descends from, type." [type x] {:returns :boolean :effects :none})
(defprimitive make-type
  "A type. supers is a raw array of types; fields is a raw array of keywords, which start at first-slot."
  [name supers fields first-slot] {:effects :makes})
(defprimitive add-ancestor
  "Makes a type, but not those that were made from it, descend from one without methods. Returns the ancestor."
  [ancestor descendant])
(defprimitive claim-host-values
  "Makes type the type of the host values of a kind, such as :string, and returns it."
  [type kind])
(defprimitive type-name "The full class name." [type])
(defprimitive type-supers "A raw array of the direct supertypes." [type])
(defprimitive type-ancestors "A raw array of the type and all above it, most specific first." [type])
(defprimitive type-fields "A raw array of the type's own fields, as keywords." [type])
(defprimitive type-slots "A raw table from each of the type's own fields to its slot." [type])

;; A selector is a method's name and argument count, the receiver included: :nth:2.
(defprimitive add-method "Defines a method of the type and its descendants." [type selector f])
(defprimitive find-method
  "The function for a selector on x, or nil. A core method is linked only if its selector is a literal."
  [x selector] {:effects :reads})
(defprimitive cached-method "The entry under key in the table of an object's type. For a host value, nil." [x key] {:effects :reads})
(defprimitive field "The value of a field, by keyword. Throws if x has no such field." [x field] {:effects :reads})
(defprimitive set-field "Assigns to a field, by keyword, and returns the value." [x field value])
