;; What a URL's openConnection gives for a file, and for an entry of a jar.
(ns clojure.core)

(defclass java.net.URLConnection [url] []
  (getURL [_] url)
  (connect [_] nil)
  (setUseCaches [_ _use?] nil)
  (setDoInput [_ _input?] nil)
  (getInputStream [_] (.openStream url))
  (getContentLengthLong [_] -1)
  (getContentLength [this]
    (let [size (.getContentLengthLong this)]
      (narrowed Integer/TYPE (if (> size Integer/MAX_VALUE) -1 size))))
  (getLastModified [_] 0))

(defclass jolt.FileURLConnection [file] [URLConnection]
  (getContentLengthLong [_] (.length file))
  (getLastModified [_] (.lastModified file)))

;; From a path to the jar's time of change and its JarFile, which stays open.
(def ^:private shared-jars (k/table))

(defn- shared-jar [path]
  (let [time (.lastModified (File. path))
        [known-time jar] (k/table-get shared-jars path)]
    (if (and (= time known-time) (.-handle ^ZipFile jar))
      jar
      (let [jar (JarFile. path)]
        (k/table-put shared-jars path [time jar])
        jar))))

;; file is the jar.
(defclass java.net.JarURLConnection [entry-name] [FileURLConnection]
  (getJarFileURL [_] (.toURL (.toURI file)))
  (getJarFile [_] (shared-jar (.getPath file)))
  (getEntryName [_] entry-name)
  (getJarEntry [this]
    (when entry-name
      (or (.getEntry (.getJarFile this) entry-name)
          (throw (FileNotFoundException. (str "JAR entry " entry-name " not found in " file))))))
  (getInputStream [this]
    (.getInputStream (.getJarFile this) (or (.getJarEntry this) (throw (IOException. "no entry name specified")))))
  (getContentLengthLong [this] (if entry-name (.getSize (.getJarEntry this)) (.length file))))

(defn- jar-connection [url]
  (let [[jar entry-name] (cut-at (.getFile url) "!/")]
    (when-not entry-name
      (throw (MalformedURLException. (str "no !/ in " url))))
    (k/make JarURLConnection url (File. (url-path jar)) (not-empty (file-url-path entry-name)))))

(extend-class URL
  (openConnection [url]
    (case (.getProtocol url)
      "file" (k/make FileURLConnection url (File. (file-url-path (.getPath url))))
      "jar" (jar-connection url)
      ("http" "https") (jolt.http/http-connection url)
      (k/make URLConnection url))))
