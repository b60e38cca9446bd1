// The Markdown tables that the benchmarks print. A figure that could not be measured is undefined.

export type Figure = number | undefined;

export interface Column<Row> {
  readonly title: string;
  readonly digits: number;
  value(row: Row): Figure;
}

export function ratio(a: Figure, b: Figure): Figure {
  return a === undefined || b === undefined ? undefined : a / b;
}

export function figure(value: Figure, digits = 0): string {
  return value?.toFixed(digits) ?? "-";
}

export function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(titles: readonly string[]): void {
  printRow(titles);
  printRow(titles.map((_, index) => (index === 0 ? "---" : "---:")));
}

function geometricMean(values: readonly Figure[]): Figure {
  const logs = values.filter((value) => value !== undefined).map(Math.log);
  return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : undefined;
}

/** For one row, the geometric mean is that row's own figure. */
export function printMeans<Row>(label: string, columns: readonly Column<Row>[], rows: readonly Row[]): void {
  printRow([label, ...columns.map(({ value, digits }) => figure(geometricMean(rows.map(value)), digits))]);
}
