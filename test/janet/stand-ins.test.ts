import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { outputOf, withCompiled } from "../support/engines.ts";
import { janet, runJanet } from "../support/processes.ts";

/** Each frame has another size, so that one of them leaves a new fiber's stack just full. */
const caller = `(use ./jolt-runtime)
(def stand-in rt/divide-by-zero)
(defn forward [x &opt a b c d e f g h] (stand-in))
(def problems
  (seq [size :range [0 130]]
    (def locals (seq [index :range [0 size]] ~(var ,(symbol "a" index) ,index)))
    (resume (fiber/new (eval ~(fn [] ,;locals [(,forward 60)])) :ei))))
(print (count |(= "java.lang.ArithmeticException: Divide by zero" (string $)) problems))`;

test.skipIf(!janet)("a function that waits to be compiled can be called when the stack is full", () => {
  withCompiled("(prn (quot 1 (count *command-line-args*)))", (script) => {
    const file = join(dirname(script), "caller.janet");
    writeFileSync(file, caller);
    expect(outputOf(runJanet([file]))).toBe("130\n");
  });
});
