;; The one security provider, which lists the digests that Jolt computes.
(ns jolt.digest)

(def ^:private digest-names ["MD5" "SHA-1" "SHA-224" "SHA-256" "SHA-384" "SHA-512" "SHA-512/224" "SHA-512/256"])

(defclass java.security.Provider [] [Properties]
  (getName [_] "Jolt")
  (toString [_] "Jolt"))

(def ^:private provider
  (let [entries (k/apush (clojure.core/new-hash-table Provider nil nil) nil)]
    (doseq [name digest-names] (.put entries (k/concat "MessageDigest." name) "java.security.MessageDigest"))
    entries))

(defclass java.security.Security [] [])

(defn Security/getProviders [] (into-array Provider [provider]))

(defn Security/getAlgorithms [service]
  (if (.equalsIgnoreCase "MessageDigest" service)
    (Collections/unmodifiableSet (HashSet. digest-names))
    (clojure.core/unavailable (str "The list of the algorithms of " service))))
