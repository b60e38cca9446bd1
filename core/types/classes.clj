;; How classes relate to each other, and the members that the compiler derives for them.
(ns clojure.core)

(defn- has-ancestor? [type ancestor]
  (let [ancestors (k/type-ancestors type)]
    (loop [index 0]
      (and (k/< index (k/alength ancestors))
           (or (k/= ancestor (k/aget ancestors index)) (recur (k/+ index 1)))))))

(defn- jvm-bases [type]
  (k/table-get type :jolt/jvm-bases))

(defn- subclass? [child parent]
  (or (k/= parent Object)
      (has-ancestor? child parent)
      (let [direct (or (jvm-bases child) (k/array))]
        (loop [index 0]
          (and (k/< index (k/alength direct))
               (or (subclass? (k/aget direct index) parent) (recur (k/+ index 1))))))))

(defn- interface? [type]
  (if-let [direct (jvm-bases type)]
    (or (k/= 0 (k/alength direct)) (interface? (k/aget direct 0)))
    (not (or (has-ancestor? type Object) (primitive-type? type)))))

(defn- add-bases
  "Adds the direct supertypes to the vector found, looking through the classes that only Jolt has."
  [found type]
  (reduce (fn [found super]
            (cond
              (k/= 0 (k/index-of (k/type-name super) "jolt." 0)) (add-bases found super)
              (some #(k/= super %) found) found
              :else (conj found super)))
          found
          (array-seq (or (jvm-bases type) (k/type-supers type)) 0)))

(defn bases
  "The direct superclass and interfaces of a class."
  [c]
  (when (some? c)
    (let [direct (add-bases [] (expect-instance Class c))]
      ;; Every class lists Object, but only the first class listed is its superclass.
      (seq (concat (take 1 (remove interface? direct)) (filter interface? direct))))))

(defn supers
  "The set of all the superclasses and interfaces of a class, or nil."
  [c]
  (when-let [direct (bases c)]
    (reduce (fn [found base] (reduce conj (conj found base) (supers base))) #{} direct)))

(extend-class Class
  (isInterface [c] (interface? c))
  (cast [c x] (cast c x))
  (getTypeName [c] (source-class-name c))
  (getPackageName [c] (subs (.getName c) 0 (max 0 (.lastIndexOf (.getName c) "."))))
  (getSuperclass [c] (first (remove interface? (bases c))))
  (getInterfaces [c] (object-array (filter interface? (bases c)))))

(defn- class-not-found [full-name]
  (throw (ClassNotFoundException. full-name)))

(defn- full-record
  "A record from a raw array of its fields, then its metadata, then a map of its other entries."
  [type args]
  (let [extension (k/apop args)
        metadata (k/apop args)]
    (-> args
        (k/ainsert 0 (when (seq extension) extension))
        (k/ainsert 0 metadata)
        (k/ainsert 0 type))))

(defn- with-converted-fields
  "Converts the primitive fields of a new record or object that its constructor did not make."
  [object]
  (when-let [convert (k/find-method object :convertedCopy:1)]
    (let [copy (k/call convert object)]
      (run! #(k/set-field object % (k/field copy %)) (array-seq (k/type-fields (k/tag object)) 0))))
  object)
