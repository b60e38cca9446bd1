/** The items for 0 up to `count`, with spaces between them. */
export function repeat(count: number, item: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(" ");
}
