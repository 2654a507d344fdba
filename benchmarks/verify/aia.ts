/**
 * For each AIA domain, two properties about one kind of object: one that holds, and one that some steps break.
 * They were written before any was run.
 */
const never = (variables: string, ...atoms: string[]): string =>
  `(forall (${variables}) (always (not (and ${atoms.join(" ")}))))`;

export const AIA_PROPERTIES: Record<string, { readonly holds: string; readonly violated: string }> = {
  barman: {
    holds: never("?c - container ?h - hand", "(ontable ?c)", "(holding ?h ?c)"),
    violated: "(forall (?s - shaker) (always (empty ?s)))",
  },
  blocksworld: {
    holds: never("?b - block", "(ontable ?b)", "(holding ?b)"),
    violated: "(forall (?b - block) (always (not (on ?b a))))",
  },
  freecell: {
    holds: never("?c - card", "(home ?c)", "(incell ?c)"),
    violated: "(forall (?c - card) (at-most-once (incell ?c)))",
  },
  gripper: {
    holds: never("?b - ball", "(at ?b rooma)", "(at ?b roomb)"),
    violated: "(forall (?b - ball) (always (not (at ?b roomb))))",
  },
  logistics: {
    holds: never("?p - package ?l - place ?v - vehicle", "(at ?p ?l)", "(in ?p ?v)"),
    violated: "(forall (?p - package) (always (not (in ?p apn1))))",
  },
  miconic: {
    holds: "(forall (?p - passenger) (sometime-before (served ?p) (boarded ?p)))",
    violated: never("?p - passenger", "(served ?p)", "(boarded ?p)"),
  },
  parking: {
    holds: never("?c ?d - car", "(at_curb ?c)", "(behind_car ?c ?d)"),
    violated: "(forall (?c - car) (at-most-once (at_curb ?c)))",
  },
  rovers: {
    holds: never("?s - store", "(empty ?s)", "(full ?s)"),
    violated: "(forall (?w - waypoint) (always (not (communicated_soil_data ?w))))",
  },
  satellite: {
    holds: "(forall (?i - instrument) (sometime-before (calibrated ?i) (power_on ?i)))",
    violated: "(forall (?i - instrument) (always (not (calibrated ?i))))",
  },
  termes: {
    holds: never("?p ?q - position", "(at ?p)", "(at ?q)", "(not (= ?p ?q))"),
    violated: "(forall (?p - position) (always (not (height ?p n1))))",
  },
};
