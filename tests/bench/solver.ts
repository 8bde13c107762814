import type { Suite } from "./measure.ts";

export const suites: readonly Suite[] = [];
