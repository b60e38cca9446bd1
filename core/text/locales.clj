;; Only the locales whose case mapping is the default one, so methods that take a locale can ignore it.
(ns clojure.core)

(defclass java.util.Locale [language country] [Serializable]
  (getLanguage [_] language)
  (getCountry [_] country)
  (toString [_] (if (k/= country "") language (k/concat language "_" country))))

(def Locale/ROOT (Locale. "" ""))
(def Locale/ENGLISH (Locale. "en" ""))
(def Locale/US (Locale. "en" "US"))
(def Locale/UK (Locale. "en" "GB"))

(defn Locale/getDefault [] Locale/US)
