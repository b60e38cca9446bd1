import { type Profile, type Site, siteLabel, totalMicroseconds } from "./samples.ts";

const mostRows = 15;

function table(profile: Profile, heading: string, labelOf: (site: Site) => string): string[] {
  const labels = profile.sites.map(labelOf);
  const rows = new Map(labels.map((label) => [label, { label, self: 0, total: 0 }]));
  for (const { microseconds, stack } of profile.samples) {
    // A recursive function counts once.
    const running = new Set(stack.map((site) => rows.get(labels[site] as string)));
    for (const [depth, row] of [...running].entries()) {
      if (row) row.total += microseconds;
      if (row && depth === 0) row.self += microseconds;
    }
  }
  const whole = totalMicroseconds(profile);
  const share = (time: number): string => `${((100 * time) / whole).toFixed(1)}%`.padStart(7);
  const shown = [...rows.values()]
    .filter(({ total }) => total > 0)
    .sort((a, b) => b.self - a.self || b.total - a.total)
    .slice(0, mostRows);
  return [
    "",
    `   self  total  ${heading}`,
    ...shown.map(({ label, self, total }) => `${share(self)}${share(total)}  ${label}`),
  ];
}

export function reportText(profile: Profile): string {
  if (profile.samples.length === 0) return "Profile: the program ended before the first sample\n";
  const seconds = (totalMicroseconds(profile) / 1e6).toFixed(2);
  return [
    `Profile: ${seconds} s in ${profile.samples.length} sample${profile.samples.length === 1 ? "" : "s"}`,
    ...table(profile, "function", ({ name }) => name),
    ...table(profile, "line", siteLabel),
    "",
  ].join("\n");
}
