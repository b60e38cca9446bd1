;; Loading namespaces and referring to their vars.
(ns clojure.core)

(defn- option-map [options context]
  (loop [m {} remaining (seq options)]
    (cond
      (nil? remaining) m
      (and (keyword? (first remaining)) (next remaining))
      (recur (assoc m (first remaining) (first (next remaining))) (next (next remaining)))
      :else (throw (IllegalArgumentException.
                    (str "Expected a keyword and its value in " context ", but found " (pr-str (first remaining))))))))

(defn- symbol-texts [symbols option]
  (when-not (or (nil? symbols) (sequential? symbols) (set? symbols))
    (throw (Exception. (str "The value of " option " must be a collection of symbols"))))
  (map symbol-text symbols))

(defn- check-referable
  "Unless it reflects, a compiled program holds only some vars, and its names were checked when it was compiled."
  [source label reflects?]
  (when (and (or reflects? (k/knows-every-var?)) (not (referable? source label)))
    (throw (IllegalAccessError.
            (if (interned? source label)
              (k/concat label " is not public in " source)
              (k/concat label " does not exist in " source))))))

(defn- referable?
  "The compiler knows which vars are private without running the code of their metadata."
  [source label]
  (and (public? source label)
       (or (k/knows-every-var?) (if-let [v (k/var-named (var-id source label))] (.isPublic v) true))))

(defn- refer-vars [source options reflects?]
  (let [home (current-label)
        wanted (or (:refer options) (:only options))
        excluded (set (symbol-texts (:exclude options) :exclude))]
    (loop [labels (seq (if (or (nil? wanted) (k/= wanted :all))
                         (filter #(referable? source %) (public-labels source))
                         (symbol-texts wanted :refer)))]
      (when-let [label (first labels)]
        (when-not (contains? excluded label)
          (check-referable source label reflects?)
          (let [local (if-let [renamed (get (:rename options) (symbol nil label))] (symbol-text renamed) label)]
            (when-not (interned? home local)
              (k/ns-put home :mappings local (var-id source label)))))
        (recur (next labels))))))

(defn ^:compile-time ^:reflects-core refer
  "Lets the current namespace use the public vars of another by their plain names.
  The filters are :only and :exclude, each with symbols, and :rename with a map of symbols."
  {:names :changes, :replayable true}
  [ns-sym & filters]
  (refer-vars (existing-label ns-sym) (option-map filters "refer") true))

(defn ^:compile-time ^:replayable refer-clojure
  "Chooses which vars of clojure.core the current namespace sees. Takes the filters of refer."
  [& filters]
  (let [home (current-label)
        options (option-map filters "refer-clojure")
        only (:only options)
        renamed (keys (:rename options))]
    (loop [hidden (seq (concat (when only (public-labels "clojure.core"))
                               (symbol-texts (:exclude options) :exclude)
                               (symbol-texts renamed :rename)))]
      (when-let [label (first hidden)]
        (when-not (k/ns-get home :mappings label)
          (k/ns-put home :mappings label ""))
        (recur (next hidden))))
    (when (or only renamed)
      (refer-vars "clojure.core" (assoc options :only (or only renamed)) false))))

(defn- namespace-path [label]
  (.replace (namespace-munge label) "." "/"))

;; Whether the compiler itself is making the call, as for an ns form. No catch clause is around such a one.
(def ^:private in-directive (k/array false))

(defn- with-directive-flag [flag f]
  (let [outer (k/aget in-directive 0)]
    (k/aset in-directive 0 flag)
    (try (f) (finally (k/aset in-directive 0 outer)))))

(defn- as-directive [f]
  (with-directive-flag true f))

(defn- loading-source [load]
  (if (k/aget in-directive 0)
    (with-directive-flag false (fn [] (with-compiler load)))
    (try
      (with-compiler load)
      (catch Throwable e (throw (load-failure e))))))

(defn- namespace-not-found [label]
  (throw (FileNotFoundException.
          (k/concat "Could not find namespace " label ": no " (namespace-path label)
                    ".clj or .cljc is on the search path"))))

(defn- load-library [label reload?]
  (when-not (loading-source (fn [] (k/load-namespace label reload?)))
    (namespace-not-found label)))

(defn- require-library [lib options flags]
  (let [label (symbol-text lib)
        refer? (or (:use flags) (:refer options))]
    (if (and (:as-alias options) (not (:as options)) (not refer?))
      (ensure-namespace label)
      (load-library label (if (:reload-all flags) "all" (boolean (:reload flags)))))
    (when-let [short-name (:as options)]
      (alias short-name lib))
    (when-let [short-name (:as-alias options)]
      (alias short-name lib))
    (when refer?
      (refer-vars label options (not (k/prefix? "clojure." label))))))

(defn- require-janet-module [spec options]
  (when (k/= (:refer options) :all)
    (throw (IllegalArgumentException. (str "List the names to refer to: those of " spec " are known only to Janet"))))
  (let [label (with-compiler (fn [] (k/load-janet-module spec)))]
    (when-let [short-name (:as options)]
      (alias short-name (symbol nil label)))
    (run! (fn [referred]
            (let [local (symbol-text (get (:rename options) referred referred))]
              (k/ns-put (current-label) :mappings local (var-id label (symbol-text referred)))))
          (:refer options))))

(defn- require-spec
  "Requires a lib, a lib with options, or a prefix followed by such specs."
  [prefix spec flags]
  (let [parts (if (sequential? spec) spec (list spec))
        head (first parts)
        more (next parts)]
    (when-not (symbol? head)
      (throw (IllegalArgumentException. (str "Expected the name of a namespace, but found " (pr-str head)))))
    (when (and prefix (k/index-of (symbol-text head) "." 0))
      (throw (Exception. (str "The name " head " must not contain a period, as it follows the prefix " prefix))))
    (let [lib (if prefix (symbol nil (k/concat (symbol-text prefix) "." (symbol-text head))) head)]
      (if (or (nil? more) (keyword? (first more)))
        (require-library lib (option-map more (symbol-text lib)) flags)
        (run! (fn [inner] (require-spec lib inner flags)) more)))))

(defn- require-specs [args flags]
  (let [flags (reduce (fn [m arg]
                        (cond
                          (not (keyword? arg)) m
                          (contains? #{:reload :reload-all :verbose} arg) (assoc m arg true)
                          :else (throw (Exception. (str "Unsupported option(s) supplied: " arg)))))
                      flags
                      args)
        specs (remove keyword? args)]
    (when-not (seq specs)
      (throw (Exception. "Nothing specified to load")))
    (run! (fn [spec]
            (if (and (vector? spec) (string? (first spec)))
              (require-janet-module (first spec) (option-map (next spec) (first spec)))
              (require-spec nil spec flags)))
          specs)))

(defn ^:compile-time require
  "Loads namespaces that are not loaded yet. Each argument is a name, a vector of a name and options
  (:as, :as-alias, :refer, :rename), a prefix followed by such specs, or the flag :reload or :reload-all.
  A string in place of the name in a vector is a Janet module."
  {:compiler :requires, :replayable true}
  [& args]
  (require-specs args {}))

(defn ^:compile-time use
  "Like require, and also refers to each namespace. The filters of refer may be given as options."
  {:compiler :requires, :replayable true}
  [& args]
  (require-specs args {:use true}))

(defn ^:compile-time load
  "Loads source files from the search path. A path has no extension, and is relative to the
  current namespace's folder unless it starts with a slash."
  {:compiler :evaluates}
  [& paths]
  (run! (fn [path]
          (let [own (namespace-path (current-label))
                resource (if (.startsWith path "/")
                           (subs path 1)
                           (str (subs own 0 (inc (.lastIndexOf own "/"))) path))]
            (loading-source (fn [] (k/load-resource resource)))))
        paths))
