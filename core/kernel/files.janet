(var kernel/last-failure "")

(defn kernel/failure-reason []
  kernel/last-failure)

(defn kernel/fail [reason]
  (set kernel/last-failure reason)
  nil)

# Janet puts the path before the reason for some calls, and after it for others.
(defn kernel/reason-in [problem path]
  (def [before after] [(string path ": ") (string ": " path)])
  (cond
    (def at (if path (string/find before problem))) (string/slice problem (+ at (length before)))
    (def at (if path (string/find after problem))) (string/slice problem 0 at)
    problem))

(defn kernel/attempt
  "The result of a call, with true for nil; or nil if it fails. Its first argument may be a path."
  [f & arguments]
  (try
    (let [result (f ;arguments)] (if (= nil result) true result))
    ([problem fiber]
      # Anything else is an interrupt.
      (unless (string? problem) (propagate problem fiber))
      (kernel/fail (kernel/reason-in problem (if (string? (get arguments 0)) (in arguments 0)))))))

(defn kernel/c-failure []
  (kernel/fail (kernel/c-reason)))

(defn kernel/open-plainly [path mode]
  (or (kernel/attempt file/open path (keyword mode "n"))
      # The collector closes the files that nothing holds.
      (when (string/has-prefix? "Too many open files" kernel/last-failure)
        (gccollect)
        (kernel/attempt file/open path (keyword mode "n")))))

# From each file that is open for writing to its path and inode.
(def kernel/written-files (table/weak-keys 0))

(defn kernel/open-file [path mode]
  (kernel/flush-out)
  (def kind (unless (string/find "\0" path) (os/stat path :mode)))
  (cond
    (string/find "\0" path) (kernel/fail "Invalid file path")
    (= kind :directory) (kernel/fail "Is a directory")
    (when-let [file (kernel/open-plainly path mode)]
      (unless (= mode :rb) (put kernel/written-files file [path (os/stat path :inode)]))
      # Opening the file waits for a writer. A stream then gives what has come, where the file would wait for more.
      (if (and (= mode :rb) (or (= kind :fifo) (and (= kind :character) (os/isatty file))))
        (defer (file/close file) (kernel/attempt os/open path :r))
        file))))

(def kernel/passing-octets @"")

(defn kernel/read-from-file [file size]
  (def octets (buffer/clear kernel/passing-octets))
  (if (kernel/attempt file/read file size octets)
    (do
      # This forgets the end, as the file may grow.
      (if (< (length octets) size) (kernel/attempt file/seek file :cur 0))
      octets)
    (kernel/c-failure)))

(defn kernel/read-handle [handle octets index size]
  (def piece
    (if (= (type handle) :core/file)
      (kernel/read-from-file handle (min size 0x100000))
      (do (kernel/flush-out) (kernel/attempt |(or (ev/read handle size) "")))))
  (when piece
    (buffer/blit octets piece index)
    (length piece)))

(defn kernel/write-handle [handle octets start end]
  # Whoever sees this write must also see what was printed before it.
  (kernel/flush-out)
  (def whole? (= (- end start) (length octets)))
  (truthy?
    (if (= (type handle) :core/file)
      (let [piece (if whole? octets (buffer/blit (buffer/clear kernel/passing-octets) octets 0 start end))]
        (or (kernel/attempt |(file/flush (file/write handle piece))) (kernel/c-failure)))
      (kernel/attempt ev/write handle (string/slice octets start end)))))

(defn kernel/seek-handle [handle origin offset]
  (if (and (= (type handle) :core/file) (kernel/attempt file/seek handle origin offset))
    (file/tell handle)
    (kernel/fail "Illegal seek")))

(defn kernel/unsupported []
  (kernel/fail "Operation not supported"))

# For a function that returns 0 unless it fails. Where there is none, the other way is taken.
(defn kernel/change-by-libc [other-way name & arguments]
  (kernel/flush-out)
  (def result
    (unless (some |(and (string? $) (string/find "\0" $)) arguments)
      (kernel/libc :int name ;arguments)))
  (truthy? (cond (= result nil) (other-way) (= result 0) true (kernel/c-failure))))

# Janet does not tell a file's descriptor, so this opens another on the same file.
(defn kernel/change-open-file [handle flags name & arguments]
  (def [path inode] (in kernel/written-files handle []))
  (def descriptor (if (and path (= inode (os/stat path :inode))) (kernel/libc :int "open" path flags)))
  (if (and descriptor (>= descriptor 0))
    (defer (kernel/libc :int "close" descriptor)
      (kernel/change-by-libc kernel/unsupported name descriptor ;arguments))
    (truthy? (kernel/fail "The file can no longer be opened by its name"))))

(defn kernel/resize-handle [handle size]
  (kernel/attempt file/flush handle)
  (kernel/change-open-file handle 1 "ftruncate" size))

(defn kernel/sync-handle [handle]
  (or (not (in kernel/written-files handle)) (kernel/change-open-file handle 0 "fsync")))

(defn kernel/close-handle [handle]
  (truthy? (or (kernel/attempt |(:close handle)) (kernel/c-failure))))

(defn kernel/stat [path follow-links?]
  (or (kernel/attempt |(or ((if follow-links? os/stat os/lstat) path) false))
      # Only other calls give the reason.
      (if (kernel/attempt os/realpath path) (kernel/fail "No such file or directory"))))

# Linux's statx has one layout on every processor.
(defn kernel/statx [path follow-links?]
  (def details (buffer/new-filled 256))
  (if (= 0 (kernel/libc :int "statx" -100 path (if follow-links? 0 0x100) 0x8E3 details)) details))

# Janet's times are whole seconds.
(defn kernel/file-times [path follow-links?]
  (when (def status (kernel/stat path follow-links?))
    (def details (kernel/statx path follow-links?))
    (defn micros [offset]
      (+ (* 1e6 (int/to-number (kernel/ffi 'ffi/read :s64 details offset)))
         (div (kernel/ffi 'ffi/read :int details (+ offset 8)) 1000)))
    (if details
      (map micros [64 112 (if (= 0 (band 0x800 (kernel/ffi 'ffi/read :int details))) 112 80) 96])
      (map |(* 1e6 (in status $)) [:accessed :modified :modified :changed]))))

(defn kernel/file-status [path follow-links?]
  (when (def status (kernel/stat path follow-links?))
    (map status [:mode :size :int-permissions :dev :inode :nlink :uid :gid])))

(defn kernel/file-mode [path follow-links?]
  (when (def details (kernel/statx path follow-links?))
    (kernel/ffi 'ffi/read :u16 details 28)))

(defn kernel/accessible? [path bit]
  (def status (kernel/file-status path true))
  (def answer (if status (kernel/libc :int "access" path bit)))
  (if answer (= answer 0) (and (truthy? status) (not= 0 (band (in status :FileStatus/bits) (* bit 64))))))

(defn kernel/set-permissions [path bits]
  (kernel/change-by-libc |(kernel/attempt os/chmod path bits) "chmod" path bits))

(defn kernel/set-file-times [path accessed modified follow-links?]
  (def times @"")
  (each micros [accessed modified]
    (each part [(div micros 1e6) (* 1000 (mod micros 1e6))]
      (int/to-bytes (int/s64 part) nil times)))
  (defn touch []
    (if follow-links?
      (kernel/attempt os/touch path (div accessed 1e6) (div modified 1e6))
      (kernel/unsupported)))
  (case (os/which)
    :linux (kernel/change-by-libc touch "utimensat" -100 path times (if follow-links? 0 0x100))
    :macos (kernel/change-by-libc touch "utimensat" -2 path times (if follow-links? 0 0x20))
    (truthy? (touch))))

(defn kernel/set-owners [path user group follow-links?]
  (kernel/change-by-libc kernel/unsupported (if follow-links? "chown" "lchown") path user group))

(defn kernel/list-directory [path]
  (when (def names (kernel/attempt os/dir path))
    (sort names)))

(defn kernel/create-file [path bits]
  (truthy? (kernel/attempt |(:close (os/open path :wce bits)))))

(defn kernel/make-directory [path bits]
  (defn make []
    (def made (kernel/attempt os/mkdir path))
    (if (= made false) (kernel/fail "File exists"))
    (and made (or (= bits 8r777) (kernel/set-permissions path bits))))
  (kernel/change-by-libc make "mkdir" path bits))

(defn kernel/make-link [path target symbolic?]
  (kernel/change-by-libc |(kernel/attempt os/link target path symbolic?) (if symbolic? "symlink" "link") target path))

(defn kernel/read-link [path]
  (kernel/attempt os/readlink path))

(defn kernel/delete-file [path]
  (truthy? (kernel/attempt (if (= :directory (get (kernel/file-status path false) :FileStatus/kind)) os/rmdir os/rm) path)))

(defn kernel/rename-file [from to]
  (truthy? (kernel/attempt os/rename from to)))

(defn kernel/real-path [path]
  (kernel/attempt os/realpath path))
