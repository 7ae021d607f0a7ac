import type { Judge } from "./judge.ts";

/** Every judge, by the name that a case uses. */
export const judges: Readonly<Record<string, Judge>> = {};
