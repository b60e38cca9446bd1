(defn kernel/text->utf-8 [s]
  (buffer (if (kernel/unpaired? s) (kernel/mask-surrogates s) s)))

(def kernel/well-formed-utf-8
  (let [more '(range "\x80\xBF")]
    (peg/compile ~(* (any (+ (some (range "\0\x7F"))
                             (* (range "\xC2\xDF") ,more)
                             (* (+ (* "\xE0" (range "\xA0\xBF"))
                                   (* "\xED" (range "\x80\x9F"))
                                   (* (range "\xE1\xEC" "\xEE\xEF") ,more)
                                   (* "\xF0" (range "\x90\xBF") ,more)
                                   (* (range "\xF1\xF3") ,more ,more)
                                   (* "\xF4" (range "\x80\x8F") ,more))
                                ,more)))
                     -1))))

(defn kernel/utf-8->text [octets]
  (if (or (string/check-set kernel/ascii-bytes octets) (peg/match kernel/well-formed-utf-8 octets))
    (string/slice octets)))
