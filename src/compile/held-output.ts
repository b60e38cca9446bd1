// What macros print waits here when they may have to run again.
import { type Host, host, withHost } from "../interpreter/host.ts";

export type HeldOutput = readonly (readonly ["writeOut" | "writeError", string])[];

export function holdingOutput<Result>(
  action: () => Result,
  permit: Host["permit"] = () => {},
): { result: Result; output: HeldOutput } {
  const output: HeldOutput[number][] = [];
  const holding: Host = {
    writeOut: (text) => void output.push(["writeOut", text]),
    writeError: (text) => void output.push(["writeError", text]),
    flush() {},
    permit,
  };
  return { result: withHost(holding, action), output };
}

export function releaseOutput(output: HeldOutput): void {
  for (const [method, text] of output) host.current[method](text);
  host.current.flush();
}
