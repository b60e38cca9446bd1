;; Java's enumerations.
(ns clojure.core)

(defclass java.lang.Enum [label position] [Comparable Serializable]
  (name [_] label)
  (ordinal [_] position)
  (getDeclaringClass [this] (k/type-of this))
  (compareTo [this other] (k/- position (.ordinal (same-class this other))))
  (toString [_] label))

(defn- enum-named [constants label]
  (as-string label)
  (or (some (fn [constant] (when (k/= label (.name constant)) constant)) constants)
      (throw (IllegalArgumentException. (k/concat "No enum constant " (class-name (first constants)) "." label)))))

(defmacro ^:private defconstants
  "Defines the constants of a subclass of Enum, and its values and valueOf. Each is NAME or (NAME own-fields…)."
  [class-symbol & constants]
  (let [member (fn [label] (symbol (name class-symbol) (name label)))
        specs (map (fn [constant] (if (symbol? constant) (list constant) constant)) constants)
        members (vec (map (fn [spec] (member (first spec))) specs))]
    `(do ~@(map-indexed (fn [position spec]
                          `(def ~(member (first spec))
                             (k/make ~class-symbol ~(name (first spec)) ~position ~@(rest spec))))
                        specs)
         (defn ~(member "values") [] (into-array ~class-symbol ~members))
         (defn ~(member "valueOf")
           ([label#] (enum-named ~members label#))
           ([type# label#]
            (when-not (k/= type# ~class-symbol) (unavailable "Finding a constant of another enumeration"))
            (enum-named ~members label#))))))

(defclass java.util.EnumSet [] [MapBackedSet])

(defn EnumSet/copyOf [constants] (filled-set EnumSet (TreeMap.) constants))
(defn EnumSet/noneOf [_type] (EnumSet/copyOf []))
(defn EnumSet/of [& constants] (EnumSet/copyOf (vec (mapcat (fn [x] (if (instance? Enum x) [x] (non-null x))) constants))))
