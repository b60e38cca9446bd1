(ns jolt.code-set
  "Sets of code points. A set is a raw array of ascending bounds: each pair is a start and an exclusive end."
  (:refer-clojure :exclude [contains? empty? complement]))

(def ^:private none (k/array))

(def ^:private all (k/array 0 0x110000))

(defn- between [lowest highest]
  (k/array lowest (k/+ highest 1)))

(defn- empty? [codes]
  (k/= 0 (k/alength codes)))

(defn- bounds-up-to
  "How many items of an ascending raw array are at most code."
  [bounds code]
  (loop [low 0
         high (k/alength bounds)]
    (if (k/< low high)
      (let [middle (k/shift-right (k/+ low high) 1)]
        (if (k/<= (k/aget bounds middle) code)
          (recur (k/+ middle 1) high)
          (recur low middle)))
      low)))

(defn- contains? [codes code]
  (k/= 1 (k/bit-and (bounds-up-to codes code) 1)))

(defn- bound-at [codes index]
  (if (k/< index (k/alength codes)) (k/aget codes index) 0x200000))

(defn- combine
  "The code points for which (keep? in-a? in-b?) is true. It must be false outside both."
  [keep? a b]
  (let [result (k/array)]
    (loop [i 0
           j 0
           inside? false]
      (let [from-a (bound-at a i)
            from-b (bound-at b j)
            bound (if (k/< from-a from-b) from-a from-b)]
        (if (k/> bound 0x110000)
          result
          (let [i (if (k/= bound from-a) (k/+ i 1) i)
                j (if (k/= bound from-b) (k/+ j 1) j)
                kept? (keep? (k/= 1 (k/bit-and i 1)) (k/= 1 (k/bit-and j 1)))]
            (when-not (k/= kept? inside?)
              (k/apush result bound))
            (recur i j kept?)))))))

(defn- union [a b]
  (combine (fn [in-a? in-b?] (or in-a? in-b?)) a b))

(defn- intersection [a b]
  (combine (fn [in-a? in-b?] (and in-a? in-b?)) a b))

(defn- difference [a b]
  (combine (fn [in-a? in-b?] (if in-b? false in-a?)) a b))

(defn- complement [codes]
  (difference all codes))

(defn- disjoint? [a b]
  (empty? (intersection a b)))

(defn- of-ranges
  "The set that a string gives as pairs of a lowest and a highest character, in ascending order and not touching."
  [pairs]
  (let [codes (k/array)]
    (loop [index 0]
      (if-let [c (k/char-at pairs index)]
        (do (k/apush codes (k/+ (k/char-code c) (k/bit-and index 1)))
            (recur (k/+ index 1)))
        codes))))
