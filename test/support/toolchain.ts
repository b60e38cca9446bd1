import { findToolchain } from "../../src/build/toolchain.ts";
import { CompileError } from "../../src/diagnostics/diagnostic.ts";
import { janet, runJanet } from "./processes.ts";

function hasToolchain(): boolean {
  try {
    return janet !== "" && findToolchain(janet) !== undefined;
  } catch (error) {
    if (error instanceof CompileError) return false;
    throw error;
  }
}

/** Native executables can be built. */
export const canLink: boolean = hasToolchain();

export const hasSpork: boolean = janet !== "" && runJanet(["-e", "(import spork/json)"]).status === 0;
