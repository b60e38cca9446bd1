;; Strings are indexed by UTF-16 unit, and indexes must be in range. A character that a program sees is one unit.
;; Inside the library it may be any code point. Whatever joins text makes a pair of surrogates that meet.
(ns jolt.kernel)

;; For text_indexes.janet.
(defslots RecentTexts [older newer older-offsets newer-offsets])

(defprimitive concat "Joins strings and characters into a string." [& parts] {:returns :string :effects :none})
(defprimitive text? "True for a string or a character." [x] {:returns :boolean :effects :none})
(defprimitive text-length "The number of UTF-16 units." [s] {:returns :index :effects :none})
(defprimitive char-at "The character at an index, or nil for any value that is not an index in range." [s index] {:effects :none})
(defprimitive substring "The characters from start up to end, or nil if those are no range in s. end may be nil." [s start end] {:effects :none})
(defprimitive index-of "The first index of the text part at or after from, or nil. part is not unpaired?." [s part from])
(defprimitive char-code "The code point of a character." [c] {:returns :index :effects :none})
(defprimitive code-char "The character for a code point." [code] {:effects :none})
(defprimitive integer-text "A narrow or wide long in decimal." [n] {:returns :string :effects :none})
(defprimitive keyword "The keyword whose text, without the colon, is s." [s] {:janet keyword/slice :effects :none})
(defprimitive keyword-text "A keyword's text, without the colon." [k] {:janet string/slice :returns :string :effects :none})
(defprimitive string-hash "The JVM's String.hashCode." [s])
(defprimitive precedes?
  "Orders two host numbers by value, or two strings, characters or keywords in the host's order of text."
  [a b]
  {:janet < :returns :boolean})
(defprimitive host-ordered?
  "True when precedes? is sure to order a raw array of strings or keywords as compare does."
  [texts]
  {:returns :boolean})

(defprimitive buffer "An empty text buffer. Programs never see one." [] {:effects :allocates})
(defprimitive buffer-push
  "Appends strings, characters and keywords without their colon, and returns the buffer."
  [buffer & texts]
  {:janet buffer/push-string :effects :stores})
(defprimitive buffer-push-integer "Appends a narrow long in decimal, and returns the buffer." [buffer n])
(defprimitive buffer-clear "Empties the buffer, and returns it." [buffer] {:janet buffer/clear})
(defprimitive buffer-text "The buffer's contents." [buffer] {:returns :string :effects :reads})

;; An offset counts the host's own storage units, so a walk by offset needs no index table.
;; Its value differs between hosts, and programs never see one. An ASCII character takes one unit.
(defprimitive text-size "The offset of the end of a string, or the units that a character takes." [x] {:janet length :returns :index})
(defprimitive unit-at "The unit at an offset, or nil outside the string or keyword. One below 128 is an ASCII character." [s offset] {:janet get})
(defprimitive ascii-char "The character at an offset if it is ASCII, or nil." [s offset])
(defprimitive offset-char "The code point at an offset as a character, or nil at the end." [s offset])
(defprimitive offset-after "The offset after the code point at an offset." [s offset] {:returns :index})
(defprimitive offset-before "The offset of the code point that ends at an offset." [s offset] {:returns :index})
(defprimitive offset-slice "The text between two offsets, neither within a pair." [s start end] {:janet string/slice :returns :string})
(defprimitive buffer-push-slice "Appends the text between two offsets, and returns the buffer." [buffer s start end])
(defprimitive offset-of "The first offset of the string part at or after from, or nil." [s part from])
(defprimitive index->offset "The offset of the character at an index, or of the end." [s index] {:returns :index})
(defprimitive offset->index "The number of characters before an offset." [s offset] {:returns :index})

;; A walk by UTF-16 unit also stops at an offset within each pair, where offset-char gives the low surrogate.
(defprimitive offset-unit "The UTF-16 unit at an offset as a character, or nil at the end." [s offset])
(defprimitive unit-after "The offset after the UTF-16 unit at an offset." [s offset] {:returns :index})
(defprimitive unit-before "The offset of the UTF-16 unit that ends at an offset." [s offset] {:returns :index})
(defprimitive unit-slice "The text between any two offsets." [s start end] {:returns :string})
(defprimitive within-pair? "True for an offset between the halves of a pair." [s offset] {:returns :boolean})
(defprimitive unpaired?
  "True when a string or character has a lone surrogate. The hosts' searches differ over whether that matches half of a pair."
  [x]
  {:returns :boolean})
(defprimitive writable
  "A piece of text for an encoder, with a question mark for each lone surrogate. A high one at the end may be completed
  by the next piece, so it waits in held, a raw array that starts empty."
  [held s]
  {:returns :string})

(defprimitive known-ascii? "Like ascii?, but remembers the answer for a long string." [s] {:returns :boolean})
(defprimitive ascii? "True when every character of a string or keyword is ASCII." [s] {:returns :boolean})
(defprimitive ascii-upper "A string with its ASCII letters in upper case." [s] {:janet string/ascii-upper :returns :string})
(defprimitive ascii-lower "A string with its ASCII letters in lower case." [s] {:janet string/ascii-lower :returns :string})
(defprimitive ascii-reverse "An ASCII string backwards." [s] {:janet string/reverse :returns :string})
(defprimitive only? "True when every character of s is in the ASCII string allowed." [allowed s] {:janet string/check-set :returns :boolean})
(defprimitive trim-among "s without those characters of an ASCII string that are at its ends." [s dropped] {:janet string/trim :returns :string})
(defprimitive prefix? "True when s starts with the string part." [part s] {:janet string/has-prefix? :returns :boolean})
(defprimitive suffix? "True when s ends with the string part." [part s] {:janet string/has-suffix? :returns :boolean})
(defprimitive join-text "Joins a raw array of strings and characters." [parts separator] {:returns :string})
(defprimitive split-text "A raw array of the pieces of s around a string that is not empty." [separator s] {:janet string/split})
(defprimitive replace-text "s with replacement for each occurrence of a string that is not empty." [part replacement s] {:returns :string})
(defprimitive repeat-text "Zero or more copies of a string that is not unpaired?, joined." [s times] {:janet string/repeat :returns :string})
