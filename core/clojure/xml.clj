(ns clojure.xml
  "Reads XML into maps of :tag, :attrs and :content, and writes them."
  (:require [clojure.java.io :as io] [jolt.xml :as reader]))

(def element
  "The struct of an element: :tag, :attrs and :content."
  (create-struct :tag :attrs :content))

(def tag "Gives an element's tag." (accessor element :tag))
(def attrs "Gives an element's attributes." (accessor element :attrs))
(def content "Gives an element's children." (accessor element :content))

(defn- document-text
  "In the encoding that the document declares."
  [bytes]
  (let [head (String. bytes 0 (min 100 (alength bytes)) "ISO-8859-1")
        encoding (if (re-find #"^(\xFE\xFF|\xFF\xFE)" head)
                   "UTF-16"
                   (second (re-find #"^<\?xml[^>]*\sencoding\s*=\s*['\"]([^'\"]+)" head)))]
    (String. bytes (or encoding "UTF-8"))))

;; source is a reader, a stream or a URI.
(defclass org.xml.sax.InputSource [source] []
  (getCharacterStream [_] (when (instance? Reader source) source))
  (getByteStream [_] (when (instance? InputStream source) source))
  (getSystemId [_] (when (string? source) source)))

(defn- source-text [s]
  (let [source (if (instance? InputSource s) (.-source ^InputSource s) s)]
    (if (and (instance? InputSource s) (instance? Reader source))
      (slurp source)
      (with-open [input (io/input-stream source)] (document-text (.readAllBytes input))))))

(defn parse
  "The root element of the XML in a file, an input stream or an InputSource, or at a URI. External entities are left out."
  ([s] (reader/read-document (source-text s) (fn [name attributes children] (struct element name attributes children))))
  ([_s _startparse] (clojure.core/unavailable "clojure.xml/parse with a SAX parser")))

(defn emit-element
  "Prints an element or a string. As in Clojure, nothing is escaped."
  [e]
  (if (string? e)
    (println e)
    (let [opening (apply str "<" (name (:tag e)) (for [[k v] (:attrs e)] (str " " (name k) "='" v "'")))]
      (if (:content e)
        (do (println (str opening ">"))
            (run! emit-element (:content e))
            (println (str "</" (name (:tag e)) ">")))
        (println (str opening "/>"))))))

(defn emit
  "Prints an XML declaration, and then an element."
  [x]
  (println "<?xml version='1.0' encoding='UTF-8'?>")
  (emit-element x))
