(ns clojure.core)

(defn ^{:returns :double} rand
  "A random double from 0 up to n, or up to 1."
  {:sees :value, :unrepeatable true}
  ([] (box-double (k/random)))
  ([n] (box-double (k/* (unbox-double n) (k/random)))))

(defn ^{:returns :long} rand-int
  "A random integer from 0 up to, but not including, n."
  {:overloads #{:boxed-result}, :width :int, :sees :value, :unrepeatable true}
  [n]
  (int (rand n)))

(defn- check-random-range [origin bound]
  (when-not (< origin bound)
    (throw (IllegalArgumentException.
            (if (zero? origin) "bound must be positive" "bound must be greater than origin")))))

(defn- random-in-range
  "An unbiased integer from origin up to bound, drawn as Java does from random integers of a size in bits."
  [draw size origin bound]
  (check-random-range origin bound)
  (let [wrap (if (k/= size 32) unchecked-int unchecked-long)
        span (wrap (unchecked-subtract bound origin))
        mask (wrap (unchecked-dec span))]
    (loop [drawn (draw)]
      (cond
        (zero? (bit-and span mask)) (wrap (unchecked-add (bit-and drawn mask) origin))
        (neg? span) (if (and (<= origin drawn) (< drawn bound)) drawn (recur (draw)))
        :else (let [positive (bit-clear (bit-shift-right drawn 1) 63)
                    positive (if (k/= size 32) (bit-and positive Integer/MAX_VALUE) positive)
                    offset (rem positive span)]
                (if (neg? (wrap (unchecked-add (- positive offset) mask))) (recur (draw)) (+ origin offset)))))))

;; The 48-bit linear congruential generator that Java specifies.
(defclass java.util.Random [state spare-gaussian] [Serializable]
  (setSeed [_ seed]
    (set! state (bit-and (bit-xor (long seed) 0x5DEECE66D) 0xFFFFFFFFFFFF))
    (set! spare-gaussian nil)
    nil)
  ;; The state and the multiplier are split at 24 bits, so that every product is exact.
  (nextBits [_ bits]
    (let [low (k/mod state 0x1000000)
          middle (k/mod (k/+ (k/* (k/div state 0x1000000) 0xECE66D) (k/* low 0x5DE)) 0x1000000)]
      (set! state (k/mod (k/+ (k/+ (k/* middle 0x1000000) (k/* low 0xECE66D)) 11) 0x1000000000000))
      (k/div state (two-to-the (k/- 48 bits)))))
  (nextBoolean [this] (k/= (.nextBits this 1) 1))
  (nextInt [this] (wrap-int (.nextBits this 32)))
  (nextInt [this bound]
    (check-random-range 0 bound)
    (let [bound (int bound)]
      (loop [drawn (.nextBits this 31)]
        (cond
          (k/= (k/bit-and bound (k/- bound 1)) 0) (k/div drawn (k// 2147483648 bound))
          (k/> (k/+ (k/- drawn (k/mod drawn bound)) bound) 2147483648) (recur (.nextBits this 31))
          :else (k/mod drawn bound)))))
  (nextInt [this origin bound] (random-in-range (fn [] (.nextInt this)) 32 (int origin) (int bound)))
  (nextLong [this]
    (let [high (bit-shift-left (.nextInt this) 32)]
      (unchecked-add high (.nextInt this))))
  (nextLong [this bound] (.nextLong this 0 bound))
  (nextLong [this origin bound] (random-in-range (fn [] (.nextLong this)) 64 (long origin) (long bound)))
  (nextFloat [this] (box-double (k// (.nextBits this 24) 0x1000000)))
  (nextDouble [this]
    (let [high (k/* (.nextBits this 26) 0x8000000)]
      (box-double (k/scale (k/+ high (.nextBits this 27)) -53))))
  (nextDouble [this bound] (.nextDouble this 0 bound))
  (nextDouble [this origin bound]
    (check-random-range origin bound)
    (let [x (+ (* (.nextDouble this) (- (double bound) origin)) origin)]
      (if (< x bound) x (Math/nextDown bound))))
  (nextBytes [this bytes]
    (loop [index 0, bits 0]
      (when (< index (alength bytes))
        (let [bits (if (k/= (k/mod index 4) 0) (.nextInt this) bits)]
          (aset bytes index (unchecked-byte bits))
          (recur (k/+ index 1) (k/shift-right bits 8))))))
  ;; The polar method, which yields two values at a time.
  (nextGaussian [this]
    (if-let [spare spare-gaussian]
      (do (set! spare-gaussian nil) spare)
      (loop []
        (let [x (dec (* 2 (.nextDouble this)))
              y (dec (* 2 (.nextDouble this)))
              square (+ (* x x) (* y y))]
          (if (< 0 square 1)
            (let [factor (Math/sqrt (box-double (k// (k/* -2 (k/log square)) square)))]
              (set! spare-gaussian (* y factor))
              (* x factor))
            (recur)))))))

(defn- random-seed []
  (k/floor (k/* (k/random) 0x1000000000000)))

(defn Random/new
  ([] (Random/new (random-seed)))
  ([seed]
   (let [generator (k/make Random 0 nil)]
     (.setSeed generator seed)
     generator)))

(defclass java.util.concurrent.ThreadLocalRandom [] [Random])

(defn ThreadLocalRandom/current []
  (k/constant (k/make ThreadLocalRandom (random-seed) nil)))
