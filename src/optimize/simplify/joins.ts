// Where the ways of a choice or a loop meet with data that need not be made, its parts come through a join.
import { kind } from "../../analysis/shapes.ts";
import { nilNode } from "../../analyzer/nodes.ts";
import { type Attempt, kindsOf } from "./attempt.ts";
import { dataOf } from "./data.ts";
import { flagHere, flagKinds, type Unwrapped, unwrapped, wrapped, wrappersOf } from "./stops.ts";
import { type Data, endsOf, naming, nil, type Result, type Step, type Value } from "./values.ts";

export const mostParts = 8;

/** Something that each way can give. */
interface View {
  readonly step: Step;
  of(end: Value): Value;
}

/** What a variable for one part of some data is called. */
export function partName({ keys }: Data, index: number): string | undefined {
  return keys?.[index]?.replace(/^.*\//, "") || undefined;
}

function isUnmade({ known, node }: Value): boolean {
  return !node && known?.is === "data" && (known.type === "vector" || known.type === "map");
}

/** The data that each of these is, if all are alike and some need not be made. */
function commonData(values: readonly Value[], run: Attempt): Data[] | undefined {
  const model = run.repeats ? (values.find(isUnmade)?.known as Data | undefined) : undefined;
  if (!model || model.items.length === 0 || model.items.length > mostParts) return undefined;
  const all = values.map((value) => (value.known?.is === "global" ? undefined : dataOf(value, run)));
  return all.every((data) => data?.layout === model.layout) ? (all as Data[]) : undefined;
}

/** Undefined when the ends have nothing in common that is worth keeping apart. */
export function joined(result: Result, run: Attempt): Value | undefined {
  const ends = run.around.isLibrary ? [] : endsOf(result);
  if (!ends.some(({ known }) => known?.is === "data")) return undefined;
  const wrappers = ends.reduce((most, end) => Math.max(most, wrappersOf(end)), 0);
  const opened = new Map(ends.map((end) => [end, unwrapped(end, wrappers) as Unwrapped]));
  if (ends.some((end) => !opened.get(end))) return undefined;
  const items = ends.map((end) => (opened.get(end) as Unwrapped).item);
  const parts = commonData(items, run);
  if (wrappers === 0 && !parts) return undefined;

  const views: View[] = [];
  const view = (name: string, kinds: number, of: View["of"]): Value => {
    const variable = run.variable(name, kinds, naming.nobody);
    views.push({ step: variable.step as Step, of });
    return variable;
  };
  const viewOf = (name: string, values: readonly Value[]): Value =>
    view(
      name,
      values.reduce((kinds, value) => kinds | value.kinds, 0),
      (end) => values[ends.indexOf(end)] as Value,
    );
  const flags = Array.from({ length: wrappers }, (_, index) =>
    view("stopped", flagKinds, (end) => flagHere(opened.get(end)?.flags[index] as Value, run)),
  );
  const model = parts?.[0];
  const known: Data | undefined = model && {
    ...model,
    items: model.items.map((_, index) =>
      viewOf(
        partName(model, index) ?? "part",
        parts.map((data) => data.items[index] as Value),
      ),
    ),
  };
  const item = { ...viewOf("value", items), ...(known && { known, kinds: kind.collection }) };
  const whole = wrappers > 0 ? { ...viewOf("value", ends), known: wrapped({ flags, item }).known } : item;
  const meeting = run.emit(nilNode, kindsOf(result)).step as Step;
  meeting.meet = () => meet(result, views, meeting, run);
  return whole;
}

/** With one view in use, or none, the ways simply give their value. */
function meet(result: Result, views: readonly View[], meeting: Step, run: Attempt): Step {
  const used = views.filter(({ step }) => step.uses > 0);
  const [only, second] = used;
  const step = only && !second ? only.step : meeting;
  const finish = (end: Value): Result =>
    second
      ? { is: "jump", node: { op: "jump", args: used.map(({ of }) => run.use(of(end))) } }
      : (only?.of(end) ?? nil);
  step.init = run.nodeOf(run.distribute(result, () => true, false, finish));
  if (second) step.params = used.map((each) => each.step.local);
  return step;
}
