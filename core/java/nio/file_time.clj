(ns clojure.core)

(defclass java.nio.file.attribute.FileTime [instant] [Comparable]
  (toInstant [_] instant)
  (toMillis [_] (.toEpochMilli instant))
  (to [_ unit]
    (+ (.convert unit (.getEpochSecond instant) TimeUnit/SECONDS) (.convert unit (.getNano instant) TimeUnit/NANOSECONDS)))
  (compareTo [_ other] (Long/signum (.compareTo instant (.toInstant (expect-instance FileTime other)))))
  (equals [_ other] (and (instance? FileTime other) (.equals instant (.toInstant other))))
  (hashCode [_] (.hashCode instant))
  (toString [_]
    (loop [text (.toString instant)]
      (if (and (k/index-of text "." 0) (k/suffix? "0Z" text)) (recur (str (subs text 0 (- (count text) 2)) "Z")) text))))

(defn FileTime/from
  ([instant] (FileTime. (expect-instance Instant instant)))
  ([n unit]
   (let [seconds (.toSeconds unit n)]
     (FileTime. (Instant/ofEpochSecond seconds (.toNanos unit (- n (.convert unit seconds TimeUnit/SECONDS))))))))

(defn FileTime/fromMillis [millis]
  (FileTime. (Instant/ofEpochMilli millis)))
