import { defineConfig } from "vitest/config";

const env = { ASSAY_DIST: process.env.ASSAY_DIST ?? "dist" };
const slow = "test/**/*.slow.test.ts";

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: [slow],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      // These may need the built package, a browser, Python packages or the benchmark files.
      { test: { name: "slow", include: [slow], testTimeout: 600_000, hookTimeout: 600_000, env } },
    ],
  },
});
