/** The ways in which a block of particles moves. Each works in place on `block`, a view of the store. */
import { pick, type Random } from "../../../core/random.js";
import { ADDS, DELETES, REQUIRES, ROLES } from "../features.js";
import type { Mutation, Release } from "./job.js";
import { LANES, lowestLane } from "./score.js";

/** For each lane of one source block, the lanes that copy it. */
const COPIES = new Int32Array(LANES);

/** Fills a block with the particles that `ancestors` names, by rising number. */
export function gather(block: Int32Array, from: Int32Array, ancestors: Int32Array): void {
  const width = block.length;
  block.fill(0);
  for (let first = 0, end = 0; first < ancestors.length; first = end) {
    const source = ancestors[first] >> 5;
    let [lanes, parents] = [0, 0];
    COPIES.fill(0);
    for (; end < ancestors.length && ancestors[end] >> 5 === source; end++) {
      COPIES[ancestors[end] % LANES] |= 1 << end;
      parents |= 1 << ancestors[end];
      lanes |= 1 << end;
    }
    const eldest = ancestors[first] % LANES;
    for (let feature = 0, at = source * width; feature < width; feature++) {
      const word = from[at++];
      if (word === 0) continue;
      // Parents are mostly alike, so only those unlike the first are visited.
      const usual = -((word >>> eldest) & 1) | 0;
      let copied = usual & lanes;
      for (let rest = (word ^ usual) & parents; rest; rest &= rest - 1) copied ^= COPIES[lowestLane(rest)];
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
      let flaws = 0;
      if (tolerance < 1) for (const feature of group) flaws += newFlaws(block, lane, feature, value);
      if (flaws > 0 && random() >= tolerance) continue;
      for (const feature of group) block[feature] = (block[feature] & ~(1 << lane)) | (value << lane);
      break;
    }
  }
}

/** A flaw is a deleted atom that is not required, or an added one that is. */
function newFlaws(block: Int32Array, lane: number, feature: number, value: number): number {
  const role = feature % ROLES;
  const base = feature - role;
  const change = value - ((block[feature] >>> lane) & 1);
  const required = (block[base + REQUIRES] >>> lane) & 1;
  if (role === REQUIRES) return change * (((block[base + ADDS] >>> lane) & 1) - ((block[base + DELETES] >>> lane) & 1));
  return role === ADDS ? change * required : role === DELETES ? change * (1 - required) : 0;
}
