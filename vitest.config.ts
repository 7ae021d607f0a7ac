import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{grader,reference,scripts,cases,submissions,docs}/**/*.test.ts"],
    // Without this, vitest empties every stylesheet, also one imported as text.
    css: true,
    // Most tests wait on a child process, so no core need be kept free.
    maxWorkers: "100%",
    // Only a guard against hangs: no test measures speed, and a busy machine must fail none.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
