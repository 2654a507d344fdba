import { createHash } from "node:crypto";
import { membersOf, ROOT_TYPE } from "../core/types.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";

const sorted = (items: readonly string[]): string[] => [...new Set(items)].sort();
const typeText = (type: string): string => sorted(membersOf(type)).join("|");
const signatureText = ({ name, parameters }: Signature): string =>
  [name, ...parameters.map(({ type }) => typeText(type))].join(" ");

/**
 * Changes only with what gives a query its meaning: so not with the order of declarations, the names of the
 * domain and of parameters, or cost functions. Journals store it, so its recipe is part of their format.
 */
export function fingerprint({ types, constants, predicates, actions }: Vocabulary): string {
  const parentsText = (parents: readonly string[]): string[] =>
    sorted(parents.filter((parent) => parent !== ROOT_TYPE).map(typeText));
  const sections = [
    [...types].map(([type, parents]) => [type, ...parentsText(parents)].join(" ")),
    [...constants].map(([name, type]) => `${name} ${typeText(type)}`),
    predicates.map(signatureText),
    actions.map(signatureText),
  ];
  return createHash("sha256")
    .update(JSON.stringify(sections.map(sorted)))
    .digest("hex");
}
