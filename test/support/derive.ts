import { groundings } from "../../benchmarks/support/random-adl.js";
import { atomKey } from "../../src/core/atom.js";
import { stratify } from "../../src/core/axioms.js";
import { holds } from "../../src/core/semantics.js";
import { bind } from "../../src/core/vocabulary.js";

/** Brings the derived atoms of a state up to date by brute force, which shares nothing with the product's ways. */
export function deriveByBruteForce({ axioms = [] }, world) {
  for (const key of world.state) if (axioms.some(({ name }) => key.split(" ")[0] === name)) world.state.delete(key);
  for (const stratum of stratify(axioms)) {
    for (let size = -1; size < world.state.size; ) {
      size = world.state.size;
      for (const axiom of stratum) {
        for (const atom of groundings(world.types, world.objects, axiom)) {
          if (holds(world, axiom.body, bind(axiom, atom.slice(1)))) world.state.add(atomKey(atom));
        }
      }
    }
  }
  return world;
}
