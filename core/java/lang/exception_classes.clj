;; The exception family. A class without its own constructor uses Throwable/construct.
(ns clojure.core)

(defclass java.lang.Exception [] [Throwable])
(defclass java.lang.ClassNotFoundException [] [Exception])
(defclass java.lang.CloneNotSupportedException [] [Exception])
(defclass java.lang.InterruptedException [] [Exception])
(defclass java.lang.NoSuchFieldException [] [Exception])
(defclass java.lang.NoSuchMethodException [] [Exception])
(defclass java.util.concurrent.ExecutionException [] [Exception])
(defclass java.util.concurrent.TimeoutException [] [Exception])

(defclass java.io.IOException [] [Exception])
(defclass java.io.EOFException [] [IOException])
(defclass java.io.FileNotFoundException [] [IOException])
(defclass java.io.UnsupportedEncodingException [] [IOException])

(defclass java.lang.RuntimeException [] [Exception])
(defclass java.lang.ArithmeticException [] [RuntimeException])
(defclass java.lang.ArrayStoreException [] [RuntimeException])
(defclass java.lang.ClassCastException [] [RuntimeException])
(defclass java.lang.IllegalMonitorStateException [] [RuntimeException])
(defclass java.lang.NegativeArraySizeException [] [RuntimeException])
(defclass java.lang.NullPointerException [] [RuntimeException])
(defclass java.lang.SecurityException [] [RuntimeException])
(defclass java.lang.UnsupportedOperationException [] [RuntimeException])
(defclass java.io.UncheckedIOException [] [RuntimeException])
(defclass java.util.ConcurrentModificationException [] [RuntimeException])
(defclass java.util.NoSuchElementException [] [RuntimeException])
(defclass java.util.concurrent.RejectedExecutionException [] [RuntimeException])

(defclass java.util.MissingResourceException [owner key] [RuntimeException]
  (getClassName [_] owner)
  (getKey [_] key))

(defn MissingResourceException/new [message owner key]
  (k/make MissingResourceException message nil nil nil owner key))

(defclass java.lang.IllegalStateException [] [RuntimeException])
(defclass java.util.concurrent.CancellationException [] [IllegalStateException])

(defclass java.lang.IndexOutOfBoundsException [] [RuntimeException])
(defclass java.lang.ArrayIndexOutOfBoundsException [] [IndexOutOfBoundsException])
(defclass java.lang.StringIndexOutOfBoundsException [] [IndexOutOfBoundsException])

(defclass java.lang.IllegalArgumentException [] [RuntimeException])
(defclass java.lang.IllegalThreadStateException [] [IllegalArgumentException])
(defclass java.lang.NumberFormatException [] [IllegalArgumentException])
(defclass java.util.regex.PatternSyntaxException [] [IllegalArgumentException])
(defclass clojure.lang.ArityException [] [IllegalArgumentException])

(defclass java.util.IllegalFormatException [] [IllegalArgumentException])
(defclass java.util.DuplicateFormatFlagsException [] [IllegalFormatException])
(defclass java.util.FormatFlagsConversionMismatchException [] [IllegalFormatException])
(defclass java.util.IllegalFormatCodePointException [] [IllegalFormatException])
(defclass java.util.IllegalFormatConversionException [] [IllegalFormatException])
(defclass java.util.IllegalFormatFlagsException [] [IllegalFormatException])
(defclass java.util.IllegalFormatPrecisionException [] [IllegalFormatException])
(defclass java.util.IllegalFormatWidthException [] [IllegalFormatException])
(defclass java.util.MissingFormatArgumentException [] [IllegalFormatException])
(defclass java.util.MissingFormatWidthException [] [IllegalFormatException])
(defclass java.util.UnknownFormatConversionException [] [IllegalFormatException])

(defclass java.lang.Error [] [Throwable])
(defclass java.lang.AssertionError [] [Error])
(defclass java.lang.LinkageError [] [Error])
(defclass java.lang.IncompatibleClassChangeError [] [LinkageError])
(defclass java.lang.AbstractMethodError [] [IncompatibleClassChangeError])
(defclass java.lang.IllegalAccessError [] [IncompatibleClassChangeError])
(defclass java.lang.VirtualMachineError [] [Error])
(defclass java.lang.InternalError [] [VirtualMachineError])
(defclass java.lang.OutOfMemoryError [] [VirtualMachineError])
(defclass java.lang.StackOverflowError [] [VirtualMachineError])

(defn AssertionError/new
  ([] (Throwable/construct AssertionError))
  ([detail]
   (Throwable/construct AssertionError
                        (if (nil? detail) "null" (.toString detail))
                        (when (instance? Throwable detail) detail)))
  ([message cause] (Throwable/construct AssertionError message cause)))

;; The hosts' own faults have only a message.
(extend-class ArityException
  (actual [this] (some-> (re-find #"(?:args \(|not take )(\d+)" (str (.getMessage this))) second parse-long)))

(defn ArityException/new
  ([message] (Throwable/construct ArityException message nil))
  ([actual fn-name] (ArityException/new actual fn-name nil))
  ([actual fn-name cause]
   (Throwable/construct ArityException
                        (k/concat "Wrong number of args (" (k/integer-text (widened actual)) ") passed to: " fn-name)
                        cause)))

(defn PatternSyntaxException/new
  ([message] (Throwable/construct PatternSyntaxException message nil))
  ([description pattern index]
   (PatternSyntaxException/new
    (k/concat description (if (k/< index 0) "" (k/concat " near index " (k/integer-text index))) "\n" pattern))))
