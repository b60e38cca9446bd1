(ns clojure.core)

(defn ^:inline ^{:returns :boolean} coll?
  "True for a persistent collection."
  [x]
  (instance? IPersistentCollection x))

(defn ^:inline ^{:returns :boolean} list?
  "True for a list or a queue."
  [x]
  (instance? IPersistentList x))

(defn ^:inline ^{:returns :boolean} vector?
  "True for a vector."
  [x]
  (instance? IPersistentVector x))

(defn ^:inline ^{:returns :boolean} map?
  "True for a map, records included."
  [x]
  (instance? IPersistentMap x))

(defn ^:inline ^{:returns :boolean} set?
  "True for a set."
  [x]
  (instance? IPersistentSet x))

(defn ^:inline ^{:returns :boolean} record?
  "True for a record."
  [x]
  (instance? IRecord x))

(defn ^:inline ^{:returns :boolean} map-entry?
  "True for an entry of a map."
  [x]
  (instance? Map$Entry x))

(defn ^:inline ^{:returns :boolean} sequential?
  "True for a collection whose items have an order that = respects."
  [x]
  (instance? Sequential x))

(defn ^:inline ^{:returns :boolean} associative?
  "True for a collection that assoc works on."
  [x]
  (instance? Associative x))

(defn ^:inline ^{:returns :boolean} counted?
  "True for a collection that knows its size without walking."
  [x]
  (instance? Counted x))

(defn ^:inline ^{:returns :boolean} indexed?
  "True for a collection that nth reads without walking."
  [x]
  (instance? Indexed x))

(defn ^:inline ^{:returns :boolean} reversible?
  "True for a collection that rseq works on."
  [x]
  (instance? Reversible x))

(defn ^:inline ^{:returns :boolean} sorted?
  "True for a sorted map or set."
  [x]
  (instance? Sorted x))
