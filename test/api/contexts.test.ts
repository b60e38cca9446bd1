// Nothing that one context does may show in another, however their calls interleave.
import { expect, onTestFinished, test } from "vitest";
import { type ContextOptions, compileAndEval, compileForm, createContext } from "../../src/index.ts";
import { engines } from "../support/processes.ts";

function context(options?: ContextOptions) {
  const opened = createContext(options);
  onTestFinished(() => opened.close());
  return opened;
}

test("two contexts have their own namespaces, vars, macros and gensyms", () => {
  const stepsOf = (name: string): string[] => [
    `(ns ${name}) (def calls (atom 0))`,
    `(defmacro told [] (str "${name}" *ns* (gensym) (swap! calls inc)))`,
    "(defn f [xs] (for [x xs] (let [[a b] x] [a b (told)])))",
    "(told)",
  ];
  const alone = ["a", "b"].map((name) => {
    const own = context();
    return stepsOf(name).map((step) => compileForm(step, own));
  });
  const [a, b] = [context(), context()];
  const together = stepsOf("a").map((step, index) => [
    compileForm(step, a),
    compileForm(stepsOf("b")[index] as string, b),
  ]);
  expect([0, 1].map((side) => together.map((pair) => pair[side]))).toEqual(alone);
  expect(alone[1]?.at(-1)).toMatch(/"bbG__\d+2"/);
});

test("a task that one context's macro leaves waiting does not run in another's", () => {
  const [a, b] = [context(), context()];
  const starts = `(def started (promise))
    (defmacro start [] (future (deliver started true)) nil)
    (defmacro started? [] (realized? started))
    (start)`;
  compileForm(starts, a);
  compileForm("(defmacro nap [] (Thread/sleep 1)) (nap)", b);
  expect(compileForm("(started?)", a)).toBe("false\n");
});

test("interrupting one context's thread leaves another's alone", () => {
  const [a, b] = [context(), context()];
  const asks = "(defmacro interrupted? [] (Thread/interrupted)) (interrupted?)";
  compileForm("(defmacro interrupt [] (.interrupt (Thread/currentThread))) (interrupt)", a);
  expect(compileForm(asks, b)).toMatch(/false\n$/);
  expect(compileForm(asks, a)).toMatch(/true\n$/);
});

test.each(engines)("two contexts evaluate at once on %s", async (engine) => {
  const run = async (name: string): Promise<string[]> => {
    let output = "";
    const own = context({ engine: engine as ContextOptions["engine"], onOutput: (text) => (output += text) });
    await compileAndEval(`(def who :${name})`, own);
    const { printed } = await compileAndEval("(dotimes [_ 3] (print who) (flush) (Thread/sleep 5)) who", own);
    return [printed, output];
  };
  expect(await Promise.all([run("a"), run("b")])).toEqual([
    [":a", ":a:a:a"],
    [":b", ":b:b:b"],
  ]);
});
