/** The folder with the benchmark files and the referee. Tests that need it are skipped without it. */
export const dataDir: string | undefined = process.env.ASSAY_DATA || undefined;
