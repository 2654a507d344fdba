// A courier robot, for `assay learn --agent-module`. Replace `attempt` with calls to your own agent.

/** An atom such as ["robot-in", "hall"], or a step such as ["move", "hall", "office"]. */
type Words = readonly string[];

/** Carries out one step on the true facts, or leaves them alone and returns false. */
function attempt(facts: Set<string>, [action, ...args]: Words): boolean {
  switch (action) {
    case "move": {
      const [from, to] = args;
      if (!facts.has(`robot-in ${from}`) || !facts.has(`door ${from} ${to}`) || facts.has(`locked ${to}`)) return false;
      facts.delete(`robot-in ${from}`);
      facts.add(`robot-in ${to}`);
      return true;
    }
    case "pick": {
      const [parcel, room] = args;
      const inReach = facts.has(`robot-in ${room}`) && facts.has(`parcel-in ${parcel} ${room}`);
      if (!inReach || !facts.has("hand-empty")) return false;
      facts.delete(`parcel-in ${parcel} ${room}`);
      facts.delete("hand-empty");
      facts.add(`holding ${parcel}`);
      return true;
    }
    case "drop": {
      const [parcel, room] = args;
      if (!facts.has(`robot-in ${room}`) || !facts.has(`holding ${parcel}`)) return false;
      facts.delete(`holding ${parcel}`);
      facts.add(`parcel-in ${parcel} ${room}`).add("hand-empty");
      return true;
    }
    default:
      throw new Error(`unknown action: ${action}`);
  }
}

export default {
  /** Runs the plan from the state, and stops before the first step that fails. It may be async. */
  execute({ state, plan }: { state: readonly Words[]; plan: readonly Words[] }): { executed: number; state: Words[] } {
    const facts = new Set(state.map((atom) => atom.join(" ")));
    let executed = 0;
    while (executed < plan.length && attempt(facts, plan[executed])) executed++;
    return { executed, state: [...facts].map((fact) => fact.split(" ")) };
  },
};
