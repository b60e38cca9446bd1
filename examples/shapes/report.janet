# A Janet program that uses a Clojure library. In this folder:
#   jolt compile src
#   janet report.janet
(import ./out/geo/area)

(def rooms [{:name "hall" :w 2 :h 3} {:name "study" :w 2.5 :h 4} {:name "kitchen" :w 4 :h 3}])

(each {:name name :area size} (area/largest 2 rooms)
  (print name ": " size))

(print "hall and kitchen: " (area/total-area [(first rooms) (last rooms)]))

(try
  (area/area {:w 1})
  ([problem] (print "refused: " problem)))
