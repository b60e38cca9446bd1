(ns clojure.core)

(defn ^{:returns :boolean} any? "True for anything." [x] true)

(defn ^{:returns :boolean} boolean? "True for true and false." [x] (or (true? x) (false? x)))

(defn ^{:returns :boolean} seqable?
  "True when seq accepts x."
  [x]
  (or (nil? x)
      (instance? Seqable x)
      (instance? Iterable x)
      (instance? CharSequence x)
      (some? (k/find-method x :seq:1))))

(defn ^{:returns :boolean} ident? "True for a keyword or symbol." [x] (or (keyword? x) (symbol? x)))

(defn ^{:returns :boolean} simple-ident?
  "True for a keyword or symbol without a namespace."
  [x]
  (and (ident? x) (nil? (namespace x))))

(defn ^{:returns :boolean} qualified-ident?
  "True for a keyword or symbol with a namespace."
  [x]
  (and (ident? x) (some? (namespace x))))

(defn ^{:returns :boolean} simple-keyword?
  "True for a keyword without a namespace."
  [x]
  (and (keyword? x) (nil? (namespace x))))

(defn ^{:returns :boolean} qualified-keyword?
  "True for a keyword with a namespace."
  [x]
  (and (keyword? x) (some? (namespace x))))

(defn ^{:returns :boolean} simple-symbol?
  "True for a symbol without a namespace."
  [x]
  (and (symbol? x) (nil? (namespace x))))

(defn ^{:returns :boolean} qualified-symbol?
  "True for a symbol with a namespace."
  [x]
  (and (symbol? x) (some? (namespace x))))
