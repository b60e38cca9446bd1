(ns jolt.kernel)

(defprimitive fn? "True for a host function." [x] {:returns :boolean :effects :none})
(defprimitive callable? "A quicker fn?, which may also pass a host value that call then rejects." [x] {:returns :boolean :effects :none})
(defprimitive call "Calls a host function. Unlike a plain call, it links nothing for other callables." [f & args] {:effects :calls})
(defprimitive apply "Calls a host function with the items of a raw array." [f array] {:janet apply})
(defprimitive required-count
  "For a Clojure function with a rest parameter, how many parameters precede it. Otherwise nil."
  [f])
(defprimitive fn-name "The name that a host function was given, or nil." [f])
(defslots Fault [kind message])
;; The tuple that Janet code throws. The last two are for an error that the compiler sends to a live session.
(defslots JanetFault [marker kind message id exception])
(defprimitive describe-fault
  "For a caught host error, a raw array of its kind and its message.
  The kinds are :arity, :null, :cast, :argument, :stack-overflow, :io, :unavailable and :other."
  [error])
(defprimitive forward
  "A parameter, as the argument of a function that walks it. It may still be in the box that frees its head,
  so the code before must let a box through. That spares the classes which it handles the cost of unboxing."
  [parameter]
  {:janet identity :effects :passes})
(defprimitive opening
  "As a callee: f, for arguments that may be in the boxes that free their heads."
  [f]
  {:janet identity :effects :passes})
(defprimitive apply-opening "Like apply, for arguments that may be in such boxes." [f array])
(defprimitive relay
  "As the callee of a function's last call: f, which takes the function's parameters over."
  [f]
  {:janet identity :effects :passes})
(defprimitive peek "A relayed parameter, which stays in its box. release-heads.ts writes these." [x] {:janet identity :effects :passes})
(defprimitive with-arity "f, for which arity now gives piece. f must refer to piece. n is a literal." [f n piece])
(defprimitive arity
  "What does the same as f when it is given n arguments, and may be quicker. f may be any value."
  [f n] {:effects :passes})
(defprimitive reserve-stack "Overflows the stack now, if the primitives that follow it could." [])
