/** The namespaces under clojure.test-clojure that test the language and its library, not the JVM's tools or classes. */
export const testNamespaces: readonly string[] =
  `agents array-symbols atoms clojure-set clojure-walk clojure-xml clojure-zip control data data-structures
  data-structures-interop def delays edn errors evaluation fn for java.io java.shell keywords logic macros main math metadata
  multimethods ns-libs numbers other-functions parallel parse pprint predicates printer protocols
  protocols.hash-collisions reader reducers refs repl rt run-single-test sequences special string test
  test-fixtures transducers transients try-catch vars vectors volatiles`.split(/\s+/);

/** The tests that give another value for one of the reasons in docs/reference/compatibility.md. */
export const allowedDifferences: ReadonlySet<string> = new Set([
  // The JVM's compiler writes warnings of its own to *err*.
  "control/test-case",
  "def/non-dynamic-warnings",
  "numbers/warn-on-boxed",
  "rt/error-messages",
  // The names of host classes, the data of a host exception, and object identity.
  "special/quote-with-multiple-args",
  "array-symbols/test-array-symbols",
  "keywords/test-find-keyword",
  // It expects a compile error about a Java interface of the tests' own, which Jolt cannot read.
  "protocols/reify-test",
  // Jolt's own docstrings and sources.
  "java.io/test-resource",
  "metadata/public-vars-with-docstrings-have-added",
  "repl/test-source-read-eval-unknown",
]);
