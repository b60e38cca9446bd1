;; Files. A primitive that fails gives nil or false.
(ns jolt.kernel)

(defprimitive failure-reason "Why the latest primitive failed, in the C library's words." [] {:returns :string})

(defprimitive open-file "A handle on a file. The mode is :rb, :wb, :ab, :r+b or :w+b, as for fopen." [path mode])
(defprimitive read-handle
  "Stores up to length octets from an index on, waiting only for the first. Returns how many, which is 0 at the end."
  [handle octets index length])
(defprimitive write-handle "Writes the octets from start up to end, and buffers nothing." [handle octets start end] {:returns :boolean})
(defprimitive seek-handle "Moves by an offset from :set, :cur or :end, and returns the new position." [handle origin offset])
(defprimitive resize-handle "Cuts a file short, or adds zeros." [handle size] {:returns :boolean})
(defprimitive sync-handle "Waits until what was written is on the disk." [handle] {:returns :boolean})
(defprimitive close-handle "Closes a handle that is open." [handle] {:returns :boolean})

(defslots FileStatus [kind size bits device inode links user group])
(defprimitive file-status
  "A raw array of a file's kind (:file, :directory, :link or another), size, permission bits, device, inode,
  count of links, user and group."
  [path follow-links?])
(defslots FileTimes [accessed modified created changed])
(defprimitive file-times
  "A raw array of the times of access, modification, creation and the latest change of status, in microseconds."
  [path follow-links?])
(defprimitive file-mode "All of the bits of a file's mode, where the system tells them." [path follow-links?])
(defprimitive accessible? "True when this process may read (4), write (2) or run (1) a file." [path bit] {:returns :boolean})
(defprimitive set-permissions "Sets a file's permission bits." [path bits] {:returns :boolean})
(defprimitive set-file-times
  "Sets the times of access and modification, in microseconds."
  [path accessed modified follow-links?]
  {:returns :boolean})
(defprimitive set-owners "Sets the ids of a file's user and group, but for one that is -1." [path user group follow-links?] {:returns :boolean})
(defprimitive list-directory "A raw array of the names in a directory, sorted." [path])
(defprimitive create-file "Creates an empty file with permission bits, less the umask. Fails if the name is taken." [path bits] {:returns :boolean})
(defprimitive make-directory "Creates one directory with permission bits, less the umask." [path bits] {:returns :boolean})
(defprimitive make-link "Creates a hard or symbolic link to a target." [path target symbolic?] {:returns :boolean})
(defprimitive read-link "The target of a symbolic link." [path])
(defprimitive delete-file "Removes a file, a link or an empty directory." [path] {:returns :boolean})
(defprimitive rename-file "Moves a file." [from to] {:returns :boolean})
(defprimitive real-path "The absolute path without links." [path])
