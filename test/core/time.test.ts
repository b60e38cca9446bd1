// What dates and times take from the system, and from the compiler.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { onInterpreter, outputOf, withCompiled } from "../support/engines.ts";
import { temporaryFolder } from "../support/files.ts";
import { lacks } from "../support/needs.ts";
import { janet, runJanet, runJolt } from "../support/processes.ts";

describe.skipIf(!janet)("a compiled program", () => {
  test.skipIf(lacks("zones"))("finds its zones when it runs", () => {
    const source = `(println (str (java.time.ZoneId/systemDefault)) (str (java.util.Date. 1719800000000)))
      (println (try (str (java.time.ZoneId/of "America/Lima")) (catch Throwable e (.getSimpleName (class e)))))`;
    const lima = readFileSync(`${process.env.TZDIR ?? "/usr/share/zoneinfo"}/America/Lima`);
    const utc = "UTC Mon Jul 01 02:13:20 UTC 2024";
    withCompiled(source, (script) => {
      const run = (env: Record<string, string>): string[] =>
        outputOf(runJanet([script], { env })).split("\n", 2);
      expect(run({ TZ: ":Asia/Tokyo" })).toEqual(["Asia/Tokyo Mon Jul 01 11:13:20 JST 2024", "America/Lima"]);
      expect(run({ TZ: "JST-9" })[0]).toBe("GMT+09:00 Mon Jul 01 11:13:20 GMT+09:00 2024");
      expect(run({ TZ: "CET" })[0]).toBe("CET Mon Jul 01 04:13:20 CEST 2024");
      expect(run({ TZ: "UTC", TZDIR: temporaryFolder() })).toEqual([utc, "UnavailableError"]);
      const damaged = temporaryFolder({ "America/Lima": lima.subarray(0, lima.length / 2) });
      expect(run({ TZ: "UTC", TZDIR: damaged })).toEqual([utc, "ZoneRulesException"]);
    });
  });

  test.each([
    ['(printf "%d" 1)', "1"],
    ['(printf (str "%1$t" "Q") 5)', "5"],
    ["(printf (apply str (map char [37 116 81])) (java.util.Date. 5))", "5"],
    ["(try (printf (apply str (map char [37 116 81])) 5) (catch Error e (print :error)))", ":error"],
  ])("carries the code for %%t only if it shows a sign of it: %s", (source, printed) => {
    withCompiled(source, (script) => {
      expect(outputOf(runJanet([script]))).toBe(printed);
      expect(readFileSync(script, "utf8").includes("format-times!")).toBe(printed === "5");
    });
  });

  test("has the values of java.time that a macro put into it", () => {
    const source = `(defmacro dates []
        [(java.time.LocalDate/of 2024 2 29) java.time.DayOfWeek/MONDAY (java.time.ZoneId/of "+01:00")])
      (let [[date day zone] (dates)] (print (str (.atStartOfDay (.with date day) zone))))`;
    expect(withCompiled(source, (script) => outputOf(runJanet([script])))).toBe("2024-02-26T00:00+01:00");
  });
});

test("the interpreter takes its zone from TZ", () => {
  const command = ["eval", "--engine", "interpreter", "(.getHours (java.util.Date. 0))"];
  expect(outputOf(runJolt(command, { env: { TZ: "America/New_York" } }))).toBe("19\n");
});

test("what Jolt cannot answer as the JDK does is an Error", () => {
  const source = `(import 'java.time.format.DateTimeFormatter 'java.text.SimpleDateFormat 'java.util.Calendar)
    (doseq [f [#(.plus java.time.LocalDateTime/MIN 256 java.time.temporal.ChronoUnit/HALF_DAYS)
               #(.parse (DateTimeFormatter/ofPattern "z") "PT")
               #(.parse (DateTimeFormatter/ofPattern "zzzz") "Fiji Standard Time")
               #(.parse (SimpleDateFormat. "z") "WITA")
               #(.getActualMaximum (doto (Calendar/getInstance) (.set Calendar/ERA 0)) Calendar/WEEK_OF_YEAR)]]
      (print (try (f) (catch jolt.UnavailableError _ "absent "))))`;
  expect(onInterpreter(source)).toBe("absent ".repeat(5));
});
