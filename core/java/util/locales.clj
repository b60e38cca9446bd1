;; Any locale can be named, but Jolt has little data for them. What would need more throws.
(ns clojure.core
  (:require [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- data-name
  "The name under which a locale's data is found. As on the JVM, one whose language is malformed has the root's."
  [^Locale locale]
  (if (k/only? "abcdefghijklmnopqrstuvwxyz" (.-language locale)) (.toString locale) ""))

(defn- number-marks
  "The decimal point, and the mark between groups of digits."
  [locale]
  (case (data-name locale)
    ("" "en" "en_US" "en_GB" "en_CA" "en_AU" "ja" "ja_JP" "zh" "zh_CN") [\. \,]
    ("de" "de_DE" "es" "es_ES" "it" "it_IT" "nl" "nl_NL" "pt" "pt_BR") [\, \.]
    ("fr" "fr_FR") [\, \u202f]
    (unavailable (str "The text of numbers in the locale " locale))))

(defn- dotted-i?
  "True where the dot of an i is kept in both cases."
  [^Locale locale s]
  (when (and (k/= "lt" (.-language locale)) (not (k/ascii? s)))
    (unavailable "Changing case in Lithuanian"))
  (or (k/= "tr" (.-language locale)) (k/= "az" (.-language locale))))

(defclass java.util.Locale [language country variant] [Serializable]
  (getLanguage [_] language)
  (getCountry [_] country)
  (getVariant [_] variant)
  (getScript [_] "")
  (equals [this other] (and (instance? Locale other) (k/= (str this) (str other))))
  (hashCode [_] (reduce (fn [hash part] (unchecked-int (+ (* hash 31) (.hashCode part)))) 0 [language "" country variant]))
  (toString [_]
    (cond
      (k/= "" (k/concat language country)) ""
      (k/= variant "") (if (k/= country "") language (k/concat language "_" country))
      :else (k/concat language "_" country "_" variant)))
  (toLanguageTag [_]
    (when-not (k/= variant "") (unavailable "The tag of a locale with a variant"))
    (k/concat (if (k/= language "") "und" language) (if (k/= country "") "" "-") country))

  (upperText [this s] (unicode/upper-text (if (dotted-i? this s) (text/replace-all s "i" "İ") s)))
  (lowerText [this s]
    (unicode/lower-text (if (dotted-i? this s)
                          (-> s (text/replace-all "I\u0307" "i") (text/replace-all "İ" "i") (text/replace-all "I" "ı"))
                          s)))
  (localized [this ^FormatDirective directive text]
    (cond
      (and (k/= \t (.-conversion directive)) (not= this Locale/US) (not= this Locale/ENGLISH))
      (unavailable (str "The %t of format in the locale " this))

      (and (.-upper? directive) (dotted-i? this text)) (unavailable (str (.-source directive) " in the locale " this))
      (conversion-among? directive "defg") (apply str (replace (zipmap [\. \,] (number-marks this)) text))
      :else text)))

(defn Locale/new
  ([language] (Locale/new language "" ""))
  ([language country] (Locale/new language country ""))
  ([language country variant]
   (let [language (k/ascii-lower (as-string language))]
     (k/make Locale (case language "iw" "he" "ji" "yi" "in" "id" language) (k/ascii-upper (as-string country)) (as-string variant)))))

(defn Locale/of
  ([language] (Locale/new language))
  ([language country] (Locale/new language country))
  ([language country variant] (Locale/new language country variant)))

(defn Locale/forLanguageTag [tag]
  (let [[_ language country] (or (re-matches #"(?:und|([a-zA-Z]{2,3}))?(?:-([a-zA-Z]{2}|\d{3}))?" tag)
                                 (unavailable (str "The language tag " tag)))]
    (Locale/new (or language "") (or country ""))))

(def Locale/ROOT (k/make Locale "" "" ""))
(def Locale/ENGLISH (k/make Locale "en" "" ""))
(def Locale/US (k/make Locale "en" "US" ""))
(def Locale/UK (k/make Locale "en" "GB" ""))
(def Locale/CANADA (Locale/new "en" "CA"))
(def Locale/CANADA_FRENCH (Locale/new "fr" "CA"))
(def Locale/FRENCH (Locale/new "fr"))
(def Locale/FRANCE (Locale/new "fr" "FR"))
(def Locale/GERMAN (Locale/new "de"))
(def Locale/GERMANY (Locale/new "de" "DE"))
(def Locale/ITALIAN (Locale/new "it"))
(def Locale/ITALY (Locale/new "it" "IT"))
(def Locale/JAPANESE (Locale/new "ja"))
(def Locale/JAPAN (Locale/new "ja" "JP"))
(def Locale/KOREAN (Locale/new "ko"))
(def Locale/KOREA (Locale/new "ko" "KR"))
(def Locale/CHINESE (Locale/new "zh"))
(def Locale/CHINA (Locale/new "zh" "CN"))
(def Locale/PRC Locale/CHINA)
(def Locale/SIMPLIFIED_CHINESE Locale/CHINA)
(def Locale/TAIWAN (Locale/new "zh" "TW"))
(def Locale/TRADITIONAL_CHINESE Locale/TAIWAN)

(defn Locale/getDefault [] Locale/US)

(defn Locale/setDefault [locale]
  (when-not (= (expect-instance Locale locale) Locale/US)
    (unavailable "A default locale other than Locale/US")))
