(ns clojure.core)

;; value is nil in an empty one.
(defclass jolt.Maybe [value] []
  (isPresent [_] (some? value))
  (isEmpty [_] (nil? value))
  (orElse [_ other] (if (nil? value) other value))
  (orElseGet [_ supply] (if (nil? value) (supply) value))
  (orElseThrow [this] (.orElseThrow this (fn [] (NoSuchElementException. "No value present"))))
  (orElseThrow [_ make-exception] (if (nil? value) (throw (make-exception)) value))
  (ifPresent [this action] (.ifPresentOrElse this action (fn [] nil)))
  (ifPresentOrElse [_ action otherwise]
    (if (nil? value) (.run otherwise) (action value))
    nil)
  (equals [this other] (and (k/= (k/type-of this) (k/type-of other)) (host-equals? value (.-value ^Maybe other))))
  (hashCode [_] (host-hash-code value))
  (toString [this] (k/concat (.getSimpleName (class this)) (if (nil? value) ".empty" (k/concat "[" (str value) "]")))))

(defn- maybe-stream [type value]
  (coll->stream type (if (nil? value) [] [value])))

(defclass java.util.Optional [] [Maybe]
  (get [this] (.orElseThrow this))
  (filter [this keep?] (if (or (nil? value) (keep? value)) this (Optional/empty)))
  (map [this f] (if (nil? value) this (Optional/ofNullable (f value))))
  (flatMap [this f] (if (nil? value) this (expect-instance Optional (f value))))
  (or [this supply] (if (nil? value) (expect-instance Optional (supply)) this))
  (stream [_] (maybe-stream ObjectPipeline value)))

(defn Optional/empty [] (k/constant (k/make Optional nil)))
(defn Optional/of [x] (k/make Optional (non-null x)))
(defn Optional/ofNullable [x] (if (nil? x) (Optional/empty) (k/make Optional x)))

(defclass java.util.OptionalInt [] [Maybe]
  (getAsInt [this] (.orElseThrow this))
  (stream [_] (maybe-stream IntPipeline value)))

(defn OptionalInt/empty [] (k/make OptionalInt nil))
(defn OptionalInt/of [n] (k/make OptionalInt (int n)))

(defclass java.util.OptionalLong [] [Maybe]
  (getAsLong [this] (.orElseThrow this))
  (stream [_] (maybe-stream LongPipeline value)))

(defn OptionalLong/empty [] (k/make OptionalLong nil))
(defn OptionalLong/of [n] (k/make OptionalLong (long n)))

(defclass java.util.OptionalDouble [] [Maybe]
  (getAsDouble [this] (.orElseThrow this))
  (stream [_] (maybe-stream DoublePipeline value)))

(defn OptionalDouble/empty [] (k/make OptionalDouble nil))
(defn OptionalDouble/of [x] (k/make OptionalDouble (double x)))
