;; java.util.regex.Matcher. With Java's default bounds, a match sees nothing outside its region.
(ns clojure.core
  (:require [jolt.regex :as regex]
            [jolt.text :as text]))

(defn- latest-marks [^Matcher matcher]
  (or (.-marks matcher) (throw (IllegalStateException. "No match found"))))

(defn- matcher-program [^Matcher matcher]
  (program-of (.-pattern matcher)))

(defn- matcher-index
  "The index in the input of one of a group's ends, or -1. places is the program's opens or closes."
  [^Matcher matcher places group]
  (if-let [offset (k/aget (latest-marks matcher) (k/aget places (regex/group-index (matcher-program matcher) group)))]
    (k/+ (.-base matcher) (k/offset->index (.-subject matcher) offset))
    -1))

(defn- record-match [^Matcher matcher marks]
  (set! (.-marks matcher) marks)
  (when marks
    (set! (.-last-end matcher) (k/aget marks (k/- (k/alength marks) 1))))
  (some? marks))

(defn- start-afresh [^Matcher matcher floor]
  (set! (.-floor matcher) floor)
  (set! (.-marks matcher) nil)
  (set! (.-last-end matcher) floor)
  (set! (.-appended matcher) 0)
  matcher)

(defn- set-subject [^Matcher matcher base subject]
  (set! (.-base matcher) base)
  (set! (.-subject matcher) subject)
  (start-afresh matcher 0))

(defn- set-region
  "A lexer moves only the start of its region, which needs no new subject."
  [^Matcher matcher start end]
  (let [input (.-input matcher)]
    (check-text-range start end (k/text-length input))
    (cond
      (and (k/>= start (.-base matcher)) (k/= end (.regionEnd matcher)))
      (start-afresh matcher (k/index->offset (.-subject matcher) (k/- start (.-base matcher))))

      (k/= end (k/text-length input)) (start-afresh (set-subject matcher 0 input) (k/index->offset input start))
      (k/within-pair? input (k/index->offset input end)) (unavailable "A region that ends within a surrogate pair")
      :else (set-subject matcher start (k/substring input start end)))))

(defn- match-region [^Matcher matcher mode]
  (let [floor (.-floor matcher)]
    (record-match matcher (regex/match-from (matcher-program matcher) (.-subject matcher) mode floor floor floor))))

(defn- matcher-replace [^Matcher matcher replacement all?]
  (let [input (.-input matcher)
        program (matcher-program matcher)]
    (.reset matcher)
    (if (k/string? replacement)
      (regex/replace-by-template program input replacement all?)
      (regex/replace-matches program input
                             (fn [batch at]
                               (record-match matcher (k/aslice batch at (k/+ at (.-marks ^Program program))))
                               ((regex/template-filler program input (as-string (replacement matcher))) batch at))
                             all?))))

(definterface java.util.regex.MatchResult [])

;; subject is the input from the index base to the region's end, and floor the offset in it of the region's start.
;; appended is the index up to which appendReplacement has copied.
(defclass java.util.regex.Matcher [pattern input base subject floor marks last-end appended] [MatchResult]
  (pattern [_] pattern)
  (toString [this]
    (str "java.util.regex.Matcher[pattern=" pattern " region=" (.regionStart this) "," (.regionEnd this)
         " lastmatch=" (when marks (.group this)) "]"))

  (find [this]
    ;; An empty match at the very end is followed by no other, however often find is called.
    (let [from (when last-end (regex/search-start subject (when marks (k/aget marks 0)) last-end))
          found (when from (regex/match-from (program-of pattern) subject :first floor from last-end))]
      (when (and marks (not found) (k/= last-end (k/aget marks 0)))
        (set! last-end nil))
      (record-match this found)))
  (find [this from]
    (check-text-range 0 (as-index from) (k/text-length input))
    (.reset this)
    (set! last-end (k/index->offset input (as-index from)))
    (.find this))
  (matches [this] (match-region this :whole))
  (lookingAt [this] (match-region this :prefix))
  (hasMatch [_] (some? marks))
  (toMatchResult [this] (k/aclone this))

  (matchValue [this] (regex/match-value (program-of pattern) subject (latest-marks this) 0))
  (groupCount [_] (k/- (k/alength (.-opens ^Program (program-of pattern))) 1))
  (namedGroups [_] (.namedGroups pattern))
  (group [this] (.group this 0))
  (group [this group]
    (let [program (program-of pattern)]
      (regex/group-text program subject (latest-marks this) 0 (regex/group-index program group))))
  (start [this] (.start this 0))
  (start [this group] (matcher-index this (.-opens ^Program (program-of pattern)) group))
  (end [this] (.end this 0))
  (end [this group] (matcher-index this (.-closes ^Program (program-of pattern)) group))
  (indexLimit [this] (if (.hasMatch this) (k/+ (.groupCount this) 1) 0))
  (elementAt [this index] (.group this index))

  (reset [this] (set-subject this 0 input))
  (reset [this new-input]
    (set! input (text/text-of new-input))
    (.reset this))
  (region [this start end] (set-region this (as-index start) (as-index end)))
  (regionStart [_] (k/+ base (k/offset->index subject floor)))
  (regionEnd [_] (k/+ base (k/text-length subject)))
  (hasAnchoringBounds [_] true)
  (hasTransparentBounds [_] false)
  (useAnchoringBounds [this anchoring?] (if anchoring? this (unavailable "A region without anchoring bounds")))
  (useTransparentBounds [this transparent?] (if transparent? (unavailable "A region with transparent bounds") this))
  (usePattern [this new-pattern]
    (program-of new-pattern)
    (set! pattern new-pattern)
    (set! marks nil)
    this)

  (replaceAll [this replacement] (matcher-replace this replacement true))
  (replaceFirst [this replacement] (matcher-replace this replacement false))
  (appendReplacement [this builder template]
    (let [replacement ((regex/template-filler (program-of pattern) subject (as-string template)) (latest-marks this) 0)]
      (.append builder (k/concat (subs input appended (.start this)) replacement))
      (set! appended (.end this))
      this))
  (appendTail [_ builder] (.append builder (subs input appended))))

(defn- new-matcher [pattern input]
  (Matcher. pattern input 0 input 0 nil 0 0))

(defn Matcher/quoteReplacement [s]
  (-> (as-string s)
      (text/replace-all "\\" "\\\\")
      (text/replace-all "$" "\\$")))
