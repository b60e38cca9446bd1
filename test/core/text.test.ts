// Text and bytes, where the JVM is no oracle: Jolt's own messages and limits.
import { describe, expect, test } from "vitest";
import { onInterpreter, onJanet } from "../support/engines.ts";
import { janet } from "../support/processes.ts";

describe.each([["interpreter", onInterpreter], ...(janet ? [["janet", onJanet] as const] : [])] as const)(
  "on %s",
  (_engine, run) => {
    test("what Jolt lacks is an Error when it is reached, and never another answer", () => {
      const lacking = String.raw`(re-find #"\X" "a")
        (re-find #"a\b{g}" "a")
        (re-find #"[\N{DIGIT ONE}-9]|\N{DIGIT ONE}" "1")
        (re-find #"\p{IsCherokee}" "a")
        (.find (.matcher (java.util.regex.Pattern/compile "a" 128) "a"))
        (.useTransparentBounds (re-matcher #"a" "a") true)
        (.getBytes "a" "Shift_JIS")
        (String/format (java.util.Locale. "sv") "%.1f" (object-array [1.5]))
        (java.util.Locale/setDefault java.util.Locale/FRANCE)
        (Character/getNumericValue \½)
        (java.security.MessageDigest/getInstance "SHA3-256")`.split("\n");
      const source = lacking.map((form) => `(try ${form} (catch Error e (println (class e))))`).join("\n");
      expect(run(source)).toBe("jolt.UnavailableError\n".repeat(lacking.length));
    });

    test("bad JSON gets an error that says where it is", () => {
      const source = String.raw`(require '[cheshire.core :as json] '[cheshire.exact :as exact])
        (defn show [f] (println (try (f) (catch Exception e (ex-message e)))))
        (show #(json/decode "{\"é\":\r\n  [1, oops]}"))
        (show #(json/parse-stream-strict (java.io.BufferedReader. (java.io.StringReader. (str "[" (.repeat "1,\n" 9000) " }")))))
        (show #(json/decode-strict (.repeat "[" 100000)))
        (show #(json/decode (.repeat "1" 5000)))
        (show #(exact/decode "{} {}"))
        (show #(json/encode (nth (iterate vector 1) 1001)))
        (show #(json/decode "\uFEFF{}"))`;
      expect(run(source).split("\n")).toEqual([
        "Unrecognized token 'oops' at line 2, column 7",
        "Unexpected character '}': expected a value at line 9001, column 2",
        "The nesting depth exceeds 1000 at line 1, column 1001",
        "A number is too long at line 1, column 1",
        "Invalid JSON, expected exactly one value but found more at line 1, column 4",
        "The nesting depth exceeds 1000",
        "{}",
        "",
      ]);
    });
  },
);
