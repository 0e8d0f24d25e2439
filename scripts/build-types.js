// Writes dist/types/, the package's declarations, from the JSDoc in web/.
import { execSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");

execSync("npx tsc -p scripts/tsconfig.types.json", { cwd: root, stdio: "inherit" });
// JSDoc cannot add to a global interface. These type querySelector() and addEventListener().
appendFileSync(
  join(root, "dist/types/poolscope.d.ts"),
  `import type { Events, Snapshot } from "./engine/types.js";
declare global {
    interface HTMLElementTagNameMap {
        "pool-scope": PoolScope;
    }
    interface GlobalEventHandlersEventMap {
        "pool-ready": CustomEvent<null>;
        "pool-error": CustomEvent<{ error: Error }>;
        "pool-decision": CustomEvent<Events>;
        "pool-change": CustomEvent<{ snapshot: Snapshot; playing: boolean }>;
        "pool-goal": CustomEvent<{ lesson: string; step: number; goal: number }>;
        "pool-lesson-complete": CustomEvent<{ lesson: string }>;
    }
}
`,
);
