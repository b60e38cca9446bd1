import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, vi } from "vitest";
import { type Bencoded, Decoder, type Dictionary, encode } from "../../src/nrepl/bencode.ts";
import { type Tree, temporaryFolder } from "./files.ts";
import { joltScript } from "./processes.ts";

/** A server in a new folder that holds `tree`. */
export async function startNrepl(engine: string, tree: Tree = {}) {
  const cwd = temporaryFolder(tree);
  const env = { ...process.env, CLJ_CONFIG: join(cwd, "none"), XDG_CACHE_HOME: join(cwd, ".cache") };
  const server = spawn(process.execPath, [joltScript, "nrepl", "--engine", engine], { cwd, env });
  onTestFinished(() => void server.kill("SIGKILL"));
  const [greeting] = await once(server.stdout, "data");
  return { cwd, server, greeting, port: Number(readFileSync(join(cwd, ".nrepl-port"), "utf8")) };
}

export function connectTo(port: number) {
  const socket = connect(port, "127.0.0.1");
  onTestFinished(() => void socket.destroy());
  const decoder = new Decoder();
  const responses: Dictionary[] = [];
  socket.on("data", (chunk: Buffer) => responses.push(...(decoder.push(chunk) as Iterable<Dictionary>)));
  let lastId = 0;
  const send = (message: Dictionary): string => {
    socket.write(encode({ ...message, id: String(++lastId) }));
    return String(lastId);
  };
  /** The responses so far as one, with text joined and statuses collected. */
  const merged = (id: string): Dictionary => {
    const own = responses.filter((response) => response.id === id);
    const all = (key: string): Bencoded[] => own.flatMap((response) => response[key] ?? []);
    return {
      ...Object.assign({}, ...own),
      value: all("value"),
      status: all("status"),
      out: all("out").join(""),
      err: all("err").join(""),
    };
  };
  const until = async (id: string, key: string, part: string): Promise<Dictionary> => {
    await vi.waitFor(() => expect(merged(id)[key]).toContain(part), { timeout: 30_000, interval: 2 });
    return merged(id);
  };
  return {
    socket,
    responses,
    send,
    until,
    ask: (message: Dictionary) => until(send(message), "status", "done"),
  };
}

/** A project for an editor to work on. */
export const editedProject: Tree = {
  "deps.edn": '{:paths ["src" "test" "lib é.jar"]}',
  "lib é.jar": zipSync({ "lib/tools.clj": strToU8("(ns lib.tools)\n\n(defn helper [] :from-a-jar)") }),
  "src/user.clj": "(ns user) (def greeting :from-user-clj)",
  "src/app/base.clj": "(ns app.base)\n(def factor 2)\n(def retired 0)",
  "src/app/core.clj": `(ns app.core (:require [app.base :as base] [lib.tools :as tools]))
(defn scale "Multiplies. By the factor." [x] (* base/factor x))
(def settings {::colour :ultramarine :helper (tools/helper)})
(defn configure [] {:verbosity 1})`,
  "test/app/core_test.clj": `(ns app.core-test (:require [clojure.test :refer :all] [app.core :as core]))
(deftest passes (is (= 4 (core/scale 2))))
(deftest fails
  (testing "odd" (is (= 5 (core/scale 2)) "by one")))
(deftest ^:slow throws (is (throw (ex-info "boom" {:a 1}))))`,
  "broken.clj": "(ns broken)\n\n(defn f []\n  (oops 1))",
};
