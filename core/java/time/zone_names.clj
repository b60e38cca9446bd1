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
        (and (k/= id "Antarctica/Troll") (k/= kind :daylight)) nil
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

;; The names that a DateTimeFormatter of the JDK reads as some other region than the one above.
(def ^:private parsed-regions
  {"BST" "Africa/Abidjan" "British Summer Time" "Africa/Abidjan" "Greenwich Mean Time" "Africa/Abidjan"
   "IST" "Africa/Abidjan" "ChST" "Pacific/Guam" "Chamorro Standard Time" "Pacific/Guam" "EET" "Asia/Famagusta"
   "EEST" "Asia/Famagusta" "MSK" "Europe/Kirov"})

(def ^:private other-abbreviations ["HADT" "HAST" "HKST" "PKST" "SST"])

(def ^:private generic-abbreviations ["ACT" "AET" "AKT" "AT" "AWT" "CT" "ET" "HAT" "IT" "JT" "MT" "NT" "NZT" "PT"])

;; What each of the JDK's full names starts with.
(def ^:private named-places
  (k/concat
   "Abidjan|Accra|Acre|Addis Ababa|Afghanistan|Alaska|Almaty|Amazon|American Samoa|Amman|Anadyr|Antananarivo|"
   "Aqtau|Aqtobe|Arabian|Argentina|Armenia|Asmara|Astrakhan|Atlantic|Atyrau|Australian Central|"
   "Australian Central Western|Australian Eastern|Australian Western|Azerbaijan|Azores|Bamako|Bangkok|"
   "Bangladesh|Banjul|Barnaul|Bhutan|Bishkek|Bissau|Blantyre|Bolivia|Bougainville|Brasilia|British|Brunei|"
   "Bujumbura|Cape Verde|Caracas|Casablanca|Cayenne|Central|Central Africa|Central European|Central Indonesia|"
   "Chagos|Chamorro|Chatham|Chile|China|Christmas Island|Chuuk|Cocos Islands|Colombia|Colombo|Comoro|Conakry|"
   "Cook Islands|Coordinated Universal|Coyhaique|Cuba|Dakar|Damascus|Danmarkshavn|Dar es Salaam|Davis|Dawson|"
   "Dili|Djibouti|Dubai|Dublin|Dumont d’Urville|Dumont-d’Urville|Dushanbe|East Africa|Easter Island|Eastern|"
   "Eastern European|Eastern Indonesia|Ecuador|El Aaiun|Enderbury|Fakaofo|Falkland Islands|Famagusta|"
   "Fernando de Noronha|Fiji|Freetown|French Guiana|French Southern & Antarctic|Funafuti|Gaborone|Galapagos|"
   "Gambier|Georgia|Gilbert Islands|Greenland|Greenwich Mean|Guadalcanal|Guam|Guayaquil|Guernsey|Gulf|Guyana|"
   "Harare|Hawaii-Aleutian|Ho Chi Minh City|Hong Kong|Hovd|India|Indian Ocean|Indochina|Iran|Irish|Irkutsk|"
   "Isle of Man|Israel|Istanbul|Jakarta|Japan|Jayapura|Jersey|Johannesburg|Juba|Kabul|Kamchatka|Kampala|"
   "Kathmandu|Kazakhstan|Kerguelen|Khartoum|Kigali|Kiritimati|Kirov|Kolkata|Korean|Kosrae|Kostanay|Krasnoyarsk|"
   "Kuala Lumpur|Kuching|Kwajalein|Kyrgyzstan|La Paz|Line Islands|Lome|London|Lord Howe|Lubumbashi|Lusaka|"
   "Magadan|Mahe|Majuro|Makassar|Malaysia|Maldives|Maputo|Marquesas|Marshall Islands|Maseru|Mauritius|Mawson|"
   "Mayotte|Mbabane|Mexican Pacific|Mogadishu|Monrovia|Moscow|Mountain|Muscat|Myanmar|Nairobi|Nauru|Nepal|"
   "New Caledonia|New Zealand|Newfoundland|Niue|Norfolk Island|Nouakchott|Novosibirsk|Omsk|Oral|Ouagadougou|"
   "Pacific|Pakistan|Palau|Palmer|Papua New Guinea|Paraguay|Paramaribo|Peru|Philippine|Phnom Penh|"
   "Phoenix Islands|Pitcairn|Pohnpei|Pontianak|Port Moresby|Punta Arenas|Qyzylorda|Reykjavik|Rothera|Réunion|"
   "Saipan|Sakhalin|Samara|Samoa|Saratov|Seychelles|Singapore|Solomon Islands|South Africa|South Georgia|"
   "Srednekolymsk|St. Helena|St. Pierre & Miquelon|Suriname|Syowa|São Tomé|Tahiti|Taiwan|Tajikistan|Tarawa|"
   "Thimphu|Timor-Leste|Tokelau|Tomsk|Tonga|Troll|Turkmenistan|Tuvalu|Ulaanbaatar|Ulyanovsk|Uruguay|Urumqi|"
   "Uzbekistan|Vanuatu|Venezuela|Vientiane|Vladivostok|Volgograd|Vostok|Wake Island|Wallis|West Africa|"
   "Western European|Western Indonesia|Whitehorse|Windhoek|Yakutsk|Yangon|Yekaterinburg|Yukon"))

(defn- full-names-at
  "The full names that the JDK may have, of the places that the text goes on with."
  [parsed text offset]
  (for [place (array-seq (k/split-text "|" named-places) 0)
        :when (text-after parsed text offset place)
        ending [" Time" " Standard Time" " Daylight Time" " Summer Time"]]
    (k/concat place ending)))

(defn- refuse-zone-names
  "Throws if one of the names is at the offset, and reaches beyond known-end, which may be nil."
  [parsed text offset names known-end]
  (when-let [[end spelling] (longest-match parsed text offset identity names)]
    (when (k/> end (or known-end 0))
      (unavailable (k/concat "Parsing the zone name " spelling)))))
