;; What the library's templates ask of the optimiser. None of these exists at run time.
;; See docs/internals/optimizer.md.
(ns jolt.kernel)

(defprimitive as-written "The call that the template stands for. In a :fold, says that there is none." [] {:compile-time true})
(defprimitive tested? "True when only the truth of the call matters. A template must ask this first." [] {:compile-time true})
(defprimitive repeats? "True where the code may run again and again." [] {:compile-time true})
(defprimitive lazy-effects? "True when realising some sequence of the program may have an effect." [] {:compile-time true})

(defprimitive known? "True for a literal or a constant." [x] {:compile-time true})
(defprimitive simple-literal? "True for a literal that equals only what is identical to it." [x] {:compile-time true})
(defprimitive small-long? "True for a literal long that fits in an int." [x] {:compile-time true})
(defprimitive keyword-literal? "True for a literal keyword." [x] {:compile-time true})
(defprimitive known-as? "True when both are surely the same literal, constant or global." [a b] {:compile-time true})
(defprimitive known-atom? "True for what is surely an Atom." [x] {:compile-time true})

(defprimitive known-function? "True for a function that can be called directly." [f] {:compile-time true})
(defprimitive inlinable? "True for a function whose code can be copied." [f] {:compile-time true})
(defprimitive takes? "True for a known function with an arity of just n parameters." [f n] {:compile-time true})
(defprimitive lacks-arity? "True for a function literal that does not take n arguments." [f n] {:compile-time true})
(defprimitive library-transducer? "True for one that is made only of the library's own." [xform] {:compile-time true})
(defprimitive effect-free? "True when a call of f surely changes nothing." [f] {:compile-time true})
(defprimitive mentions? "False when f is a function literal that does not name the global." [f global] {:compile-time true})
(defprimitive spread "Calls f with the items of lists that are known-items?." [f & lists] {:compile-time true})

(defprimitive known-items? "True for nil, and for a vector or rest parameter of a known size." [x] {:compile-time true})
(defprimitive known-seq
  "The seq that a global function makes of a raw array of the items. It is known-items?, and made only if needed."
  [maker & items]
  {:compile-time true})
(defprimitive known-vector? "True for a vector of a known size." [x] {:compile-time true})
(defprimitive known-map? "True for a map or record whose keys are known." [x] {:compile-time true})
(defprimitive unmade? "True for a vector or map that need never be made." [x] {:compile-time true})
(defprimitive unmade-reduced? "True for a value that is reduced, or has a flag that says whether it is." [x] {:compile-time true})
(defprimitive unwrapped "What unreduced gives for such a value." [x] {:compile-time true})
(defprimitive size "How many parts known data has." [x] {:compile-time true})
(defprimitive has-part? "True when x is known data with this literal index or keyword." [x key] {:compile-time true})
(defprimitive part "That part." [x key] {:compile-time true})
(defprimitive with-part "Unmade data with that part replaced." [x key item] {:compile-time true})

(defprimitive sequence? "True for a call whose :fold can stand in for it. Then x must be folded." [x] {:compile-time true})
(defprimitive pipeline? "Like sequence?, but false for one that is ^:cheap." [x] {:compile-time true})
(defprimitive walkable? "True when the seq of x surely has what reducing x would give." [x] {:compile-time true})
(defprimitive known-collection? "True for nil, and for what is surely a vector, map or set." [x] {:compile-time true})
(defprimitive ordinary "x, which is not reduced." [x] {:compile-time true})
(defprimitive or-start "What a fold has so far, which may be its start even if that is reduced." [result start] {:compile-time true})
(defprimitive same-value? "True when one is just another name for the other." [a b] {:compile-time true})
(defprimitive fused "Calls a function that folds a pipeline, as that pipeline's consumer." [f] {:compile-time true})
(defprimitive fold
  "Reduces the items of coll by its :fold, or else by walking it. A reduced result stays wrapped."
  [step acc ahead coll]
  {:compile-time true})
(defprimitive may-stop "The test by which a source's loop ends early." [test] {:compile-time true})
(defprimitive running-ahead "The stages of ahead and this one, which all work a chunk at a time." [ahead] {:compile-time true})
(defprimitive finishes-chunks?
  "Says that the source has chunks. True when the stages of ahead must see the rest of one after a stop."
  [ahead]
  {:compile-time true})
(defprimitive reading-ahead "Says that this stage takes items before they are asked for. Gives nil." [ahead] {:compile-time true})
