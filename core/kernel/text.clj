;; Strings are indexed by code point. Indexes must be in range.
(ns jolt.kernel)

(defprimitive concat "Joins strings and characters into a string." [& parts] {:janet string :returns :string})
(defprimitive text-length "The number of characters." [s] {:returns :index})
(defprimitive char-at "The character at an index." [s index])
(defprimitive substring "The characters from start up to end." [s start end] {:returns :string})
(defprimitive index-of "The first index of the string part at or after from, or nil." [s part from])
(defprimitive char-code "The code point of a character." [c] {:returns :index})
(defprimitive code-char "The character for a code point." [code])
(defprimitive integer-text "A narrow or wide long in decimal." [n] {:returns :string})
(defprimitive keyword "The keyword whose text, without the colon, is s." [s] {:janet keyword})
(defprimitive keyword-text "A keyword's text, without the colon." [k] {:janet string :returns :string})
(defprimitive text-hash "A signed 32-bit hash of a string, keyword or character; the same on both hosts." [x] {:janet hash})

(defprimitive buffer "An empty text buffer. Programs never see one." [] {:janet buffer})
(defprimitive buffer-push "Appends a string or character, and returns the buffer." [buffer text] {:janet buffer/push-string})
(defprimitive buffer-text "The buffer's contents." [buffer] {:janet string :returns :string})
