import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  type Bencoded,
  Decoder,
  type Dictionary,
  encode,
  MalformedMessage,
} from "../../src/nrepl/bencode.ts";
import { connectTo, startNrepl } from "../support/nrepl.ts";
import { engines, runJolt } from "../support/processes.ts";

describe("bencode", () => {
  const seeded = { seed: 1, numRuns: 300 };
  const text = fc.string({ unit: "binary" });
  const { value } = fc.letrec<{ value: Bencoded }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.maxSafeInteger(),
      text,
      fc.array(tie("value")),
      fc.dictionary(text, tie("value")),
    ),
  }));
  const decode = (bytes: Buffer, size = bytes.length): Bencoded[] => {
    const decoder = new Decoder();
    const values: Bencoded[] = [];
    for (let at = 0; at < bytes.length; at += size)
      values.push(...decoder.push(bytes.subarray(at, at + size)));
    return values;
  };

  test("keys are sorted, and lengths count bytes", () => {
    expect(encode({ b: ["é", -1], a: {}, c: undefined })).toBe("d1:ade1:bl2:éi-1eee");
  });

  test("values survive a stream that is cut anywhere", () => {
    const survives = (values: Bencoded[], size: number): void => {
      expect(decode(Buffer.from(values.map(encode).join("")), size)).toEqual(values);
    };
    fc.assert(
      fc.property(fc.array(value, { maxLength: 3 }), fc.integer({ min: 1, max: 40 }), survives),
      seeded,
    );
  });

  test("damaged bytes are refused or decoded alike, however they are cut", () => {
    const outcome = (bytes: Buffer, size: number): Bencoded[] | string => {
      try {
        return decode(bytes, size);
      } catch (error) {
        if (error instanceof MalformedMessage) return error.message;
        throw error;
      }
    };
    const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from("deil:-019\0é"))), {
      maxLength: 4,
    });
    const agrees = (original: Bencoded, changes: [number, number][]): void => {
      const bytes = Buffer.from(encode(original));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      expect(outcome(bytes, 1)).toEqual(outcome(bytes, bytes.length));
    };
    fc.assert(fc.property(value, damage, agrees), seeded);
  });

  test.each([
    "e",
    "ie",
    "i-0e",
    "i01e",
    "01:a",
    "-1:a",
    "di1e0:e",
    "d1:ae",
    "999999999:",
    "l".repeat(70),
    "POST /",
  ])("%s is malformed", (bytes) => expect(() => decode(Buffer.from(bytes))).toThrow(MalformedMessage));
});

test.each(engines)("an editor's conversation on %s", async (engine) => {
  const { cwd, server, greeting, port } = await startNrepl(engine);
  expect(String(greeting)).toContain(`nrepl://127.0.0.1:${port}`);
  const { send, until, ask } = connectTo(port);
  const clone = async (model?: string) =>
    (await ask({ op: "clone", session: model }))["new-session"] as string;
  const session = await clone();
  const evaluate = (code: string, more: Dictionary = {}) => ask({ op: "eval", session, code, ...more });

  expect((await ask({ op: "describe" })).ops).toHaveProperty("load-file");
  expect(await evaluate('(print "a") (binding [*out* *err*] (print "b")) (/ 1 0) 7')).toMatchObject({
    session,
    out: "a",
    err: expect.stringMatching(/^b.*Divide by zero/),
    ex: "class java.lang.ArithmeticException",
    value: ["nil", "nil", "7"],
    status: ["eval-error", "done"],
  });
  const [copy, fresh] = [await clone(session), await clone()];
  expect((await evaluate("*1", { session: copy })).value).toEqual(["7"]);
  expect((await evaluate("*1", { session: fresh })).value).toEqual(["nil"]);
  expect((await ask({ op: "close", session: copy })).status).toContain("session-closed");
  expect((await ask({ op: "ls-sessions" })).sessions).toEqual([session, fresh]);
  expect((await evaluate("1", { session: copy })).status).toContain("unknown-session");
  expect((await ask({ op: "toString" })).status).toContain("unknown-op");

  const file = '(ns app)\n(defn twice "Doubles." [x] (* 2 x))';
  expect((await ask({ op: "load-file", session, file, "file-path": "app.clj" })).value).toEqual([
    "#'app/twice",
  ]);
  expect(await evaluate("(twice 2)", { ns: "app" })).toMatchObject({ value: ["4"], ns: "app" });
  expect((await evaluate("1")).ns).toBe("user");
  expect((await evaluate("1", { ns: "none" })).status).toContain("namespace-not-found");
  expect((await evaluate("(oops)", { file: "a.clj", line: 7, column: 3 })).err).toMatch(/^a.clj:7:4: error/);
  const completions = [{ candidate: "app/twice", ns: "app", type: "function" }];
  expect(await ask({ op: "completions", prefix: "app/tw" })).toMatchObject({ completions });
  const info = { name: "twice", doc: "Doubles.", file: "app.clj", line: 2 };
  expect(await ask({ op: "lookup", sym: "twice", ns: "app" })).toMatchObject({ info });
  expect(await ask({ op: "info", sym: "app/twice" })).toMatchObject({ ...info, "arglists-str": "[x]" });
  expect(await ask({ op: "eldoc", sym: "app/twice" })).toMatchObject({ eldoc: [["x"]], type: "function" });

  const reading = send({ op: "eval", session, code: "(read-line)" });
  await until(reading, "status", "need-input");
  await ask({ op: "stdin", session, stdin: "typed\n" });
  expect((await until(reading, "status", "done")).value).toEqual(['"typed"']);

  expect((await ask({ op: "interrupt", session })).status).toContain("session-idle");
  const endless = send({ op: "eval", session, code: '(do (println "started") (while true))' });
  await until(endless, "out", "started");
  expect((await ask({ op: "interrupt", session, "interrupt-id": "x" })).status).toContain(
    "interrupt-id-mismatch",
  );
  await ask({ op: "interrupt", session, "interrupt-id": endless });
  expect((await until(endless, "status", "done")).status).toContain("interrupted");

  const { socket } = connectTo(port);
  socket.write("d2:op?");
  await once(socket, "close");
  expect((await evaluate("(app/twice 4)")).value).toEqual(["8"]);

  const brief = connectTo(port);
  const last = brief.send({ op: "eval", code: "(do (Thread/sleep 20) :heard)" });
  brief.socket.end();
  await brief.until(last, "value", ":heard");

  expect(runJolt(["nrepl", "--engine", engine, "--port", String(port)], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("in use"),
  });
  server.kill("SIGTERM");
  await once(server, "exit");
  expect(existsSync(join(cwd, ".nrepl-port"))).toBe(false);
});

test.each(engines)("a client's tasks write to no other client on %s", async (engine) => {
  const { port } = await startNrepl(engine);
  const [first, second] = [connectTo(port), connectTo(port)];
  const say = (word: string): string => `(do @gate (println "<${word}>"))`;
  const tasks: Record<string, string> = {
    future: `(future ${say("future")})`,
    nested: `(future @(future ${say("nested")}))`,
    agent: `(send shared (fn [_] ${say("agent")}))`,
    thread: `(.start (Thread. #(binding [*print-length* 1] ${say("thread")})))`,
    stage: `(.thenRunAsync promised #(println "<stage>"))`,
    direct: '(future @gate (.println System/out "<direct>"))',
    error: `(future (binding [*out* *err*] ${say("error")}))`,
    macro: "(future @gate (eval '(noisy)))",
    ...(engine === "janet" && {
      pooled: `(.execute pool #${say("pooled")})`,
      go: `(a/go (a/<! opened) ${say("go")})`,
      thrown: '(a/go (a/<! opened) (throw (Exception. "<thrown>")))',
      janet: '(janet.ev/call (fn [] @gate (janet/print "<janet>")))',
    }),
  };
  const setup = `(def gate (promise)) (def shared (agent 0)) (def promised (java.util.concurrent.CompletableFuture.))
    (def pool (java.util.concurrent.Executors/newSingleThreadExecutor)) (defmacro noisy [] (println "<macro>"))
    ${engine === "janet" ? "(require '[clojure.core.async :as a]) (def opened (a/chan))" : ""}`;
  const started = first.send({ op: "eval", code: `${setup} ${Object.values(tasks).join(" ")}` });
  await first.until(started, "status", "done");
  const code = `(add-watch shared :w (fn [_ _ _ state] (when state (println state))))
    (send shared (constantly "own")) (.execute pool #(println "own"))
    (deliver gate 1) (.complete promised 1) ${engine === "janet" ? "(a/close! opened)" : ""}
    (Thread/sleep 20)`;
  const releasing = second.send({ op: "eval", code });
  for (const word of Object.keys(tasks))
    await first.until(started, word === "error" || word === "thrown" ? "err" : "out", `<${word}>`);
  await second.until(releasing, "out", "own\nown\n");
  expect(await second.until(releasing, "status", "done")).toMatchObject({ out: "own\nown\n", err: "" });
});
