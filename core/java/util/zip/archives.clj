;; Zip archives. Those that need Zip64's wider fields can be read, but not written.
(ns jolt.zip)

(def ZipEntry/STORED 0)
(def ZipEntry/DEFLATED 8)
(def ZipOutputStream/STORED 0)
(def ZipOutputStream/DEFLATED 8)

(def ^:private local-signature 0x04034B50)
(def ^:private descriptor-signature 0x08074B50)
(def ^:private central-signature 0x02014B50)
(def ^:private end-signature 0x06054B50)

(defn- dos-time
  "The local date and time, packed. Its years run from 1980 to 2107."
  [millis]
  (let [date (Date. millis)]
    (if (<= 80 (.getYear date) 207)
      (reduce (fn [packed [field width]] (+ (bit-shift-left packed width) field))
              (- (.getYear date) 80)
              [[(inc (.getMonth date)) 4] [(.getDate date) 5] [(.getHours date) 5] [(.getMinutes date) 6] [(quot (.getSeconds date) 2) 5]])
      0x210000)))

(defn- dos-millis [packed]
  (let [field (fn [shift width] (low-bits (k/div packed (k/shift-left 1 shift)) width))]
    (.getTime (Date. (k/+ 80 (field 25 7)) (k/- (field 21 4) 1) (field 16 5) (field 11 5) (field 5 6) (k/* 2 (field 0 5))))))

(defn- checked-method [method]
  (if (or (== method 0) (== method 8)) (long method) (throw (IllegalArgumentException. "invalid compression method"))))

;; A number that is not known is -1. place is where the local header starts, and flags are those of that header.
;; An exact time is also written in seconds since 1970, which needs no zone.
(defclass java.util.zip.ZipEntry [name method time crc size packed-size extra comment place flags exact?] []
  (getName [_] name)
  (isDirectory [_] (k/suffix? "/" name))
  (toString [_] name)
  (hashCode [_] (.hashCode name))
  (clone [this] (k/aclone this))
  (getMethod [_] method)
  (setMethod [_ x] (set! method (checked-method x)) nil)
  (getTime [_] time)
  (setTime [_ millis] (set! time (long millis)) (set! exact? false) nil)
  (getLastModifiedTime [_] (when-not (k/= time -1) (FileTime/fromMillis time)))
  (setLastModifiedTime [this modified] (set! time (.toMillis modified)) (set! exact? true) this)
  (getCrc [_] crc)
  (setCrc [_ x] (set! crc (if (<= 0 x 0xFFFFFFFF) (long x) (throw (IllegalArgumentException. "invalid entry crc-32")))) nil)
  (getSize [_] size)
  (setSize [_ x] (set! size (if (neg? x) (throw (IllegalArgumentException. "invalid entry size")) (long x))) nil)
  (getCompressedSize [_] packed-size)
  (setCompressedSize [_ x] (set! packed-size (long x)) nil)
  (getExtra [_] extra)
  (setExtra [_ bytes] (set! extra bytes) nil)
  (getComment [_] comment)
  (setComment [_ text] (set! comment text) nil))

(defn ZipEntry/new [x]
  (if (instance? ZipEntry x) (.clone x) (k/make ZipEntry (clojure.core/as-string x) -1 -1 -1 -1 -1 nil nil nil 0 false)))

(defn- extra-field
  "The octets of the entry's extra field with a tag, or nil."
  [^ZipEntry entry tag]
  (when-let [octets (some-> (.-extra entry) clojure.core/bytes->octets)]
    (loop [at 4]
      (let [end (when (k/<= at (k/octet-count octets)) (k/+ at (little-number octets (k/- at 2) 2)))]
        (when (and end (k/<= end (k/octet-count octets)))
          (if (k/= tag (little-number octets (k/- at 4) 2)) (k/octet-slice octets at end) (recur (k/+ end 4))))))))

(defn- extra-octets [^ZipEntry entry]
  (let [seconds (k/div (.-time entry) 1000)
        stamp (if (and (.-exact? entry) (<= 0 seconds Integer/MAX_VALUE)) (little-fields 0x5455 2 5 2 1 1 seconds 4) (k/new-octets 0))]
    (if-let [bytes (.-extra entry)] (append-all stamp (clojure.core/bytes->octets bytes)) stamp)))

(defn- apply-extra-fields! [^ZipEntry entry]
  (when-let [times (extra-field entry 0x5455)]
    (when (and (k/>= (k/octet-count times) 5) (odd? (k/octet-at times 0)))
      (set! (.-time entry) (k/* 1000 (unchecked-int (little-number times 1 4))))))
  (when-let [wide (extra-field entry 1)]
    (let [at (volatile! 0)
          widen (fn [n] (if (and (k/= n 0xFFFFFFFF) (k/<= (vswap! at + 8) (k/octet-count wide))) (little-number wide (k/- @at 8) 8) n))]
      (set! (.-size entry) (widen (.-size entry)))
      (set! (.-packed-size entry) (widen (.-packed-size entry)))
      (set! (.-place entry) (widen (.-place entry)))))
  entry)

(defn- entry-text [octets flags charset]
  (if (or (bit-test flags 11) (k/= charset StandardCharsets/UTF_8))
    (or (k/utf-8->text octets) (malformed "An entry's name or comment is not UTF-8"))
    (clojure.core/octets->text octets charset)))

(defn- read-entry
  "Reads a local or a central header, after its signature. They differ in the fields around the 26 that they share."
  [in central? charset]
  (let [header (read-exactly in (if central? 42 26))
        field (fn [at size] (little-number header (if central? (k/+ at 2) at) size))
        flags (field 2 2)
        name (entry-text (read-exactly in (field 22 2)) flags charset)
        extra (when (k/> (field 24 2) 0) (clojure.core/octets->bytes (read-exactly in (field 24 2))))
        comment (when (and central? (k/> (field 26 2) 0)) (entry-text (read-exactly in (field 26 2)) flags charset))
        known (fn [at] (if (and (bit-test flags 3) (not central?)) -1 (field at 4)))]
    (when (odd? flags) (malformed "encrypted ZIP entry not supported"))
    (apply-extra-fields! (k/make ZipEntry name (field 4 2) (dos-millis (field 6 4)) (known 10) (known 18) (known 14)
                                 extra comment (when central? (field 36 4)) flags false))))

(defn- check-entry [^ZipEntry entry size packed-size crc]
  (doseq [[what expected found] [["size" (.-size entry) size] ["compressed size" (.-packed-size entry) packed-size] ["CRC" (.-crc entry) crc]]]
    (when-not (== expected found)
      (malformed (str "invalid entry " what " (expected " expected " but got " found ")")))))

(defn- read-descriptor! [^ZipEntry entry in wide?]
  (let [word (read-little in 4)
        size (if wide? 8 4)]
    (set! (.-crc entry) (if (== word descriptor-signature) (read-little in 4) word))
    (set! (.-packed-size entry) (read-little in size))
    (set! (.-size entry) (read-little in size))))

(defn- start-entry! [^ZipInputStream in entry]
  (.reset (.-inflater in))
  (.reset (.-crc in))
  (set! (.-taken in) 0)
  (set! (.-ended? in) (nil? entry))
  (set! (.-entry in) entry))

;; taken counts the octets that have been read of a stored entry.
(defclass java.util.zip.ZipInputStream [charset entry taken] [InflaterInputStream]
  (getNextEntry [this]
    (.closeEntry this)
    (let [signature (clojure.core/bytes->octets (.readNBytes source 4))
          ^ZipEntry found (when (and (k/= 4 (k/octet-count signature)) (== local-signature (little-number signature 0 4)))
                            (read-entry source false charset))]
      (when (and found (k/= 0 (.-method found)) (k/< (.-size found) 0))
        (malformed "only DEFLATED entries can have EXT descriptor"))
      (start-entry! this found)))
  (closeEntry [this]
    (.transferTo this (OutputStream/nullOutputStream))
    nil)
  (readPart [this bytes start length]
    (case (.getMethod entry)
      8 (inflate-into this bytes start length)
      0 (let [wanted (min length (k/- (.getSize entry) taken))
              size (if (pos? wanted) (long (.read source bytes start wanted)) -1)]
          (cond
            (k/> size 0) (do (.update crc bytes start size) (set! taken (k/+ taken size)))
            (pos? wanted) (malformed "unexpected EOF"))
          size)
      (malformed "invalid compression method")))
  (endPart [_]
    (let [size (k/+ taken (.getBytesWritten inflater))
          packed-size (k/+ taken (.getBytesRead inflater))]
      (when (k/< (.getCrc entry) 0)
        (read-descriptor! entry source (or (extra-field entry 1) (k/> (max size packed-size) 0xFFFFFFFF))))
      (check-entry entry size packed-size (.getValue crc))
      false)))

(defn ZipInputStream/new
  ([in] (ZipInputStream/new in StandardCharsets/UTF_8))
  ([in charset] (k/make ZipInputStream (BufferedInputStream. in) (Inflater. true) (CRC32.) true charset nil 0)))

(defn- narrow-field
  "The largest value of a field says that Zip64 has the real one."
  [n size]
  (if (k/< n (k/- (k/scale 1 (k/* size 8)) 1)) n (clojure.core/unavailable "Writing a zip archive of 4 GiB or 65,535 entries")))

(defn- short-octets [octets what]
  (if (k/> (k/octet-count octets) 0xFFFF) (throw (IllegalArgumentException. (k/concat what " too long"))) octets))

(defn- write-archive! [^ZipOutputStream zip & parts]
  (doseq [octets parts]
    (clojure.core/write-octets (.-out zip) octets)
    (set! (.-written zip) (k/+ (.-written zip) (k/octet-count octets)))))

(defn- write-header! [^ZipOutputStream zip ^ZipEntry entry central?]
  (let [encoded (fn [text what] (short-octets (clojure.core/text->octets (or text "") (.-charset zip)) what))
        name (encoded (.-name entry) "entry name")
        comment (encoded (when central? (.-comment entry)) "entry comment")
        extra (short-octets (extra-octets entry) "extra field")
        version (if (k/= 0 (.-method entry)) 10 20)
        known (fn [n] (if (or central? (k/= version 10)) n 0))]
    (write-archive! zip
                    (if central? (little-fields central-signature 4 version 2) (little-fields local-signature 4))
                    (little-fields version 2 (.-flags entry) 2 (.-method entry) 2 (dos-time (.-time entry)) 4 (known (.-crc entry)) 4
                                   (narrow-field (known (.-packed-size entry)) 4) 4 (narrow-field (known (.-size entry)) 4) 4
                                   (k/octet-count name) 2 (k/octet-count extra) 2)
                    (if central? (little-fields (k/octet-count comment) 2 0 8 (narrow-field (.-place entry) 4) 4) (k/new-octets 0))
                    name extra comment)))

(defn- prepare-entry! [^ZipOutputStream zip ^ZipEntry entry]
  (when (k/= -1 (.-time entry)) (set! (.-time entry) (System/currentTimeMillis)))
  (when (k/= -1 (.-method entry)) (set! (.-method entry) (.-method zip)))
  (when (k/= 0 (.-method entry))
    (set! (.-packed-size entry) (set! (.-size entry) (if (k/< (.-size entry) 0) (.-packed-size entry) (.-size entry))))
    (when (or (k/< (.-size entry) 0) (k/< (.-crc entry) 0))
      (malformed "STORED entry missing size, compressed size, or crc-32")))
  (when (k/table-get (.-names zip) (.-name entry))
    (malformed (k/concat "duplicate entry: " (.-name entry))))
  (k/table-put (.-names zip) (.-name entry) true)
  (set! (.-flags entry) (k/+ (.-method entry) (if (k/= (.-charset zip) StandardCharsets/UTF_8) 0x800 0)))
  (set! (.-place entry) (.-written zip)))

(defn- end-entry! [^ZipOutputStream zip ^ZipEntry entry]
  (let [deflater (.-deflater zip)
        crc (.getValue (.-crc zip))]
    (if (k/= 0 (.-method entry))
      (check-entry entry (.-stored zip) (.-stored zip) crc)
      (do (finish-deflating! zip)
          (set! (.-crc entry) crc)
          (set! (.-size entry) (.getBytesRead deflater))
          (set! (.-packed-size entry) (.getBytesWritten deflater))
          (write-archive! zip (little-fields descriptor-signature 4 crc 4 (narrow-field (.-packed-size entry) 4) 4
                                             (narrow-field (.-size entry) 4) 4))))
    (set! (.-written zip) (k/+ (.-written zip) (.-packed-size entry)))
    (set! (.-stored zip) 0)
    (.reset deflater)
    (.reset (.-crc zip))
    ;; The program may change or reuse its own entry.
    (k/apush (.-entries zip) (.clone entry))))

;; entries is a raw array of those that are complete, and nil once the archive is. written counts octets up to the
;; current entry's data, and stored those of that data, if it is not compressed.
(defclass java.util.zip.ZipOutputStream [charset method comment entries names entry written stored] [DeflaterOutputStream]
  (setLevel [_ level] (.setLevel deflater level))
  (setMethod [_ x] (set! method (checked-method x)) nil)
  (setComment [_ text] (set! comment (short-octets (clojure.core/text->octets (or text "") charset) "ZIP file comment")) nil)
  (putNextEntry [this next-entry]
    (.closeEntry this)
    (when-not entries (malformed "The archive is finished"))
    (prepare-entry! this (clojure.core/expect-instance ZipEntry next-entry))
    (write-header! this next-entry false)
    (set! entry next-entry)
    nil)
  (write [this bytes start length]
    (cond
      closed? (clojure.core/stream-closed)
      (zero? length) nil
      (nil? entry) (malformed "no current ZIP entry")
      (k/= 8 (.getMethod entry)) (deflate-from this bytes start length)
      (k/> (set! stored (k/+ stored (long length))) (.getSize entry)) (malformed "attempt to write past end of STORED entry")
      :else (do (.write out bytes start length) (.update crc bytes start length))))
  (closeEntry [this]
    (when closed? (clojure.core/stream-closed))
    (when entry
      (end-entry! this entry)
      (set! entry nil)))
  (finish [this]
    (.closeEntry this)
    (when-let [complete entries]
      (set! entries nil)
      (let [start written
            total (narrow-field (k/alength complete) 2)]
        (dotimes [index total] (write-header! this (k/aget complete index) true))
        (write-archive! this
                        (little-fields end-signature 4 0 4 total 2 total 2 (k/- written start) 4 (narrow-field start 4) 4 (k/octet-count comment) 2)
                        comment)))))

(defn ZipOutputStream/new
  ([out] (ZipOutputStream/new out StandardCharsets/UTF_8))
  ([out charset]
   (k/make ZipOutputStream (clojure.core/expect-instance OutputStream out) (Deflater. -1 true) (CRC32.) false false
           charset 8 (k/new-octets 0) (k/array) (k/table) nil 0 0)))
