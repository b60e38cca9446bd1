import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test, vi } from "vitest";
import { findJanet } from "../../src/runner/engine.ts";
import { runScript } from "../../src/runner/run-script.ts";
import { temporaryFolder } from "../support/files.ts";
import { type Reply, startJanet } from "../support/janet-client.ts";
import { brackets, call, root, text } from "../support/janet-forms.ts";
import { janet } from "../support/processes.ts";

const start = (executable = janet) => startJanet(executable);

const failure = (part: string): Reply => ({ error: expect.stringContaining(part) });

test("a janet that cannot start is a clear error", async () => {
  await expect(start(join(temporaryFolder(), "janet")).evaluate()).rejects.toThrow("could not be started");
});

describe.skipIf(!janet)("finding janet", () => {
  test("JOLT_JANET wins unless it is empty", () => {
    expect(findJanet({ JOLT_JANET: janet, PATH: "" })).toBe(janet);
    expect(findJanet({ JOLT_JANET: "", PATH: temporaryFolder({ janet: "not executable" }) })).toBeUndefined();
    expect(findJanet({ ...process.env, JOLT_JANET: join(temporaryFolder(), "janet") })).toBeUndefined();
  });
});

describe.skipIf(!janet)("runScript", () => {
  test("passes arguments in and the status out", async () => {
    const folder = temporaryFolder({ "a.janet": "(defn main [_ & args] (os/exit (length args)))" });
    expect(await runScript(janet, join(folder, "a.janet"), ["-h", "", "a b"])).toBe(3);
  });
});

describe.skipIf(!janet)("JanetProcess", () => {
  test("definitions persist, and any text comes back", async () => {
    const { evaluate } = start();
    expect(await evaluate(call("def", "x", 20))).toEqual({ value: 20 });
    expect(await evaluate(root("string", root("+", "x", 22)))).toEqual({ value: "42" });
    const awkward = '"\\n\n\r\t\0é😀\u2028;';
    expect(await evaluate(text(awkward))).toEqual({ value: awkward });
  });

  test("a global needs no name in scope, and a symbol cannot reach one", async () => {
    const { evaluate } = start();
    expect(await evaluate(call("string", 1))).toEqual(failure("unknown symbol string"));
    expect(await evaluate(root("no-such"))).toEqual(failure("unknown global no-such"));
    const shadowed = await evaluate(
      call("def", "string", 1),
      call("def", "when", 2),
      root("when", 0, root("string", "when")),
    );
    expect(shadowed).toEqual({ value: "2" });
  });

  test("the runtime's values, variables and macros are globals", async () => {
    const { load, evaluate, streams } = start();
    load(`(def cell @[]) (var total 0) (defn- add [x] (array/push cell x))
                        (defmacro twice [x] ~(when true (add ,x) (add ,x)))`);
    const [cell, total] = [
      { kind: "global", name: "cell" } as const,
      { kind: "global", name: "total" } as const,
    ];
    await evaluate(root("twice", 1), call("set", total, root("length", cell)));
    expect(await evaluate(root("string", total))).toEqual({ value: "2" });
    load("(missing)");
    await expect(evaluate()).rejects.toMatchObject({ status: undefined });
    expect(streams.error).toContain("unknown symbol missing");
  });

  test("an error or a stack overflow leaves it usable", async () => {
    const { evaluate } = start();
    expect(await evaluate(root("error", text("boom")))).toEqual(failure("boom"));
    expect(await evaluate(call(call("fn", "f", brackets(), root("+", 1, call("f")))))).toEqual(
      failure("stack overflow"),
    );
    expect(await evaluate(root("ev/sleep", 0.01), text("awake"))).toEqual({ value: "awake" });
  });

  test("output is complete before the reply", async () => {
    const { evaluate, streams } = start();
    await evaluate(root("prin", root("string/repeat", text("é\0"), 200_000)), root("eprin", text("oops")));
    expect(streams).toEqual({ out: "é\0".repeat(200_000), error: "oops" });
  });

  test("requests made together are answered in order", async () => {
    const { evaluate } = start();
    const replies = await Promise.all(["a", "b", "c"].map((letter) => evaluate(text(letter))));
    expect(replies).toMatchObject([{ value: "a" }, { value: "b" }, { value: "c" }]);
  });

  test("an exit fails the request and all later ones", async () => {
    const { evaluate, streams } = start();
    await expect(evaluate(root("prin", text("bye")), root("os/exit", 3))).rejects.toMatchObject({
      status: 3,
    });
    expect(streams.out).toBe("bye");
    await expect(evaluate()).rejects.toThrow("exited with status 3");
  });

  test("close ends an endless loop", async () => {
    const { process, evaluate } = start();
    await evaluate();
    const endless = expect(evaluate(call("while", 1))).rejects.toThrow("was closed");
    await process.close();
    await endless;
  });

  test("a busy janet ends when Node is killed", async () => {
    const contents = `import { JanetProcess } from "../../src/runner/janet-process.ts";
      import { loadOrder } from "../../src/runner/messages.ts";
      setTimeout(() => {}, 30_000);
      new JanetProcess({ executable: process.argv[1] }).send(loadOrder('(print "busy") (flush) (ev/deadline 30 nil nil true) (forever)'));`;
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: import.meta.dirname },
      define: { "import.meta.url": JSON.stringify(import.meta.url) },
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      write: false,
    });
    const node = spawn(process.execPath, ["--input-type=module", "-e", outputFiles[0]?.text ?? "", janet]);
    await once(node.stdout, "data");
    node.kill("SIGKILL");
    // Janet holds the other end of the pipe for as long as it lives.
    await vi.waitFor(() => expect(node.stdout.readableEnded).toBe(true), 10_000);
  });
});
