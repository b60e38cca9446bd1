/** The namespaces under clojure.test-clojure that test the language and its library, not the JVM's tools or classes. */
export const testNamespaces: readonly string[] =
  `agents api array-symbols atoms clojure-set clojure-walk clojure-xml clojure-zip control data data-structures
  data-structures-interop def delays edn errors evaluation fn for java.io java.shell keywords logic macros main math metadata
  multimethods ns-libs numbers other-functions parallel parse pprint predicates printer protocols
  protocols.hash-collisions reader reducers refs repl rt run-single-test sequences special string test
  test-fixtures transducers transients try-catch vars vectors volatiles clearing compilation`.split(/\s+/);

/** The tests that fail for one of the reasons in docs/differences.md. */
export const allowedDifferences: ReadonlyMap<string, string> = new Map();
