(ns clojure.main
  "What editors ask for when they connect.")

(def repl-requires
  "The arguments of the require that gives a namespace the helpers of the prompt."
  '[[clojure.repl :refer [apropos dir doc find-doc pst source]]
    [clojure.pprint :refer [pp pprint]]])
