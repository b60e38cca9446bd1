import { writeFileSync } from "node:fs";
import { absentVarsPage, pagePath } from "./page.ts";

writeFileSync(pagePath, absentVarsPage());
