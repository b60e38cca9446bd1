;; Files that are read and written at any position: FileChannel and RandomAccessFile.
(ns clojure.core)

(definterface java.nio.channels.Channel [Closeable])
(definterface java.nio.channels.ReadableByteChannel [Channel])
(definterface java.nio.channels.WritableByteChannel [Channel])
(definterface java.nio.channels.ByteChannel [ReadableByteChannel WritableByteChannel])
(definterface java.nio.channels.SeekableByteChannel [ByteChannel])
(defclass java.nio.channels.ClosedChannelException [] [IOException])
(defclass java.nio.channels.NonReadableChannelException [] [IllegalStateException])
(defclass java.nio.channels.NonWritableChannelException [] [IllegalStateException])

(defn- read-into-buffer [in ^Buffer buffer]
  (let [size (.read in (writable-items buffer) (k/+ (.-offset buffer) (.-at buffer)) (long (.remaining buffer)))]
    (advance-buffer buffer (max size 0))
    size))

(defn- write-from-buffer [out buffer]
  (let [octets (.takeOctets buffer)]
    (write-octets out octets)
    (k/octet-count octets)))

(defn- seek-to [handle position]
  (or (k/seek-handle handle :set (within position Long/MAX_VALUE "position")) (io-failure)))

(defn- resize-handle [handle size]
  (let [position (or (k/seek-handle handle :cur 0) (io-failure))]
    (when-not (k/resize-handle handle size)
      (io-failure))
    (seek-to handle (min position size))
    nil))

(defn- sync-handle [handle]
  (when-not (k/sync-handle handle)
    (io-failure)))

;; The owner has the handle. It reads and writes as a stream does, and is closed with the channel.
(defclass java.nio.channels.FileChannel [owner reads? writes?] [SeekableByteChannel]
  (isOpen [_] (some? (.fileHandle owner)))
  (close [_] (.close owner))
  (openHandle [_] (or (.fileHandle owner) (throw (ClosedChannelException.))))
  (source [this]
    (.openHandle this)
    (if reads? owner (throw (NonReadableChannelException.))))
  (target [this]
    (.openHandle this)
    (if writes? owner (throw (NonWritableChannelException.))))
  (size [this] (or (handle-size (.openHandle this)) 0))
  (position [this] (or (k/seek-handle (.openHandle this) :cur 0) (io-failure)))
  (position [this position]
    (seek-to (.openHandle this) position)
    this)
  (atPosition [this position f]
    (let [before (.position this)]
      (.position this position)
      (try (f) (finally (.position this before)))))
  (read [this buffer] (read-into-buffer (.source this) (expect-instance ByteBuffer buffer)))
  (read [this buffer position] (.atPosition this position (fn [] (.read this buffer))))
  (write [this buffer] (write-from-buffer (.target this) (expect-instance ByteBuffer buffer)))
  (write [this buffer position] (.atPosition this position (fn [] (.write this buffer))))
  (truncate [this size]
    (resize-handle (.fileHandle (.target this)) (min (within size Long/MAX_VALUE "size") (.size this)))
    (.position this (min (.position this) size)))
  (force [this _metadata?] (sync-handle (.openHandle this)))
  (transferTo [this position length target] (.atPosition this position (fn [] (copy-channel this target length))))
  (transferFrom [this source position length] (.atPosition this position (fn [] (copy-channel source this length)))))

(defn- copy-channel [source target length]
  (loop [buffer (ByteBuffer/allocate 65536) copied 0]
    (if (pos? (.read source (.limit (.clear buffer) (min 65536 (- length copied)))))
      (recur buffer (+ copied (.write target (.flip buffer))))
      copied)))

(defclass java.io.FileDescriptor [owner] []
  (valid [_] (some? (.fileHandle owner)))
  (sync [_] (sync-handle (or (.fileHandle owner) (stream-closed)))))

(extend-class FileInputStream
  (fileHandle [^FileInputStream in] (.-handle in))
  (getChannel [in] (FileChannel. in true false))
  (getFD [in] (FileDescriptor. in)))

(extend-class FileOutputStream
  (fileHandle [^FileOutputStream out] (.-handle out))
  (getChannel [out] (FileChannel. out false true))
  (getFD [out] (FileDescriptor. out)))

(defclass java.io.RandomAccessFile [in writes?] [DataReading DataWriting Closeable]
  (fileHandle [_] (.fileHandle in))
  (openHandle [_] (or (.fileHandle in) (stream-closed)))
  (getChannel [this] (FileChannel. this true writes?))
  (getFD [this] (FileDescriptor. this))
  (getFilePointer [this] (or (k/seek-handle (.openHandle this) :cur 0) (io-failure)))
  (seek [this position]
    (when (neg? position)
      (throw (IOException. "Negative seek offset")))
    (seek-to (.openHandle this) position)
    nil)
  (length [this] (or (handle-size (.openHandle this)) 0))
  (setLength [this size] (resize-handle (.openHandle this) (long size)))
  (skip [this n] (.skip in (max 0 (min n (.available in)))))
  (unreadLast [this _octet] (k/seek-handle (.openHandle this) :cur -1))
  (read [_] (.read in))
  (read [_ bytes] (.read in bytes))
  (read [_ bytes start length] (.read in bytes start length))
  (output [this]
    (when-not writes?
      (throw (IOException. "Bad file descriptor")))
    ;; The C library needs a seek between a read and a write.
    (k/seek-handle (.openHandle this) :cur 0)
    (k/make FileOutputStream (.openHandle this)))
  (write [this x] (.write (.output this) x))
  (write [this bytes start length] (.write (.output this) bytes start length))
  (close [_] (.close in)))

(defn RandomAccessFile/new [file mode]
  (case mode
    "r" (k/make RandomAccessFile (FileInputStream. file) false)
    "rw" (do (close-handle (open-handle file :ab))
             (k/make RandomAccessFile (k/make FileInputStream (open-handle file :r+b)) true))
    ("rws" "rwd") (unavailable (k/concat "The mode " mode " of RandomAccessFile"))
    (throw (IllegalArgumentException. (str "Illegal mode \"" mode "\" must be one of \"r\", \"rw\", \"rws\", or \"rwd\"")))))

(defn FileChannel/open
  ([path options] (FileChannel/open path options nil))
  ([path options attributes]
   (let [option? (option-names options)
         writes? (boolean (some option? ["WRITE" "APPEND"]))
         handle (open-path path option? (initial-bits attributes 0666))]
     (when (option? "APPEND") (k/seek-handle handle :end 0))
     (FileChannel. (k/make RandomAccessFile (k/make FileInputStream handle) writes?) (or (not writes?) (option? "READ")) writes?))))

(defn Files/newByteChannel
  ([path options] (FileChannel/open path options))
  ([path options attributes] (FileChannel/open path options attributes)))

;; stream is nil once the channel is closed.
(defclass jolt.StreamChannel [stream] [ByteChannel]
  (isOpen [_] (some? stream))
  (read [_ buffer] (read-into-buffer (or stream (throw (ClosedChannelException.))) buffer))
  (write [_ buffer] (write-from-buffer (or stream (throw (ClosedChannelException.))) buffer))
  (close [_]
    (when-let [open stream]
      (set! stream nil)
      (.close open))))

(defclass jolt.ChannelInput [channel] [InputStream]
  (read [_ bytes start length] (.read channel (ByteBuffer/wrap bytes start length)))
  (close [_] (.close channel)))

(defclass jolt.ChannelOutput [channel] [OutputStream]
  (write [_ bytes start length]
    (let [buffer (ByteBuffer/wrap bytes start length)]
      (while (.hasRemaining buffer) (.write channel buffer))))
  (close [_] (.close channel)))

(defclass java.nio.channels.Channels [] [])

(defn Channels/newChannel [stream] (StreamChannel. (non-null stream)))
(defn Channels/newInputStream [channel] (ChannelInput. (expect-instance ReadableByteChannel channel)))
(defn Channels/newOutputStream [channel] (ChannelOutput. (expect-instance WritableByteChannel channel)))
