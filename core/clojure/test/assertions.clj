(ns clojure.test
  (:require [clojure.template :as template]))

(defn get-possibly-unbound-var
  "The value of a var, which may be unbound."
  [v]
  (var-get v))

(defn function?
  "True for a function, or a symbol that names one and is not a macro."
  [x]
  (if (symbol? x)
    (when-let [v (resolve x)]
      (and (var? v)
           (not (:macro (meta v)))
           ;; A defn is known by its metadata, which spares computing the value while compiling.
           (or (some? (:arglists (meta v))) (fn? (get-possibly-unbound-var v)))))
    (fn? x)))

;; Each of these is given do-report by the code that it checks, so that with-redefs of that var is seen.
(defn- report-outcome
  "Reports a pass if result is truthy and a failure if not, and returns result."
  [reporter result message expected actual]
  (reporter {:type (if result :pass :fail) :message message :expected expected :actual actual})
  result)

(defn- report-call [reporter result message form args]
  (let [call (cons (first form) args)]
    (report-outcome reporter result message form (if result call (list 'not call)))))

(defn- report-error [reporter message expected exception]
  (reporter {:type :error :message message :expected expected :actual exception}))

(defn assert-predicate
  "The code that checks a function call, and reports the values of its arguments."
  [msg form]
  `(let [args# (list ~@(rest form))]
     (report-call do-report (apply ~(first form) args#) ~msg '~form args#)))

(defn assert-any
  "The code that checks that any form is truthy."
  [msg form]
  `(let [value# ~form]
     (report-outcome do-report value# ~msg '~form value#)))

(defmulti assert-expr
  "Gives the code for (is form msg), by the first item of form. Add methods for new kinds of assertion."
  (fn [_msg form]
    (cond
      (nil? form) :always-fail
      (seq? form) (first form)
      :else :default)))

(defmethod assert-expr :always-fail [msg _]
  `(do-report {:type :fail :message ~msg}))

(defmethod assert-expr :default [msg form]
  (if (and (sequential? form) (function? (first form)))
    (assert-predicate msg form)
    (assert-any msg form)))

(defmethod assert-expr 'instance? [msg form]
  `(let [class# ~(nth form 1)
         value# ~(nth form 2)]
     (report-outcome do-report (instance? class# value#) ~msg '~form (class value#))))

(defn- assert-throws [msg form body accepts]
  (let [exception (gensym "exception")]
    `(try
       ~@body
       (report-outcome do-report nil ~msg '~form nil)
       (catch ~(second form) ~exception
         (report-outcome do-report ~(accepts exception) ~msg '~form ~exception)
         ~exception))))

(defmethod assert-expr 'thrown? [msg form]
  (assert-throws msg form (nthnext form 2) (constantly true)))

(defmethod assert-expr 'thrown-with-msg? [msg form]
  (assert-throws msg form (nthnext form 3) (fn [exception] `(re-find ~(nth form 2) (ex-message ~exception)))))

(defmacro try-expr
  "Checks form as is does, reporting an unexpected exception as an error."
  [msg form]
  `(try
     ~(assert-expr msg form)
     (catch java.lang.Throwable exception#
       (report-error do-report ~msg '~form exception#))))

(defn- file-name [path]
  (when path
    (subs path (inc (.lastIndexOf path "/")))))

(defn- call-at [file line f]
  (binding [*location* (if line {:file file :line line} *location*)]
    (f)))

(defn- located [source form]
  (if-let [line (:line (meta source))]
    `(call-at ~(file-name *file*) ~line (fn [] ~form))
    form))

(defmacro is
  "Reports whether form is truthy, with an optional message, and gives its value.
  (is (thrown? Class body…)) and (is (thrown-with-msg? Class regex body…)) expect an exception."
  ([form] (located &form `(try-expr nil ~form)))
  ([form msg] (located &form `(try-expr ~msg ~form))))

(defmacro are
  "Checks expr with is for each group of args, which replace the symbols of argv."
  [argv expr & args]
  (when-not (if (seq argv)
              (and args (zero? (mod (count args) (count argv))))
              (nil? args))
    (throw (IllegalArgumentException. "are needs one or more whole groups of values for its names")))
  (when args
    (located &form `(template/do-template ~argv (is ~expr) ~@args))))

(defmacro testing
  "Evaluates body with a description added to the reports of its failures."
  [description & body]
  `(binding [*testing-contexts* (conj *testing-contexts* ~description)]
     ~@body))
