(ns clojure.core)

(defclass clojure.core.Vec [meta convert items] [APersistentVector IObj]
  (meta [_] meta)
  (withMeta [_ new-meta] (Vec. new-meta convert items))
  (count [_] (count items))
  (itemAt [_ index] (nth items index))
  (withItem [_ index x] (Vec. meta convert (assoc items index (convert x))))
  (cons [_ x] (Vec. meta convert (conj items (convert x))))
  (pop [_] (Vec. meta convert (pop items)))
  (empty [_] (Vec. nil convert []))
  (seq [_] (seq items)))

(defn vector-of
  "A vector that converts its items to a primitive kind: :int, :long, :float, :double, :byte, :short, :char or :boolean."
  {:shows :negatives}
  [kind & items]
  (let [cast (or (get {:int int :long long :float float :double double :byte byte :short short :char char :boolean boolean}
                      kind)
                 (throw (IllegalArgumentException. (str "Unrecognized type " kind))))
        convert (if-let [box (k/table-get item-boxes (name kind))] (fn [x] (box (cast x))) cast)]
    (Vec. nil convert (mapv convert items))))
