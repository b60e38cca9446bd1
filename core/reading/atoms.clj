;; Strings, characters, symbols and keywords.
(ns jolt.reader)

(def ^:private macro-characters (char-table "\";'@^`~()[]{}\\%#"))

(defn- read-escape-digits
  "The value of up to limit digits, which only a blank or a macro character may cut short."
  [reader radix limit exact?]
  (loop [value 0 length 0]
    (let [c (when (k/< length limit) (next-char reader))]
      (if-let [digit (digit-in c radix)]
        (recur (k/+ (k/* value radix) digit) (k/+ length 1))
        (do
          (unread-char reader c)
          (cond
            (and c (not (blank? c)) (not (k/table-get macro-characters c))) (reject "Invalid digit: " c)
            (and exact? (k/< length limit)) (reject "Invalid character length: " length ", should be: " limit)
            :else value))))))

(defn- octal-character [code]
  (if (k/> code 0377)
    (fail "Octal escape sequence must be in range [0, 377].")
    (k/code-char code)))

(defn- read-escape [reader]
  (let [c (next-char reader)]
    (case c
      nil (fail "EOF while reading string")
      (\\ \") c
      \n \newline
      \t \tab
      \r \return
      \b \backspace
      \f \formfeed
      \u (if (digit-in (peek-char reader) 16)
           (k/code-char (read-escape-digits reader 16 4 true))
           (fail "Invalid unicode escape: \\u" (peek-char reader)))
      (if (digit-in c 10)
        (do (unread-char reader c)
            (octal-character (read-escape-digits reader 8 3 false)))
        (fail "Unsupported escape character: \\" c)))))

(defn- read-string-literal [^FormReader reader]
  (let [text (.-text reader)
        end (when text (k/offset-of text "\"" (.-offset reader)))
        body (when end (k/offset-slice text (.-offset reader) end))]
    (if (and body (nil? (k/offset-of body "\\" 0)))
      (do (set! (.-offset reader) (k/+ end 1)) body)
      (read-escaped-string reader))))

(defn- read-escaped-string [reader]
  (loop [buffer (k/buffer)]
    (let [c (next-char reader)]
      (cond
        (k/= c \") (k/buffer-text buffer)
        (nil? c) (fail "EOF while reading string")
        :else (recur (k/buffer-push buffer (if (k/= c \\) (read-escape reader) c)))))))

(defn- unicode-character [token]
  (when-not (and (k/= 5 (k/text-size token)) (digits-from? token 1 16))
    (reject "Invalid unicode character: \\" token))
  (let [code (small-integer token 1 5 16)]
    (if (and (k/>= code 0xd800) (k/<= code 0xdfff))
      (fail "Invalid character constant: \\" token)
      (k/code-char code))))

(defn- read-character [reader]
  (let [initial (or (next-char reader) (fail "EOF while reading character"))
        token (.readToken reader initial)
        size (k/text-size token)]
    (case token
      "newline" \newline
      "space" \space
      "tab" \tab
      "backspace" \backspace
      "formfeed" \formfeed
      "return" \return
      (cond
        (k/= 1 (k/text-length token)) initial
        (k/= initial \u) (unicode-character token)
        (and (k/= initial \o) (k/<= size 4) (digits-from? token 1 8)) (octal-character (small-integer token 1 size 8))
        :else (fail "Unsupported character: \\" token)))))

(defn- last-segment [token]
  (if-let [slash (k/offset-of token "/" 0)]
    (recur (text-from token (k/+ slash 1)))
    token))

(defn- well-formed-name? [token]
  (cond
    (or (k/suffix? ":" token) (k/offset-of token "::" 1)) false
    (or (nil? (k/offset-of token "/" 0)) (k/= token "/") (k/= token ":/")) true
    (or (k/prefix? "/" token) (k/offset-of token ":/" 0)) false
    (k/suffix? "/" token) (k/suffix? "//" token)
    :else (not (digit-in (k/offset-char (last-segment token) 0) 10))))

(defn- interpret-token [reader token]
  (cond
    (k/= token "nil") nil
    (k/= token "true") true
    (k/= token "false") false
    (and (k/> (k/text-size token) 1) (k/not (k/offset-of token "/" 0)) (k/not (k/offset-of token ":" 1)))
    (if (k/= \: (k/ascii-char token 0)) (k/keyword (text-from token 1)) (k/make Symbol nil nil token))

    (or (k/prefix? "::" token) (not (well-formed-name? token))) (or (.unusualName reader token)
                                                                    (fail "Invalid token: " token))
    (k/prefix? ":" token) (keyword (text-from token 1))
    :else (symbol token)))
