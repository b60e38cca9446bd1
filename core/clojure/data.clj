(ns clojure.data
  "Comparing nested data."
  (:require [clojure.set :as set]))

(defprotocol EqualityPartition
  "Sorts values into the kinds that diff can compare part by part."
  (equality-partition [x] "One of :atom, :set, :sequential and :map."))

(defprotocol Diff
  "Compares two values of one equality partition."
  (diff-similar [a b] "What diff returns for a and b."))

(defn- diff-whole [a b]
  (if (= a b) [nil nil a] [a b nil]))

(defn- diff-key
  "The three parts of the diff of a and b under k, each a map of k alone, or nil."
  [a b k]
  (let [in-a? (contains? a k)
        in-b? (contains? b k)
        [only-a only-b shared] (diff (get a k) (get b k))
        shares? (and in-a? in-b? (or (some? shared) (and (nil? (get a k)) (nil? (get b k)))))]
    [(when (and in-a? (or (some? only-a) (not shares?))) {k only-a})
     (when (and in-b? (or (some? only-b) (not shares?))) {k only-b})
     (when shares? {k shared})]))

(defn- diff-keys [a b ks]
  (reduce (fn [parts k] (doall (map merge parts (diff-key a b k)))) [nil nil nil] ks))

(defn- indexes->vector
  "A vector with the values of m at their keys and nil elsewhere, or nil when m is empty."
  [m]
  (when (seq m)
    (mapv m (range (inc (reduce max (keys m)))))))

(defn- diff-in-order [a b]
  (mapv indexes->vector (diff-keys (vec a) (vec b) (range (max (count a) (count b))))))

(defn- diff-sets [a b]
  (let [as-set (fn [s] (if (set? s) s (into #{} s)))
        a (as-set a)
        b (as-set b)]
    (mapv not-empty [(set/difference a b) (set/difference b a) (set/intersection a b)])))

(defn- java-array? [x]
  (.isArray (class x)))

(extend-protocol EqualityPartition
  nil (equality-partition [x] :atom)
  Object (equality-partition [x] (if (java-array? x) :sequential :atom))
  java.util.Set (equality-partition [x] :set)
  java.util.List (equality-partition [x] :sequential)
  java.util.Map (equality-partition [x] :map))

(extend-protocol Diff
  nil (diff-similar [a b] (diff-whole a b))
  Object (diff-similar [a b] (if (java-array? a) (diff-in-order a b) (diff-whole a b)))
  java.util.Set (diff-similar [a b] (diff-sets a b))
  java.util.List (diff-similar [a b] (diff-in-order a b))
  java.util.Map (diff-similar [a b] (diff-keys a b (set/union (keys a) (keys b)))))

(defn diff
  "Compares a and b at every depth, giving what is only in a, what is only in b, and what is in both.
  Maps are compared by key, sequential collections by index and sets by membership."
  [a b]
  (if (and (not= a b) (= (equality-partition a) (equality-partition b)))
    (diff-similar a b)
    (diff-whole a b)))
