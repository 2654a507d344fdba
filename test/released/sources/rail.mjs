// A cart on a rail, which visits docks.
const clamp = (value) => Math.max(-0.2, Math.min(0.2, value));
const docks = (objects) => Object.keys(objects).filter((name) => objects[name] === "dock");

function situation(names, random) {
  const places = names.map((name, at) => [name, { x: (at + 0.3 + 0.4 * random()) / names.length, visited: 0 }]);
  return {
    objects: { cart: "cart", ...Object.fromEntries(names.map((name) => [name, "dock"])) },
    state: { cart: { x: random() }, ...Object.fromEntries(places) },
  };
}

export default {
  name: "rail",
  types: { cart: ["x"], dock: ["x", "visited"] },
  actions: ["dx", "ring"],
  predicates: { visited: { types: ["dock"], holds: (state, dock) => state[dock].visited === 1 } },
  step(state, [dx, ring], objects) {
    state.cart.x += clamp(dx);
    for (const dock of docks(objects))
      if (ring > 0.5 && Math.abs(state[dock].x - state.cart.x) < 0.08) state[dock].visited = 1;
    return state;
  },
  task(random, purpose) {
    const names = purpose === "test" ? ["a", "b", "c"] : ["a", "b"];
    const order = random() < 0.5 ? names : names.toReversed();
    return { ...situation(names, random), goal: order.map((name) => ["visited", name]) };
  },
  *demonstrate({ state, goal }) {
    for (const [, dock] of goal)
      while (state[dock].visited === 0) {
        const away = state[dock].x - state.cart.x;
        state = yield [clamp(away), Math.max(0, 1 - 3 * Math.abs(away))];
      }
  },
  sample(facts, random) {
    const built = situation(facts.objects("dock"), random);
    for (const [dock] of facts.all("visited")) built.state[dock].visited = 1;
    return built;
  },
  draw: (state) => ({
    width: 1,
    height: 0.2,
    shapes: Object.entries(state).map(([label, { x, visited }]) => ({
      x,
      y: label === "cart" ? 0.05 : 0.15,
      width: 0.05,
      height: 0.05,
      colour: visited ? "green" : "grey",
      label,
      trail: label === "cart",
    })),
  }),
};
