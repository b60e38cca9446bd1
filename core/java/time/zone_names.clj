;; The English names of zones.
(ns jolt.time)

;; Each is [abbreviation region name style]. The region is the one that the name is parsed as, and its standard offset
;; tells zones with the same abbreviation apart. The style says how the standard and daylight names are formed.
(def ^:private named-zones
  [["PST" "America/Los_Angeles" "Pacific" :daylight] ["MST" "America/Denver" "Mountain" :daylight]
   ["CST" "America/Chicago" "Central" :daylight] ["EST" "America/New_York" "Eastern" :daylight]
   ["AST" "America/Halifax" "Atlantic" :daylight] ["NST" "America/St_Johns" "Newfoundland" :daylight]
   ["AKST" "America/Juneau" "Alaska" :daylight] ["HST" "Pacific/Honolulu" "Hawaii-Aleutian" :daylight]
   ["CET" "Europe/Paris" "Central European" :summer] ["EET" "Europe/Bucharest" "Eastern European" :summer]
   ["WET" "Atlantic/Canary" "Western European" :summer] ["MSK" "Europe/Moscow" "Moscow" :summer]
   ["GMT" "Europe/London" "Greenwich Mean" :plain] ["UTC" "Etc/UTC" "Coordinated Universal" :plain]
   ["JST" "Asia/Tokyo" "Japan" :daylight] ["KST" "Asia/Seoul" "Korean" :daylight]
   ["CST" "Asia/Shanghai" "China" :daylight] ["HKT" "Asia/Hong_Kong" "Hong Kong" :summer]
   ["IST" "Asia/Jerusalem" "Israel" :daylight] ["IST" "Asia/Kolkata" "India" :daylight]
   ["PKT" "Asia/Karachi" "Pakistan" :summer] ["PST" "Asia/Manila" "Philippine" :summer]
   ["WIB" "Asia/Jakarta" "Western Indonesia" :plain] ["WITA" "Asia/Makassar" "Central Indonesia" :plain]
   ["WIT" "Asia/Jayapura" "Eastern Indonesia" :plain] ["AEST" "Australia/Sydney" "Australian Eastern" :daylight]
   ["ACST" "Australia/Adelaide" "Australian Central" :daylight] ["AWST" "Australia/Perth" "Australian Western" :daylight]
   ["NZST" "Pacific/Auckland" "New Zealand" :daylight] ["ChST" "Pacific/Saipan" "Chamorro" :daylight]
   ["SAST" "Africa/Johannesburg" "South Africa" :daylight] ["WAT" "Africa/Lagos" "West Africa" :summer]
   ["CAT" "Africa/Maputo" "Central Africa" :plain] ["EAT" "Africa/Nairobi" "East Africa" :plain]
   ["CST" "America/Havana" "Cuba" :daylight]])

;; Zones whose name does not follow from their abbreviation. nil is for one whose name is not known.
(def ^:private own-zone-names
  {"America/Sao_Paulo" ["Brasilia" :summer] "America/Argentina/Buenos_Aires" ["Argentina" :summer]
   "America/Santiago" ["Chile" :summer] "America/Bogota" ["Colombia" :summer] "America/Lima" ["Peru" :summer]
   "Asia/Singapore" ["Singapore" :daylight] "Asia/Dubai" ["Gulf" :daylight] "Asia/Riyadh" ["Arabian" :daylight]
   "Asia/Tehran" ["Iran" :daylight] "Asia/Dhaka" ["Bangladesh" :summer] "Asia/Taipei" ["Taiwan" :daylight]
   "Asia/Bangkok" ["Indochina" :plain] "Asia/Ho_Chi_Minh" ["Indochina" :plain] "Asia/Kathmandu" ["Nepal" :plain]
   "Asia/Kuala_Lumpur" ["Malaysia" :plain] "America/Whitehorse" ["Yukon" :plain] "America/Dawson" ["Yukon" :plain]
   "America/Mazatlan" ["Mexican Pacific" :daylight] "America/Hermosillo" ["Mexican Pacific" :daylight]
   "Mexico/BajaSur" nil "Canada/Yukon" nil "Asia/Famagusta" nil "Europe/Kirov" nil "Europe/Volgograd" nil})

(defn- long-zone-name
  "The name for a kind, which is :standard, :daylight or :generic, or nil."
  [id table kind]
  (let [abbreviation (short-zone-name id table false)
        [place style] (get own-zone-names id
                           (some (fn [[letters region & naming]]
                                   (when (and (k/= letters abbreviation)
                                              (k/= (raw-offset table) (raw-offset (region-table region))))
                                     naming))
                                 (if (fixed? table)
                                   (filter (fn [row] (k/= :plain (peek row))) named-zones)
                                   named-zones)))]
    (cond
      (nil? place) (when (or (fixed? table) (k/prefix? "Etc/" id)) (when (k/prefix? "GMT" abbreviation) abbreviation))
      (k/= style :plain) (if (k/= kind :daylight)
                           (get {"BST" "British Summer Time" "IST" "Irish Standard Time"}
                                (short-zone-name id table true))
                           (k/concat place " Time"))
      (k/= kind :generic) (k/concat place " Time")
      (k/= kind :standard) (k/concat place " Standard Time")
      :else (k/concat place (if (k/= style :summer) " Summer Time" " Daylight Time")))))

(defn- generic-letters [standard table]
  (case standard
    ("UTC" "GMT" "CET" "EET") standard
    ("PST" "MST" "CST" "EST") (when (<= -28800 (raw-offset table) -18000) (k/replace-text "ST" "T" standard))
    nil))

(defn- zone-name [id table kind long? locale]
  (check-english locale "The name of a zone")
  (or (cond
        (and (fixed? table) (not (region-table id))) id
        long? (long-zone-name id table kind)
        (k/= kind :generic) (generic-letters (short-zone-name id table false) table)
        :else (short-zone-name id table (k/= kind :daylight)))
      (unavailable (k/concat "The " (if long? "full " "") (name kind) " name of the zone " id))))

(def ^:private zone-spellings
  "Each [name region daylight?], short and long."
  (vec (for [[_ region] named-zones
             :let [table (region-table region)]
             kind [:standard :daylight]
             spelling [(short-zone-name region table (k/= kind :daylight)) (long-zone-name region table kind)]
             :when (and spelling (not (k/prefix? "GMT+" spelling)))]
         [spelling region (k/= kind :daylight)])))
