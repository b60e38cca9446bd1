// The files of a new project.

const diagnostics = {
  owner: "jolt",
  source: "jolt",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code fills it in.
  fileLocation: ["autoDetect", "${workspaceFolder}"],
  pattern: {
    regexp: "^(\\S.*?):(\\d+):(\\d+): (error|warning): (.*)$",
    file: 1,
    line: 2,
    column: 3,
    severity: 4,
    message: 5,
  },
};

const testFailures = {
  ...diagnostics,
  owner: "jolt-test",
  severity: "error",
  pattern: { regexp: "^((?:FAIL|ERROR) in \\(.*?\\)) \\((.+):(\\d+)\\)$", message: 1, file: 2, line: 3 },
};

const background = {
  activeOnStart: true,
  beginsPattern: "^jolt: compiling$",
  endsPattern: "^jolt: .*; watching for changes$",
};

const tasks = [
  {
    label: "jolt: build",
    command: "jolt compile src",
    group: { kind: "build", isDefault: true },
    problemMatcher: diagnostics,
  },
  {
    label: "jolt: watch",
    command: "jolt compile src --watch",
    group: "build",
    isBackground: true,
    problemMatcher: { ...diagnostics, background },
  },
  {
    label: "jolt: test",
    command: "jolt test",
    group: { kind: "test", isDefault: true },
    problemMatcher: [diagnostics, testFailures],
  },
].map(({ label, ...task }) => ({ label, type: "shell", ...task }));

/** A namespace prefix made from a folder's name. */
export function projectName(folderName: string): string {
  const name = folderName
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  if (name === "") return "app";
  return /^(\d|(clojure|java|jolt)$)/.test(name) ? `app-${name}` : name;
}

export function projectFiles(name: string): Map<string, string> {
  const folder = name.replaceAll("-", "_");
  const source = `(ns ${name}.core)

(defn greeting [who]
  (str "Hello, " who "!"))

(defn -main [& args]
  (println (greeting (or (first args) "world"))))
`;
  const test = `(ns ${name}.core-test
  (:require [clojure.test :refer [deftest is]]
            [${name}.core :as core]))

(deftest greets-by-name
  (is (= "Hello, Janet!" (core/greeting "Janet"))))
`;
  return new Map([
    ["deps.edn", '{:paths ["src"]\n :aliases {:test {:extra-paths ["test"]}}}\n'],
    [`src/${folder}/core.clj`, source],
    [`test/${folder}/core_test.clj`, test],
    [".vscode/tasks.json", `${JSON.stringify({ version: "2.0.0", tasks }, undefined, 2)}\n`],
    [".gitignore", "/out\n/.nrepl-port\n"],
  ]);
}
