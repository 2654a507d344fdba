import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, textOf } from "../support/cli.js";

export const pagesIn = (folder: string): string[] =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);

export const MANUAL = ["README.md", ...pagesIn("docs")];

const FENCE = /^ *```(\w*)\n(.*?)^ *```$/gms;

export const blocksOf = (page: string) =>
  [...textOf(root, page).matchAll(FENCE)].map(([, language, code]) => ({ language, code }));

export const proseOf = (page: string): string => textOf(root, page).replace(FENCE, "");
