;; Finding a class by a name that is known only when the program runs.
(ns clojure.core)

(defn- primitive-classes []
  [Boolean/TYPE Byte/TYPE Character/TYPE Short/TYPE Integer/TYPE Long/TYPE Float/TYPE Double/TYPE])

(defn- primitive-with-code [code]
  (some #(when (k/= code (k/table-get % :jolt/array-code)) %) (primitive-classes)))

(defn- ^:reflects-core class-described
  "The class with this name or array descriptor, or nil."
  [label]
  (cond
    (k/prefix? "[L" label) (some-> (when (k/suffix? ";" label) (class-described (subs label 2 (dec (count label)))))
                                   array-class)
    (k/prefix? "[[" label) (some-> (class-described (subs label 1)) array-class)
    (k/prefix? "[" label) (some-> (primitive-with-code (subs label 1)) array-class)
    :else (or (k/class-named label)
              (some-> (k/table-get protocols-by-interface-name label) protocol-interface))))

(defn Class/forName
  ([label] (or (class-described (as-string label)) (class-not-found label)))
  ([label _initialize? _loader] (Class/forName label)))

(defn RT/classForName [label] (Class/forName label))

(defclass java.lang.reflect.Array [] [])

(defn Array/newInstance [component size] (make-array component size))
(defn Array/getLength [array] (alength array))
(defn Array/get [array index] (aget array index))
(defn Array/set [array index x] (aset array index x) nil)

;; tools.reader builds records with these.
(defclass clojure.lang.Reflector [] [])

(defn Reflector/invokeConstructor [type args]
  (if (or (subclass? type IRecord) (subclass? type IType))
    (jolt.reader/construct-type type (vec args))
    (unavailable (k/concat "Calling the constructor of " (k/type-name type) " by reflection"))))

(defn Reflector/invokeStaticMethod [owner method args]
  (let [type (if (string? owner) (Class/forName owner) owner)]
    (if (and (subclass? type IRecord) (= method "create"))
      (jolt.reader/construct-type type (first args))
      (unavailable (str "Calling " (k/type-name type) "/" method " by reflection")))))
