import type { Runtime } from "./runtime.ts";
import { Type, type Value } from "./values.ts";

/** For a class of the library, which never changes. The answer for each type of object is remembered. */
export function instanceTest(classId: string, runtime: Runtime): (value: Value) => boolean {
  const answers: (boolean | undefined)[] = [];
  let type: Type | undefined;
  const ask = (value: Value): boolean => {
    type ??= runtime.vars.libraryValue(classId) as Type;
    return runtime.objects.typeOf(value).ancestorSet.has(type);
  };
  let answerForNil: boolean | undefined;
  return (value) => {
    if (value === null) {
      answerForNil ??= ask(value);
      return answerForNil;
    }
    const tag = Array.isArray(value) ? value[0] : undefined;
    if (!(tag instanceof Type)) return ask(value);
    const answer = answers[tag.id];
    if (answer !== undefined) return answer;
    answers[tag.id] = ask(value);
    return answers[tag.id] as boolean;
  };
}
