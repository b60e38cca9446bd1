import type { Node } from "./analyzer/ast.ts";
import { type Context, type ContextOptions, OpenContext } from "./api/context.ts";
import type { FormCompiler } from "./api/form-compiler.ts";
import { CompileError, type Source } from "./diagnostics/diagnostic.ts";
import { call, nil, symbol } from "./janet/build.ts";
import { emitData, type JanetData } from "./janet/data-emitter.ts";
import { emitText } from "./janet/text-emitter.ts";
import type { Form } from "./reader/forms.ts";
import { readAll } from "./reader/reader.ts";

export { compileProject, type ProjectOptions, type ProjectResult } from "./compile/project.ts";
export type { Diagnostic, Source, Span } from "./diagnostics/diagnostic.ts";
export { renderDiagnostic } from "./diagnostics/render.ts";
export { ProgramError, ProgramExit } from "./session/program-error.ts";
export { CompileError, type Context, type ContextOptions, type Form, type JanetData, type Node, readAll };

export interface Result {
  /** The last form's value, as `pr-str` gives it. */
  readonly printed: string;
  /** That text as the reader's data; undefined when it does not read back, as for a function. */
  readonly value: Form | undefined;
}

export function createContext(options: ContextOptions = {}): Context {
  return new OpenContext(options);
}

function opened(context: Context): OpenContext {
  if (context instanceof OpenContext) return context;
  throw new TypeError("Expected a context from createContext");
}

function compilerOf(context: Context = createContext()): FormCompiler {
  return opened(context).compiler();
}

function input(text: string): Source {
  return { path: "<input>", text };
}

/** The source's syntax tree, with macros expanded and names resolved. Several forms give a `do`. */
export function analyze(source: string, context?: Context): Node {
  return compilerOf(context).analyze(input(source));
}

/** Janet text for the source, which mentions Jolt's runtime by name. */
export function compileForm(source: string, context?: Context): string {
  return emitText(compilerOf(context).lower(input(source)));
}

/** The same code as data. Several forms give an `upscope`. */
export function compileAst(source: string, context?: Context): JanetData {
  const forms = compilerOf(context).lower(input(source));
  return emitData(forms.length > 1 ? call(symbol("upscope"), ...forms) : (forms[0] ?? nil));
}

/** Runs the source in the context's engine. */
export async function compileAndEval(source: string, context: Context): Promise<Result> {
  const printed = await opened(context).evaluate(input(source));
  return { printed, value: readBack(printed) };
}

function readBack(printed: string): Form | undefined {
  const isOpaque = (form: Form): boolean =>
    form.kind === "tagged"
      ? form.tag.name === "object" || isOpaque(form.form)
      : "items" in form && form.items.some(isOpaque);
  try {
    const [form, extra] = readAll(printed);
    return form && !extra && !isOpaque(form) ? form : undefined;
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}
