#!/bin/sh
# Installs the packed package outside the checkout, uses its commands, API and types, and follows the tutorial.
# It reuses the standard library that `npm test` or `npm run build` has built.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$root"
npm run --silent build -- --no-library
npm pack --silent --ignore-scripts --pack-destination "$work" >/dev/null
cd "$work"
echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund ./jolt-*.tgz

for bundled in chevrotain commander execa; do
  grep -q "^$bundled [0-9]" node_modules/jolt/dist/NOTICES.txt || { echo "No notice for $bundled." >&2; exit 1; }
done

expect_three() {
  output=$("$@")
  [ "$output" = 3 ] || { echo "$*: expected 3, got: $output" >&2; exit 1; }
}

jolt=node_modules/.bin/jolt
echo '(println (+ 1 2))' >sum.clj
$jolt compile sum.clj
engines=interpreter
if janet=$(command -v "${JOLT_JANET:-janet}"); then
  expect_three "$janet" out/sum.janet
  expect_three $jolt --profile-output profile.json sum.clj
  $jolt build sum.clj -o sum.jimage
  expect_three "$janet" -i sum.jimage
  engines="janet $engines"
else
  echo "SKIPPING the package's checks on janet: it is not installed." >&2
fi
for engine in $engines; do
  expect_three $jolt run --engine $engine sum.clj
  expect_three $jolt eval --engine $engine '(+ 1 2)'
done
printf '#!/usr/bin/env jolt\n(println 3)\n' >script
chmod +x script
expect_three env PATH="$work/node_modules/.bin:$PATH" ./script

cat >api.ts <<'SOURCE'
import { compileAndEval, createContext } from "jolt";
const context = createContext();
const printed: string = (await compileAndEval("(+ 1 2)", context)).printed;
await context.close();
console.log(printed);
SOURCE
"$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 api.ts
expect_three node api.js

cd "$root"
JOLT_TEST_INSTALLED="$work/$jolt" node_modules/.bin/vitest run test/docs/tutorial.test.ts
echo "The packed package works."
