(ns log-report
  "Summarises web servers' access logs, in the common or the combined format, plain or gzipped."
  (:require [cheshire.core :as json]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (java.io File IOException)
           (java.nio.file FileSystems)
           (java.time DateTimeException LocalDate OffsetDateTime ZoneId ZonedDateTime)
           (java.time.format DateTimeFormatter)
           (java.time.temporal ChronoUnit)
           (java.util Locale)
           (java.util.zip GZIPInputStream)))

(def usage
  "usage: log-report [OPTION…] GLOB…

  --zone ZONE    The time zone of hours and dates, such as Europe/Paris (default UTC)
  --since DATE   Leaves out what came before that day, such as 2024-03-31
  --top N        How many paths to list (default 5)
  --json         Prints JSON

Quote a glob such as 'logs/**.log*' to search folders within folders.")

(defn- fail [& words]
  (throw (ex-info (apply str words) {::usage true})))

;; Options

(def option-parsers
  {"--zone" [:zone #(ZoneId/of %)]
   "--since" [:since #(LocalDate/parse %)]
   "--top" [:top #(when (re-matches #"\d+" %) (parse-long %))]})

(defn parse-options [args]
  (loop [options {:zone (ZoneId/of "UTC") :top 5 :globs []}
         [arg & more] args]
    (let [[option parse] (option-parsers arg)]
      (cond
        (nil? arg) options
        option (let [text (or (first more) (fail arg " needs a value"))
                     value (try (parse text) (catch DateTimeException _ nil))]
                 (recur (assoc options option (or value (fail arg " cannot be " text))) (rest more)))
        (#{"--json" "--help"} arg) (recur (assoc options (keyword (subs arg 2)) true) more)
        (str/starts-with? arg "--") (fail "there is no option " arg)
        :else (recur (update options :globs conj arg) more)))))

;; Reading

(defn matching-files
  "The file of that name, or else those that match, under the folders that come before the first wildcard."
  [glob]
  (if (.isFile (io/file glob))
    [(io/file glob)]
    (let [[_ folder pattern] (re-matches #"([^*?\[{]*/)?(.*)" glob)
          root (io/file (or folder "."))
          matcher (.getPathMatcher (FileSystems/getDefault) (str "glob:" pattern))
          matches? (fn [^File file] (and (.isFile file) (.matches matcher (.relativize (.toPath root) (.toPath file)))))]
      (or (seq (sort (filter matches? (if (re-find #"/|\*\*" pattern) (file-seq root) (.listFiles root)))))
          (fail "no file matches " glob)))))

(def line-pattern #"\uFEFF?(\S+) \S+ \S+ \[([^\]]+)\] \"\S+ ([^ ?]+)[^\"]*\" (\d{3}) (\d{1,18}|-)(?: .*)?")
(def time-format (DateTimeFormatter/ofPattern "dd/MMM/yyyy:HH:mm:ss Z" Locale/ENGLISH))

(defn parse-line
  "The request that a line records, or nil."
  [line ^ZoneId zone]
  (when-let [[_ client time path status size] (re-matches line-pattern line)]
    (try
      {:client client
       :time (.atZoneSameInstant (OffsetDateTime/parse time time-format) zone)
       :path path
       :status status
       :bytes (or (parse-long size) 0)}
      (catch DateTimeException _ nil))))

;; Counting

(def no-totals {:requests 0 :bytes 0 :unreadable 0 :clients #{} :statuses {} :paths {} :hours {}})

(defn- count-line [{:keys [zone since]} totals line]
  (let [{:keys [client ^ZonedDateTime time path status bytes] :as request} (parse-line line zone)
        tally (fn [counts key] (update counts key (fnil inc 0)))]
    (cond
      (str/blank? line) totals
      (nil? request) (update totals :unreadable inc)
      (and since (.isBefore (.toLocalDate time) since)) totals
      :else (-> (update totals :requests inc)
                (update :bytes + bytes)
                (update :clients conj client)
                (update :statuses tally status)
                (update :paths tally path)
                ;; With its offset, the hour that comes twice in autumn stays two.
                (update :hours tally (.toOffsetDateTime (.truncatedTo time ChronoUnit/HOURS)))))))

(defn- count-file [options totals ^File file]
  (try
    (with-open [in (io/input-stream file)
                reader (io/reader (if (str/ends-with? (.getName file) ".gz") (GZIPInputStream. in) in))]
      (reduce (partial count-line options) totals (line-seq reader)))
    (catch IOException e (fail "cannot read " file ": " (or (ex-message e) "it ends too soon")))))

(defn report [{:keys [globs top] :as options}]
  (let [files (distinct (mapcat matching-files globs))
        totals (reduce (partial count-file options) no-totals files)]
    (array-map :files (count files)
               :requests (:requests totals)
               :clients (count (:clients totals))
               :bytes (:bytes totals)
               :unreadable (:unreadable totals)
               :statuses (into (sorted-map) (:statuses totals))
               :paths (for [[path n] (take top (sort-by (fn [[path n]] [(- n) path]) (:paths totals)))]
                        {:path path :requests n})
               :hours (for [[hour n] (sort-by key (:hours totals))]
                        {:hour (str hour) :requests n}))))

(defn- print-table [title rows]
  (println (str "\n" title))
  (doseq [[label n] rows]
    (println (format "%8d  %s" n label))))

(defn- print-report [{:keys [files requests clients bytes unreadable statuses paths hours]}]
  (print-table "Totals" [["files" files] ["requests" requests] ["clients" clients] ["bytes" bytes] ["unreadable lines" unreadable]])
  (print-table "Statuses" statuses)
  (print-table "Paths" (map (juxt :path :requests) paths))
  (print-table "Hours" (map (juxt :hour :requests) hours)))

(defn -main [& args]
  (try
    (let [options (parse-options args)]
      (cond
        (:help options) (println usage)
        (empty? (:globs options)) (fail "name some logs\n\n" usage)
        (:json options) (println (json/generate-string (report options) {:pretty true}))
        :else (print-report (report options))))
    (catch clojure.lang.ExceptionInfo e
      (when-not (::usage (ex-data e))
        (throw e))
      (binding [*out* *err*]
        (println "log-report:" (ex-message e)))
      (System/exit 2))))
