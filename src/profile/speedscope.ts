import { type Profile, totalMicroseconds } from "./samples.ts";

export const speedscopeSchema = "https://www.speedscope.app/file-format-schema.json";

/** Two views of the samples, as speedscope tells frames apart by their lines too. */
export function speedscopeText(profile: Profile): string {
  const { sites, samples } = profile;
  const functions = [...new Set(sites.map(({ name }) => name))];
  const functionOf = sites.map(({ name }) => functions.indexOf(name));
  const view = (name: string, frameOf: (site: number) => number | undefined): object => ({
    type: "sampled",
    name,
    unit: "microseconds",
    startValue: 0,
    endValue: totalMicroseconds(profile),
    samples: samples.map(({ stack }) => stack.map(frameOf).reverse()),
    weights: samples.map(({ microseconds }) => microseconds),
  });
  const lines = sites.map((site) =>
    site.file ? { ...site, name: `${site.name}:${site.line}` } : { name: site.name },
  );
  return JSON.stringify({
    $schema: speedscopeSchema,
    exporter: "jolt",
    shared: { frames: [...functions.map((name) => ({ name })), ...lines] },
    profiles: [
      view("By function", (site) => functionOf[site]),
      view("By line", (site) => functions.length + site),
    ],
  });
}
