;; Reading the system's zone files, whose format is that of RFC 8536.
(ns jolt.time)

(defn- rule-seconds
  "The seconds of [+-]h[:m[:s]]."
  [text]
  (let [parts (k/split-text ":" (text-from text (sign-size text)))
        part (fn [index] (or (scan-long (or (k/at parts index) "") 10) 0))]
    (* (if (k/prefix? "-" text) -1 1) (+ (* 3600 (part 0)) (* 60 (part 1)) (part 2)))))

(defn- rule-moment
  "The function from a year to the local second that text such as M3.2.0/2 names."
  [text]
  (let [halves (k/split-text "/" text)
        date (k/aget halves 0)
        seconds (rule-seconds (or (k/at halves 1) "2"))
        numbers (k/split-text "." (if (digit-at date 0 10) date (text-from date 1)))
        [n week day] (mapv (fn [index] (scan-long (or (k/at numbers index) "") 10)) [0 1 2])]
    (fn [year]
      (+ seconds
         (* day-seconds
            (cond
              week (let [from (if (k/= week 5)
                                (k/- (iso-day year n (month-days n (leap-year? year))) 6)
                                (iso-day year n (k/- (k/* week 7) 6)))]
                     (k/+ from (k/mod (k/- day (weekday from)) 7)))
              (k/prefix? "J" date) (if (k/< n 60) (iso-day year 1 n) (iso-day year 3 (k/- n 59)))
              :else (iso-day year 1 (k/+ n 1))))))))

(defn- named-offset
  "[abbreviation offset-text rest] of text such as EST5EDT or <+03>-3."
  [text]
  (let [skip (fn [from digits?]
               (loop [at from]
                 (let [c (k/offset-char text at)]
                   (if (and c (k/= digits? (k/only? "0123456789+-:" (k/concat c))))
                     (recur (k/offset-after text at))
                     at))))
        close (when (k/prefix? "<" text) (k/offset-of text ">" 0))
        name-end (if close (k/+ close 1) (skip 0 false))
        end (skip name-end true)]
    [(k/offset-slice text (if close 1 0) (or close name-end)) (k/offset-slice text name-end end) (text-from text end)]))

(defn- yearly-rule
  "The rule in a POSIX TZ string, or nil if it has none. As on the JVM, the lesser offset is the standard one."
  [text]
  (let [pieces (k/split-text "," text)]
    (when (k/= 3 (k/alength pieces))
      (let [[usual usual-text more] (named-offset (k/aget pieces 0))
            [other other-text] (named-offset more)
            usual-offset (k/- 0 (rule-seconds usual-text))
            other-offset (if (k/= other-text "") (k/+ usual-offset 3600) (k/- 0 (rule-seconds other-text)))
            standard (min usual-offset other-offset)
            a (ZonePeriod. usual-offset standard usual)
            b (ZonePeriod. other-offset standard other)
            a->b (rule-moment (k/aget pieces 1))
            b->a (rule-moment (k/aget pieces 2))]
        (if (k/= standard usual-offset) (YearlyRule. a b a->b b->a) (YearlyRule. b a b->a a->b))))))

(defn- file-octets
  "The contents of a regular file, or nil."
  [path]
  (let [status (k/file-status path true)]
    (when-let [handle (and (k/= :file (k/at status :FileStatus/kind)) (k/open-file path :rb))]
      (let [size (k/aget status :FileStatus/size)
            octets (k/new-octets size)
            got (k/read-handle handle octets 0 size)]
        (k/close-handle handle)
        (when (k/= got size) octets)))))

(defn- signed-at [octets start size]
  (loop [index 1, n (k/- (k/mod (k/+ (k/octet-at octets start) 128) 256) 128)]
    (if (k/< index size) (recur (k/+ index 1) (k/+ (k/* n 256) (k/octet-at octets (k/+ start index)))) n)))

(defn- text-up-to [octets start stop]
  (loop [end start]
    (if (k/= stop (or (k/octet-at octets end) stop))
      (or (k/utf-8->text (k/octet-slice octets start end)) "")
      (recur (k/+ end 1)))))

(defn- set-standards!
  "A file only says which periods save daylight. Such a period is measured from the nearest other that it is ahead of."
  [periods saves]
  (let [plain-offset (fn [from step]
                       (loop [index from]
                         (cond
                           (k/at saves index) (recur (k/+ index step))
                           (k/at periods index) (period-offset (k/aget periods index)))))]
    (dotimes [index (k/alength periods)]
      (let [^ZonePeriod period (k/aget periods index)
            offset (.-offset period)]
        (when (k/aget saves index)
          (let [before (or (plain-offset index -1) offset)
                after (or (plain-offset index 1) before)]
            (cond
              ;; Ireland and Morocco count a lesser offset as their saving.
              (and (k/< offset before) (k/< offset after))
              (doseq [^ZonePeriod beside [(k/at periods (k/- index 1)) (k/at periods (k/+ index 1))] :when beside]
                (set! (.-standard beside) offset))

              (or (k/= 3600 (k/- offset after)) (k/<= offset before))
              (set! (.-standard period)
                    (if (k/< after offset) (if (k/= 3600 (k/- offset before)) before after) (k/- offset 3600)))

              :else (set! (.-standard period) before))))))))

(defn- decode-zone
  "The table in a file of version 2 or later, or nil if it is not a whole one. The first block has 32-bit times."
  [octets]
  (let [size (k/octet-count octets)
        header? (fn [at] (and (k/index? at (k/- size 44)) (k/= 0x545A6966 (signed-at octets at 4))))
        count-at (fn [header index] (signed-at octets (k/+ header (k/+ 20 (k/* index 4))) 4))
        block-end (fn [header width]
                    (reduce-kv (fn [end index item-size] (k/+ end (k/* item-size (count-at header index))))
                               (k/+ header 44)
                               [1 1 (k/+ width 4) (k/+ width 1) 6 1]))
        header (when (header? 0) (block-end 0 4))]
    (when (and header (header? header) (k/< (block-end header 8) size))
      (let [changes (count-at header 3)
            times (k/+ header 44)
            kinds (k/+ times (k/* changes 8))
            types (k/+ kinds changes)
            names (k/+ types (k/* 6 (count-at header 4)))
            starts (k/array)
            periods (k/array)
            saves (k/array)
            abbreviations (k/array)]
        (dotimes [kind (count-at header 4)]
          (k/apush abbreviations
                   (text-up-to octets (k/+ names (k/octet-at octets (k/+ types (k/+ (k/* 6 kind) 5)))) 0)))
        (dotimes [index (k/+ changes 1)]
          (let [kind (if (k/= index 0) 0 (k/octet-at octets (k/+ kinds (k/- index 1))))
                at (k/+ types (k/* 6 kind))
                offset (signed-at octets at 4)]
            (when (k/< index changes)
              (k/apush starts
                       (max -1000000000000000 (long (box-double (signed-at octets (k/+ times (k/* index 8)) 8))))))
            (k/apush saves (k/= 1 (k/octet-at octets (k/+ at 4))))
            (k/apush periods (ZonePeriod. offset offset (k/aget abbreviations kind)))))
        (set-standards! periods saves)
        (ZoneTable. starts periods (yearly-rule (text-up-to octets (k/+ (block-end header 8) 1) 10)))))))

(defn- zone-folder []
  (let [folder (or (k/table-get (k/environment) "TZDIR") "/usr/share/zoneinfo")]
    (if (k/file-status (k/concat folder "/America") true)
      folder
      (unavailable (k/concat "Without the zone files of the tzdata package in " folder ", a named time zone")))))

(def ^:private region-characters "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789~/._+-")

(defn- region-name?
  "False for a path that leaves the folder, and for the files in it that the JVM does not count as regions."
  [id]
  (and (k/only? region-characters id)
       (k/index? (k/- (or (k/unit-at id 0) 0) 65) 26)
       (k/not (or (k/offset-of id "." 0) (k/offset-of id "//" 0)))
       (k/not (k/offset-of " Factory ROC EST MST HST GMT+0 GMT-0 " (k/concat " " id " ") 0))))

(def ^:private region-tables (k/table))

(defn- region-table
  "The table of a region such as Europe/Paris, or nil. Those of UTC and GMT need no file."
  [id]
  (or (k/table-get region-tables id)
      (when-let [table (case id
                         ("UTC" "Etc/UTC") (fixed-table 0 "UTC")
                         ("GMT" "Etc/GMT") (fixed-table 0 "GMT")
                         (when (region-name? id)
                           (some-> (file-octets (k/concat (zone-folder) "/" id)) decode-zone)))]
        (k/table-put region-tables id table)
        table)))

(defn- region-ids
  "A vector of the names of all regions."
  ([] (region-ids [] (zone-folder) ""))
  ([found folder prefix]
   (reduce (fn [ids entry]
             (let [id (k/concat prefix entry)
                   path (k/concat folder "/" entry)]
               (cond
                 (not (region-name? id)) ids
                 (k/= :directory (k/at (k/file-status path true) 0)) (region-ids ids path (k/concat id "/"))
                 (k/= "SECURITY" id) ids
                 :else (conj ids id))))
           found
           (array-seq (or (k/list-directory folder) (k/array)) 0))))

(defn- same-octets? [a b]
  (and b
       (k/= (k/octet-count a) (k/octet-count b))
       (loop [index 0]
         (or (k/= index (k/octet-count a))
             (and (k/= (k/octet-at a index) (k/octet-at b index)) (recur (k/+ index 1)))))))

(defn- file-region
  "The region that a zone file is a link to, or a copy of, or nil."
  [path]
  (when-let [target (k/real-path path)]
    (if-let [slash (k/offset-of target "/" (or (k/offset-of target "zoneinfo" 0) (k/text-size target)))]
      (text-from target (k/+ slash 1))
      (when-let [octets (file-octets target)]
        (some (fn [id] (when (same-octets? octets (file-octets (k/concat (zone-folder) "/" id))) id))
              (cons "UTC" (region-ids)))))))

(defn- system-zone-id
  "What TZ names, or else /etc/localtime, or nil."
  []
  (let [setting (or (k/table-get (k/environment) "TZ") "")
        plain (text-from setting (if (k/prefix? ":" setting) 1 0))
        id (cond (k/= plain "") (file-region "/etc/localtime") (k/prefix? "/" plain) (file-region plain) :else plain)]
    (if (and id (k/prefix? "posix/" id)) (text-from id 6) id)))
