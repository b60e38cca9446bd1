import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { setUp } from "./setup.ts";
import { writeOut } from "./streams.ts";
import { withSession } from "./with-session.ts";

export function evaluate(text: string, options: EngineOptions, reporter: Reporter): Promise<number> {
  return withSession(setUp(options, reporter), async (session) => {
    const { printed } = await session.evaluate({ path: "<eval>", text });
    writeOut(`${printed}\n`);
    return 0;
  });
}
