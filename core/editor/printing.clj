;; How values are printed for an editor.
(ns clojure.core)

(defclass jolt.QuotaReached [] [Error])

(defclass jolt.QuotaWriter [buffer room] [Writer]
  (write [_ x]
    (let [text (written-text x)]
      (k/buffer-push buffer text)
      (set! room (k/- room (count text)))
      (when (k/< room 0)
        (throw (QuotaReached.))))))

(defn- text-within
  "What (print writer) writes, up to the write that takes it past the quota."
  [quota print]
  (let [buffer (k/buffer)]
    (try
      (print (QuotaWriter. buffer quota))
      (catch QuotaReached _ nil))
    (k/buffer-text buffer)))

(defn- use-printer [options-text quota print]
  (let [options (clojure.edn/read-string options-text)]
    (k/aset result-printer 0
            (fn [value]
              (binding [*print-length* (or *print-length* (:length options) (:print-length options))
                        *print-level* (or *print-level* (:level options) (:print-level options))]
                (text-within (parse-long quota) (fn [writer] (print value writer options))))))
    nil))

(defn- use-pr-printer [_ options quota]
  (use-printer options quota (fn [value writer _] (pr-on value writer))))

(defn- use-pprint-printer
  "A layout is written only once it is whole, so pr first shows that the value ends."
  [_ options quota]
  (use-printer options quota
               (fn [value writer {:keys [right-margin width]}]
                 (let [plain (text-within (parse-long quota) (fn [probe] (pr-on value probe)))]
                   (if (< (parse-long quota) (count plain))
                     (.write writer plain)
                     (clojure.pprint/write value :stream writer :pretty true
                                           :right-margin (or right-margin width 72)))))))

(defn- use-named-printer
  "As in nREPL, a name that means nothing leaves the printing to pr."
  [printer options quota]
  (if-let [print (resolve (symbol printer))]
    (use-printer options quota print)
    (use-pr-printer printer options quota)))

(defn- editor-data
  "Plain data as raw arrays that start with \"map\" or \"list\". Names become strings."
  [x]
  (cond
    (map? x) (to-raw-array (cons "map" (map editor-data (apply concat x))))
    (coll? x) (to-raw-array (cons "list" (map editor-data x)))
    (keyword? x) (name x)
    (integer? x) (long x)
    (some? x) (str x)))
