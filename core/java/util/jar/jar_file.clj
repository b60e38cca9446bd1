;; Jars, which are zip archives that may have a manifest.
(ns jolt.zip)

(defclass java.util.jar.JarEntry [] [ZipEntry])

(defn- as-jar-entry
  "Changes the class of an entry that nothing else holds."
  [entry]
  (when entry (k/aset entry 0 JarEntry) entry))

(defn JarEntry/new [x] (as-jar-entry (ZipEntry/new x)))

(def JarFile/MANIFEST_NAME "META-INF/MANIFEST.MF")

(defclass java.util.jar.JarFile [] [ZipFile]
  (copyOf [_ entry] (as-jar-entry (.clone entry)))
  (getJarEntry [this name] (.getEntry this name))
  (getManifest [this]
    (when-let [entry (.getEntry this JarFile/MANIFEST_NAME)]
      (Manifest/new (.getInputStream this entry)))))

(defn JarFile/new
  ([file] (open-archive JarFile file StandardCharsets/UTF_8))
  ([file _verify?] (JarFile/new file)))

;; values maps each name, in lower case, to its value.
(defclass java.util.jar.Attributes [values] []
  (getValue [_ name] (get values (k/ascii-lower (str name))))
  (size [_] (count values))
  (isEmpty [_] (empty? values)))

(defclass java.util.jar.Manifest [main sections] []
  (getMainAttributes [_] main)
  (getAttributes [_ name] (get sections name))
  (getEntries [_] (HashMap. sections)))

(defn- manifest-attribute [line]
  (if-let [[_ name value] (re-matches #"([-\w]+): (.*)" line)]
    [(k/ascii-lower name) value]
    (throw (IOException. "invalid header field"))))

(defn Manifest/new [in]
  ;; A line may be continued in the middle of a character, so the bytes are joined before they are decoded.
  (let [joined (clojure.string/replace (String. (.readAllBytes in) StandardCharsets/ISO_8859_1) #"(?:\r\n?|\n) " "")
        text (String. (.getBytes joined StandardCharsets/ISO_8859_1) StandardCharsets/UTF_8)
        ;; As on the JVM, a last line counts only if it is ended.
        lines (pop (clojure.string/split text #"\r\n?|\n" -1))
        [main others] (split-with seq lines)
        section (fn [lines] (into {} (map manifest-attribute) lines))]
    (k/make Manifest (Attributes. (section main))
            (into {} (for [lines (partition-by empty? others)
                           :when (seq (first lines))
                           :let [values (section lines)]]
                       [(or (get values "name") (throw (IOException. "invalid manifest format")))
                        (Attributes. (dissoc values "name"))])))))
