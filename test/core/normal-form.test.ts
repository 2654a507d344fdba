import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { atomKey, EQUALS, substitute } from "../../src/core/atom.js";
import { diffModels } from "../../src/core/diff.js";
import { type ActionModel, domainOf } from "../../src/core/model.js";
import { normalForm } from "../../src/core/normal-form.js";
import { apply } from "../../src/core/semantics.js";
import { objectsOfType } from "../../src/core/types.js";
import { bind } from "../../src/core/vocabulary.js";
import { action, conditionLiteral, effectLiteral, modelWith, VOCABULARY } from "./arbitrary.js";

const { types, constants } = VOCABULARY;
// Ducks and trees fit every parameter between them, and three of each allow every pattern of equal arguments.
const objects = new Map([
  ...constants,
  ...["duck", "tree"].flatMap((type) => [1, 2, 3].map((index) => [type + index, type] as const)),
]);

/** Every well-typed argument list, but for renamings: `duck2` comes only after a `duck1`. */
function argumentLists({ parameters }: ActionModel): string[][] {
  let lists: string[][] = [[]];
  for (const { type } of parameters) {
    lists = lists.flatMap((list) =>
      objectsOfType(types, objects, type)
        .filter((name) => !/[23]$/.test(name) || list.includes(name.replace(/\d/, (digit) => `${Number(digit) - 1}`)))
        .map((name) => [...list, name]),
    );
  }
  return lists;
}

/** Runs both actions in every state of the atoms that either mentions. */
function behaveAlike(first: ActionModel, second: ActionModel): boolean {
  const { actions } = domainOf(modelWith(first, second));
  const literals = [first, second].flatMap(({ precondition, effect }) => [...precondition, ...effect]);
  const atoms = literals.map(({ atom }) => atom).filter(([head]) => head !== EQUALS);
  return argumentLists(first).every((args) => {
    const keys = [...new Set(atoms.map((atom) => atomKey(substitute(atom, bind(first, args)))))];
    for (let bits = 0; bits < 2 ** keys.length; bits++) {
      const [one, other] = actions.map((action) => {
        const state = new Set(keys.filter((_, index) => bits & (1 << index)));
        return apply({ types, objects, state }, action, args) && keys.map((key) => state.has(key)).join();
      });
      if (one !== other) return false;
    }
    return true;
  });
}

/** An action and a near copy, since two unrelated ones nearly always differ. */
const neighbours = fc
  .tuple(action, conditionLiteral, effectLiteral, fc.nat(), fc.nat(5))
  .map(([first, condition, change, index, edit]): [ActionModel, ActionModel] => {
    const { precondition, effect } = first;
    const facts = precondition.filter(({ atom }) => atom[0] !== EQUALS);
    const echo = facts[index % facts.length] ?? change;
    const rival = {
      atom: echo.atom.map((term, place) => (place ? (change.atom[place] ?? term) : term)),
      positive: false,
    };
    const edits: [Partial<ActionModel>, Partial<ActionModel>][] = [
      [{}, { precondition: [...precondition, condition] }],
      [{}, { precondition: precondition.toSpliced(index % precondition.length, 1) }],
      [{}, { effect: [...effect, change] }],
      [{}, { effect: effect.toSpliced(index % effect.length, 1) }],
      [{ effect: [...effect, rival] }, { effect: [...effect, rival, echo] }],
      [{ effect: [...effect, rival, facts[0] ?? echo] }, { effect: [...effect, rival, echo] }],
    ];
    const [before, after] = edits[edit];
    return [
      { ...first, ...before },
      { ...first, ...after },
    ];
  });

describe("the normal form, against brute force", () => {
  it("behaves as the action does, and is its own normal form", () => {
    const property = fc.property(neighbours, ([, original]) => {
      const form = normalForm(VOCABULARY, original);
      const never = { precondition: [{ atom: [EQUALS, "beetle", "oak"], positive: true }] };
      const normal = { ...original, ...(form ?? never) };
      expect(behaveAlike(original, normal)).toBe(true);
      expect(normalForm(VOCABULARY, normal)).toEqual(form);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("makes two actions equal exactly when they behave alike", () => {
    const verdicts: boolean[] = [];
    const property = fc.property(neighbours, ([before, after]) => {
      const { equal } = diffModels(modelWith(before), modelWith(after));
      expect(equal).toBe(behaveAlike(before, after));
      verdicts.push(equal);
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
    expect(verdicts.filter((equal) => equal).length).toBeGreaterThan(200);
    expect(verdicts.filter((equal) => !equal).length).toBeGreaterThan(200);
  });
});
