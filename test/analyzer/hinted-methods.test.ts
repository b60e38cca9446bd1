import { expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { temporaryFolder } from "../support/files.ts";

test("a method that a hinted class lacks is a warning", () => {
  const cwd = temporaryFolder({
    "h.clj": `(ns h (:import java.util.List java.io.File))
      (defprotocol P (area-of [x]))
      (defrecord R [w h] P (area-of [this] (* w h)))
      (def ^String title "x")
      (defn f [^String s ^List l ^R r ^Object o ^Exception e]
        (.trim s) (.add l 1) (.area_of r) (.w r) (.containsKey r 1) (.any o) (.getMessage e) (.getClass l)
        (.toUppercase s)
        (.substring s)
        (.resolveConstantDesc s nil)
        (.addd l 1)
        (.exsts ^File o)
        (.aera-of r)
        (.lenght title))`,
  });
  const { diagnostics } = compileProject({ paths: ["h.clj"], cwd });
  expect(
    diagnostics.map(({ severity, span, message, hint }) => [severity, span?.line, message, hint]),
  ).toEqual([
    ["warning", 7, "java.lang.String has no method toUppercase", "Did you mean .toUpperCase?"],
    ["warning", 8, "java.lang.String has no method substring that takes 0 arguments", undefined],
    [
      "warning",
      9,
      "java.lang.String.resolveConstantDesc is not available in Jolt",
      "It throws if it is reached.",
    ],
    ["warning", 10, "java.util.List has no method addd", "Did you mean .add?"],
    ["warning", 11, "java.io.File has no method exsts", "Did you mean .exists?"],
    ["warning", 12, "h.R has no method aera-of", "Did you mean .area-of?"],
    ["warning", 13, "java.lang.String has no method lenght", "Did you mean .length?"],
  ]);
});
