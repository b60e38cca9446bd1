;; The vars of the library itself, for a program that reflects on them.
(ns clojure.core)

;; The root of a library macro's var. The compiler does not call macros through their vars.
(defn- library-macro [id]
  (fn [form _env & args]
    (macroexpand-1 (with-meta (cons (symbol id) args) (meta form)))))

;; The build replaces this body with one that registers every public var and class of the library.
(defn- register-library [] nil)

(def ^:private library-registration (register-library))

(defn- ^:reflects-core register-library-once []
  library-registration)
