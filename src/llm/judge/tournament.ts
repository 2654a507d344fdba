/** Best of N by round robin. Comparing two is the case of one match. */
import { grouped } from "../shares.js";
import { type Look, pooled } from "./panel.js";

/** An output's number from 1. Null if failures leave it open. */
export type Choice = number | "tie" | null;

export interface Standing {
  readonly verdict: Choice;
  /** For each output: matches won, with a half for a draw. */
  readonly wins: readonly number[];
  /** For each output: its mean score over its matches. */
  readonly rewards: readonly (number | null)[];
}

/** Sums in another order differ in their last bits. */
const ROUNDING = 1e-12;

export function roundRobin(looks: readonly Look[], count: number): Standing {
  const players = Array.from({ length: count }, (_, index) => ({ number: index + 1, wins: 0, total: 0, played: 0 }));
  for (const [, match] of grouped(looks, ({ shown }) => shown.toSorted((a, b) => a - b).join())) {
    const [one, other] = match[0].shown.map((number) => players[number - 1]);
    const [first, second] = [pooled(match, one.number), pooled(match, other.number)];
    if (first === null || second === null) continue;
    for (const [player, own, rival] of [
      [one, first, second],
      [other, second, first],
    ] as const) {
      player.wins += Math.abs(own - rival) <= ROUNDING ? 0.5 : Number(own > rival);
      player.total += own;
      player.played++;
    }
  }
  const [leader, ...rest] = players.toSorted((a, b) => b.wins - a.wins || b.total - a.total);
  const unplayed = ({ played }: typeof leader): number => count - 1 - played;
  const level = rest[0].wins === leader.wins && leader.total - rest[0].total <= ROUNDING;
  // With matches missing, the leader stands only if no result of theirs could have changed that.
  const open =
    players.some((player) => unplayed(player) > 0) &&
    rest.some((player) => player.wins + unplayed(player) >= leader.wins);
  return {
    verdict: open ? null : level ? "tie" : leader.number,
    wins: players.map(({ wins }) => wins),
    rewards: players.map(({ total, played }) => (played > 0 ? total / played : null)),
  };
}
