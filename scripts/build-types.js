// Writes dist/types/, the package's declarations, from the JSDoc in web/.
import { execSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");

execSync("npx tsc -p scripts/tsconfig.types.json", { cwd: root, stdio: "inherit" });
// JSDoc cannot add to a global interface. This is what types querySelector("pool-scope").
appendFileSync(
  join(root, "dist/types/poolscope.d.ts"),
  `declare global {
    interface HTMLElementTagNameMap {
        "pool-scope": PoolScope;
    }
}
`,
);
