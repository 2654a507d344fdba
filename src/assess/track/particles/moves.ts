/** The ways in which a block of particles moves. Each works in place on `block`, a view of the store. */
import { pick, type Random } from "../../../core/random.js";
import { ADDS, DELETES, REQUIRES, ROLES } from "../features.js";
import type { Mutation, Release } from "./job.js";
import { LANES, lowestLane } from "./score.js";

/** Fills a block with the particles that `ancestors` names, by rising number. */
export function gather(block: Int32Array, from: Int32Array, ancestors: Int32Array): void {
  const width = block.length;
  block.fill(0);
  for (let first = 0, end = 0; first < ancestors.length; first = end) {
    const source = ancestors[first] >> 5;
    let lanes = 0;
    while (end < ancestors.length && ancestors[end] >> 5 === source) lanes |= 1 << end++;
    for (let feature = 0, at = source * width; feature < width; feature++) {
      const word = from[at++];
      if (word === 0) continue;
      let copied = word === -1 ? lanes : 0;
      if (word !== -1) for (let lane = first; lane < end; lane++) copied |= ((word >>> ancestors[lane]) & 1) << lane;
      block[feature] |= copied;
    }
  }
}

/** Each lane with probability `chance`. It skips from one rare outcome to the next. */
function someLanes(chance: number, random: Random): number {
  if (chance > 0.5) return ~someLanes(1 - chance, random);
  if (chance <= 0) return 0;
  const scale = 1 / Math.log1p(-chance);
  let mask = 0;
  for (let lane = -1; ; mask |= 1 << lane) {
    lane += 1 + Math.floor(Math.log(1 - random()) * scale);
    if (lane >= LANES) return mask;
  }
}

export function redrawn(word: number, ifClear: number, ifSet: number, random: Random): number {
  return (word === -1 ? 0 : ~word & someLanes(ifClear, random)) | (word === 0 ? 0 : word & someLanes(ifSet, random));
}

/**
 * The proposal q is a mixture: the drift prior p, or p with one repair forced on it. Every component can give a
 * model that has a repair's values, so q/p = (1 - share) + share * mean over repairs r of [x has r] / p(r).
 * The particle's weight is divided by that.
 */
export function release(block: Int32Array, logWeights: Float64Array, how: Release, random: Random): void {
  const { chances, repairs, share } = how;
  const before = repairs.map((repair) => repair.map(([feature]) => block[feature]));
  for (const [feature, chance] of chances) block[feature] = redrawn(block[feature], chance[0], chance[1], random);
  if (repairs.length === 0) return;
  for (let lanes = someLanes(share, random); lanes; lanes &= lanes - 1) {
    const lane = lanes & -lanes;
    for (const [feature, value] of pick(random, repairs))
      block[feature] = value ? block[feature] | lane : block[feature] & ~lane;
  }
  const ratios = new Array<number>(LANES).fill(1 - share);
  repairs.forEach((repair, index) => {
    let lanes = repair.reduce((mask, [feature, value]) => mask & (value ? block[feature] : ~block[feature]), -1);
    for (; lanes; lanes &= lanes - 1) {
      const lane = lowestLane(lanes);
      let prior = 1;
      repair.forEach(([feature, value], at) => {
        const chance = chances.get(feature)?.[(before[index][at] >>> lane) & 1] ?? 0;
        prior *= value ? chance : 1 - chance;
      });
      ratios[lane] += share / repairs.length / prior;
    }
  });
  for (let lane = 0; lane < LANES; lane++) logWeights[lane] -= Math.log(ratios[lane]);
}

/** A group takes the opposite of the value that one of its members, chosen uniformly, has. */
export function mutate(block: Int32Array, { groups, tolerance }: Mutation, random: Random): void {
  for (let lane = 0; lane < LANES; lane++) {
    for (;;) {
      const group = pick(random, groups);
      const value = ~(block[pick(random, group)] >>> lane) & 1;
      const worse = tolerance < 1 && group.reduce((sum, one) => sum + newFlaws(block, lane, one, value), 0) > 0;
      if (worse && random() >= tolerance) continue;
      for (const feature of group) block[feature] = (block[feature] & ~(1 << lane)) | (value << lane);
      break;
    }
  }
}

/** A flaw is a deleted atom that is not required, or an added one that is. */
function newFlaws(block: Int32Array, lane: number, feature: number, value: number): number {
  const role = feature % ROLES;
  const bit = (other: number): number => (block[feature - role + other] >>> lane) & 1;
  const change = value - bit(role);
  if (role === REQUIRES) return change * (bit(ADDS) - bit(DELETES));
  return role === ADDS ? change * bit(REQUIRES) : role === DELETES ? change * (1 - bit(REQUIRES)) : 0;
}
