export { readAll } from "./reader/reader.ts";
