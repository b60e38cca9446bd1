;; A line is a raw array of the places of waiting tasks, in order. A place is a raw array of a signal.
(ns clojure.core)

(defn- millis-now []
  (k// (k/clock-nanos) 1000000))

(defn- millis-until [deadline]
  (when deadline (wait-millis (k/- deadline (millis-now)))))

(defn- wake-first [line]
  (when-let [place (k/at line 0)]
    (k/raise (k/aget place 0)))
  nil)

(defn- leave-line [line place]
  (loop [index 0]
    (when (k/< index (k/alength line))
      (if (k/= place (k/aget line index))
        (k/aremove line index)
        (recur (k/+ index 1))))))

(defn- await-patiently
  "Waits for a signal, and says whether it came. patience is some milliseconds, nil for no limit, or :uninterruptible."
  [signal patience]
  (if (k/= patience :uninterruptible)
    (do (k/await-through-interrupts signal) true)
    (k/await signal patience)))

(defn- wait-in-line
  "Waits until (attempt) is truthy, trying it when woken, and says whether that happened in time. Only the first in
  line is woken, and wakes the next as it leaves."
  [line attempt patience]
  (when-not (k/= patience :uninterruptible)
    (check-interrupt))
  (if (attempt)
    true
    (let [place (k/array nil)
          deadline (when (k/number? patience) (k/+ (millis-now) patience))]
      (k/apush line place)
      (try
        (loop [patience patience]
          (cond
            (not (await-patiently (k/aget (k/aset place 0 (k/signal)) 0) patience)) false
            (attempt) true
            :else (recur (or (millis-until deadline) patience))))
        (finally
          (leave-line line place)
          (wake-first line))))))

(defn- try-once
  "Like wait-in-line with no wait. The caller may be polling, so a failure lets the other tasks run."
  [attempt]
  (if (attempt) true (do (k/give-way) (boolean (attempt)))))
