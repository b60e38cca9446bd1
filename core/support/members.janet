# A method call in a program. Unlike the library's, it may mean a field, or something that only the JVM has.

# For a selector, the names of the classes that answer to it on the JVM and may not here.
(def jolt/jvm-owners @{})

(defn jolt/respelled-method [x selector from to]
  (kernel/find-method x (keyword (string/replace-all from to selector))))

(defn jolt/other-member :rare [x selector]
  (def [name count] (kernel/selector-parts selector))
  (cond
    (or (= x nil) (= name "invoke")) (kernel/missing-method x selector)
    (def respelled (or (jolt/respelled-method x selector "_" "-") (jolt/respelled-method x selector "-" "_")))
    respelled
    (and (= count 1) (kernel/field-slot x (keyword name))) |(kernel/field $ (keyword name))
    (rt/throw-missing-member x name (- count 1) (in jolt/jvm-owners selector))))

(defn jolt/reflected-method [x selector]
  (or (kernel/string-entry x selector) (kernel/find-method x selector) (jolt/other-member x selector)))

(defmacro jolt/method [selector receiver & args]
  (kernel/method-call selector receiver args jolt/reflected-method))
