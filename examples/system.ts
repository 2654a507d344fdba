// A courier robot, for `assay learn --agent-module`. Replace the three methods with calls to your own program.
import { agentFromSystem } from "agent-assay";

const DOORS: Record<string, string[]> = { hall: ["office", "store"], office: ["hall"], store: ["hall"] };
const LOCKED = ["store"];

let robot = "";
/** The room of each parcel, or "hand". */
let parcels: Record<string, string> = {};
const handIsEmpty = (): boolean => !Object.values(parcels).includes("hand");

export default agentFromSystem({
  /** Goes to the same state every time. Each method may be async. */
  reset() {
    robot = "hall";
    parcels = { letter: "hall", box: "office" };
  },

  /** Every atom that is true now, in the words of vocabulary.pddl and problem.pddl. */
  observe: () => [
    ["robot-in", robot],
    ...(handIsEmpty() ? [["hand-empty"]] : []),
    ...Object.entries(parcels).map(([parcel, at]) => (at === "hand" ? ["holding", parcel] : ["parcel-in", parcel, at])),
    ...Object.entries(DOORS).flatMap(([from, rooms]) => rooms.map((to) => ["door", from, to])),
    ...LOCKED.map((room) => ["locked", room]),
  ],

  /** Carries out one step and returns true, or changes nothing and says that it failed. */
  step(action, ...args) {
    if (action === "move") {
      const [from, to] = args;
      if (robot !== from || !DOORS[from].includes(to)) return false;
      if (LOCKED.includes(to)) return { success: false, message: `the ${to} is locked` };
      robot = to;
      return true;
    }
    const [parcel, room] = args;
    if (robot !== room) return false;
    if (action === "pick" && parcels[parcel] === room && handIsEmpty()) parcels[parcel] = "hand";
    else if (action === "drop" && parcels[parcel] === "hand") parcels[parcel] = room;
    else return false;
    return true;
  },
});
