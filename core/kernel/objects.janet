(defmacro kernel/tag [x]
  ~(,get ,x 0))

(defmacro kernel/tag-entry [tag ancestor]
  ~(,get ,tag ,ancestor))

(def kernel/host-types @{})

(defn kernel/type? [x]
  (not= nil (get x :jolt/name)))

(defn kernel/type-of [x]
  (def tag (get x 0))
  (if (get tag :jolt/name)
    tag
    (do
      (def kind (type x))
      (def key (if (= kind :number)
                 (if (kernel/narrow? x) :long :double)
                 (if (if (= kind :table) (in x :jolt/name)) :type kind)))
      (if (def known (in kernel/host-types key))
        known
        (do
          (kernel/host-classes)
          (in kernel/host-types key (in kernel/host-types :abstract (in kernel/host-types :other))))))))

(defn kernel/claim-host-values [host-type kind]
  (each name (case kind
               :long [:long :core/s64]
               :char [:symbol]
               :fn [:function :cfunction]
               [kind])
    (put kernel/host-types name host-type))
  host-type)

(defn kernel/instance? [ancestor x]
  (= true (in (kernel/type-of x) ancestor)))

# The two shortcuts that the lowering takes when no host value can be an instance.
(defmacro kernel/is? [exact-type x]
  ~(,= (,get ,x 0) ,exact-type))

(defmacro kernel/extends? [ancestor x]
  ~(,= true (,get (,get ,x 0) ,ancestor)))

# A type that is concealed from Janet's printer keeps its entries in its prototype.
(defmacro kernel/cache [of key value]
  ~(,put (or (,table/getproto ,of) ,of) ,key ,value))

# For an ancestor of Janet's own collections. A type remembers a miss, so that only those get this far twice.
(defn kernel/learn-ancestor [ancestor x]
  (def own-type (kernel/type-of x))
  (or (in own-type ancestor) (in (kernel/cache own-type ancestor false) ancestor)))

(defmacro kernel/covers? [ancestor form]
  (def [x known] [(if (symbol? form) form (gensym)) (gensym)])
  ~(if (,= nil (def ,known (,get (,get ,(if (= x form) x ~(def ,x ,form)) 0) ,ancestor)))
     (if (,< ,x ,(keyword "\xFF")) false (,kernel/learn-ancestor ,ancestor ,x))
     ,known))

# It is emptied when types are concealed.
(def kernel/types @[])

(defn kernel/put-unprinted [table key x]
  (if (= 0 (length kernel/types)) (table/setproto table (or (table/getproto table) @{})))
  (kernel/cache table key x)
  table)

(var kernel/note-type |(array/push kernel/types $))

(defn kernel/new-type [name supers fields first-slot]
  (def slots @{})
  (eachp [index field] fields
    (put slots field (+ first-slot index)))
  (def new-type @{:jolt/name name :jolt/supers supers :jolt/fields fields :jolt/slots slots :jolt/methods @{}})
  (def lineage @[new-type])
  (each super supers
    (array/concat lineage (in super :jolt/ancestors)))
  # A shared ancestor keeps its last place, after every type that refines it.
  (def ancestors @[])
  (while (def ancestor (array/pop lineage))
    (unless (in new-type ancestor)
      (put new-type ancestor true)
      (array/insert ancestors 0 ancestor)))
  (kernel/note-type (put new-type :jolt/ancestors ancestors))
  new-type)

# The linker tells by this name that a program may have types other than the library's declared ones.
(def kernel/make-type kernel/new-type)

# Declares a type of the library that is not under Object. `from` is the slot of its first field.
(defmacro kernel/interface [name supers &named fields from host]
  (var made [kernel/new-type (string name) (array ;supers) (array ;(or fields [])) (or from 1)])
  (each kind (or host [])
    (set made [kernel/claim-host-values made kind]))
  ['def name made])

(defmacro kernel/class [name supers & options]
  ~(kernel/interface ,name [,;supers java.lang.Object] ,;options))

(defn kernel/add-ancestor [ancestor descendant]
  (unless (in descendant ancestor)
    (array/insert (in descendant :jolt/ancestors) 1 ancestor)
    (put descendant ancestor true))
  ancestor)

(defmacro kernel/type-name [of] ~(,in ,of :jolt/name))

(defmacro kernel/type-supers [of] ~(,in ,of :jolt/supers))

(defmacro kernel/type-ancestors [of] ~(,in ,of :jolt/ancestors))

(defmacro kernel/type-fields [of] ~(,in ,of :jolt/fields))

(defmacro kernel/type-slots [of] ~(,in ,of :jolt/slots))

# For each selector, the types that have cached a lookup of it.
(def kernel/method-caches @{})

(defn kernel/add-method [owner selector method]
  (put (in owner :jolt/methods) selector method)
  (when (def caching (in kernel/method-caches selector))
    (each receiver-type caching
      (kernel/cache receiver-type selector nil))
    (array/clear caching)))

(defmacro kernel/method [owner selector & parts]
  [kernel/add-method owner selector ['fn (symbol owner ":" selector) ;parts]])

# Adds the method for [class selector], if the runtime has yet to compile it.
(var kernel/load-method identity)

(defn kernel/inherit-method [receiver-type selector]
  (var method false)
  (each ancestor (in receiver-type :jolt/ancestors)
    (def methods (in ancestor :jolt/methods))
    (unless (in methods selector) (kernel/load-method [(in ancestor :jolt/name) selector]))
    (when (def found (in methods selector))
      (set method found)
      (break)))
  (kernel/cache receiver-type selector method)
  (put kernel/method-caches selector (array/push (or (in kernel/method-caches selector) @[]) receiver-type))
  method)

# A string has no tag to cache its methods on.
(defmacro kernel/string-entry [x key]
  ~(if (kernel/string? ,x) (,get (,in kernel/host-types :string) ,key)))

(defn kernel/find-method [x selector]
  (if (def known (kernel/string-entry x selector)) (break known))
  (def receiver-type (kernel/type-of x))
  (def cached (in receiver-type selector))
  (or (if (= cached nil) (kernel/inherit-method receiver-type selector) cached) nil))

(defmacro kernel/cached-method [x key]
  ~(,get (,get ,x 0) ,key))

# The JVM spells a field's hyphens as underscores, and accepts both.
(defn kernel/field-slot [x field]
  (def slots (in (kernel/type-of x) :jolt/slots))
  (or (in slots field) (in slots (keyword (string/replace-all "_" "-" field)))))

(defn kernel/class-name [x]
  (in (kernel/type-of x) :jolt/name))

(defn kernel/require-slot [x field]
  (or (kernel/field-slot x field)
      (if (= x nil)
        (kernel/fault :null "cannot read the field " field " of nil")
        (kernel/fault :argument (kernel/class-name x) " has no field " field))))

(defn kernel/field [x field]
  (in x (kernel/require-slot x field)))

(defn kernel/set-field [x field value]
  (put x (kernel/require-slot x field) value)
  value)

(defn kernel/selector-parts :rare [selector]
  (def colon (last (string/find-all ":" selector)))
  [(string/slice selector 0 colon) (scan-number (string/slice selector (+ colon 1)))])

(defn kernel/missing-method :rare [x selector]
  (def [name count] (kernel/selector-parts selector))
  (def owner (kernel/class-name x))
  (cond
    (= x nil) (kernel/fault :null "cannot call " (if (= name "invoke") "nil" (string name " on nil")))
    (not= name "invoke") (kernel/fault :cast owner " has no method " selector)
    (def spread (kernel/find-method x :invokeSpread:2)) (fn [f & args] (spread f (array ;args)))
    (find |(= (in $ :jolt/name) "clojure.lang.IFn") (in (kernel/type-of x) :jolt/ancestors))
    (kernel/fault :arity "Wrong number of args (" (- count 1) ") passed to: " owner)
    (kernel/fault :cast owner " cannot be called as a function")))

(defn kernel/require-method [x selector]
  (or (kernel/string-entry x selector) (kernel/find-method x selector) (kernel/missing-method x selector)))

(defn kernel/method-call [selector receiver args find-method]
  (kernel/with-operands
    [receiver]
    (fn [[x]]
      (def method (gensym))
      ~((if (def ,method (,get (,get ,x 0) ,selector)) ,method (,find-method ,x ,selector))
         ,x ,;args))))

# A method call in the library.
(defmacro jolt/send [selector receiver & args]
  (kernel/method-call selector receiver args kernel/require-method))

(def kernel/below-functions @"")

# Functions sort above buffers, and those above all other data.
(defmacro kernel/callable? [x]
  ~(,> ,x ',kernel/below-functions))

# Calls a value that may be a keyword, a collection or some other callable object.
# The var hides a constant from Janet's compile-time arity check.
(defmacro jolt/call [callee & args]
  (def f (gensym))
  ~(do
     (var ,f ,callee)
     ,(kernel/with-operands
        args
        (fn [operands]
          (def [selector method] [(keyword "invoke:" (+ 1 (length args))) (gensym)])
          ~(if (kernel/callable? ,f)
             (,f ,;operands)
             ((if (def ,method (,get (,get ,f 0) ,selector)) ,method (,kernel/require-method ,f ,selector))
               ,f ,;operands))))))
