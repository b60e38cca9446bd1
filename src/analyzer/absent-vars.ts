// The public vars of Clojure 1.12 that Jolt lacks, by reason. docs/reference/absent-vars.md is generated from this.

export interface Absence {
  readonly ns: string;
  /** Separated by spaces. Without it, whatever the library lacks of the namespace. */
  readonly names?: string;
  readonly reason: string;
}

const core = "clojure.core";
const internal = "It is a detail of the JVM implementation.";

const absences: readonly Absence[] = [
  {
    ns: core,
    names: `*allow-unresolved-vars* *fn-loader* *use-context-classloader* add-classpath compile
      method-sig primitives-classnames`,
    reason: "It loads or writes JVM classes.",
  },
  {
    ns: core,
    names:
      "construct-proxy get-proxy-class init-proxy proxy-call-with-super proxy-mappings proxy-name update-proxy",
    reason: "A proxy's methods are fixed when it is compiled. Use proxy and proxy-super.",
  },
  {
    ns: core,
    names: "->ArrayChunk ->Vec ->VecNode ->VecSeq -cache-protocol-fn -reset-methods",
    reason: internal,
  },
  { ns: core, names: "resultset-seq", reason: "It needs JDBC." },
  {
    ns: core,
    names: "set-agent-send-executor! set-agent-send-off-executor!",
    reason: "Agents run on Jolt's own scheduler.",
  },
  { ns: core, names: "*verbose-defrecords*", reason: "print-dup always writes a record in its short form." },
  {
    ns: core,
    names: "*reader-resolver*",
    reason: "The reader always resolves names in the current namespace.",
  },
  { ns: "clojure.core.protocols", names: "iterator-reduce!", reason: internal },
  { ns: "clojure.core.reducers", names: "->Cat fjtask pool", reason: internal },
  { ns: "clojure.core.server", reason: "It needs Java sockets. Use jolt nrepl." },
  { ns: "clojure.inspector", reason: "It needs Swing." },
  { ns: "clojure.java.basis", reason: "It describes a JVM that the Clojure CLI started." },
  {
    ns: "clojure.java.io",
    names: "IOFactory default-streams-impl make-input-stream make-output-stream make-reader make-writer",
    reason: "The kinds of thing that reader, writer and the streams can open are fixed.",
  },
  { ns: "clojure.java.javadoc", reason: "It documents JVM classes." },
  { ns: "clojure.main", reason: "It is the JVM's launcher. Use jolt run and jolt repl." },
  { ns: "clojure.pprint", names: "pprint-tab", reason: "On the JVM it only throws." },
  { ns: "clojure.reflect", reason: "It needs Java reflection." },
  {
    ns: "clojure.repl",
    names: "set-break-handler! thread-stopper",
    reason: "It needs JVM threads or signals.",
  },
  { ns: "clojure.repl.deps", reason: "It adds to a JVM's classpath. Edit deps.edn." },
  { ns: "clojure.test", names: "file-position", reason: "It is deprecated, and reads the JVM's stack." },
  { ns: "clojure.test.junit", reason: "It is a step of with-junit-output, which Jolt has." },
  { ns: "clojure.tools.deps.interop", reason: "It runs the Clojure CLI." },
  { ns: "clojure.xml", reason: "It belongs to Java's SAX parser. Use parse with one argument." },
];

export function absenceOf(ns: string, name: string): Absence | undefined {
  return absences.find(
    (absence) => absence.ns === ns && (absence.names?.split(/\s+/).includes(name) ?? true),
  );
}
