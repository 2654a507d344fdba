/** Just enough PDDL for the checker: vocabularies, and actions that are conjunctions. It imports nothing of Assay. */

export type Atom = readonly string[];

export interface Literal {
  readonly atom: Atom;
  readonly positive: boolean;
}

export interface Typed {
  readonly name: string;
  readonly type: string;
}

export interface Action {
  readonly name: string;
  readonly parameters: readonly Typed[];
  readonly precondition: readonly Literal[];
  readonly effect: readonly Literal[];
}

export interface Domain {
  /** Each type with its parent. */
  readonly types: readonly Typed[];
  readonly constants: readonly Typed[];
  readonly predicates: readonly { readonly name: string; readonly parameters: readonly Typed[] }[];
  readonly actions: readonly Action[];
}

type Tree = string | Tree[];

function treeOf(text: string): Tree[] {
  const open: Tree[][] = [[]];
  for (const token of text.replace(/;.*/g, "").match(/[()]|[^\s()]+/g) ?? []) {
    if (token === "(") open.push([]);
    else {
      const item = token === ")" ? (open.pop() as Tree[]) : token;
      open[open.length - 1].push(item);
    }
  }
  return open[0][0] as Tree[];
}

function typedList(words: readonly Tree[]): Typed[] {
  return words.flatMap((name, at) => {
    if (name === "-" || words[at - 1] === "-") return [];
    const dash = words.indexOf("-", at);
    const type = dash < 0 ? "object" : words[dash + 1];
    return { name: name as string, type: typeof type === "string" ? type : type.slice(1).join("|") };
  });
}

function literalsOf(tree: Tree[] = []): Literal[] {
  if (tree.length === 0 || tree[0] === "and") return tree.slice(1).flatMap((one) => literalsOf(one as Tree[]));
  return [tree[0] === "not" ? { atom: tree[1] as Atom, positive: false } : { atom: tree as Atom, positive: true }];
}

export const readLiteral = (text: string): Literal => literalsOf(treeOf(text))[0];

export function readDomain(text: string): Domain {
  const sections = treeOf(text).slice(2) as Tree[][];
  const section = (key: string): Tree[] => sections.find(([head]) => head === key)?.slice(1) ?? [];
  const actions = sections.filter(([head]) => head === ":action");
  return {
    types: typedList(section(":types")),
    constants: typedList(section(":constants")),
    predicates: section(":predicates").map(([name, ...rest]) => ({
      name: name as string,
      parameters: typedList(rest),
    })),
    actions: actions.map((action) => {
      const field = (key: string): Tree[] => (action.includes(key) ? (action[action.indexOf(key) + 1] as Tree[]) : []);
      return {
        name: action[1] as string,
        parameters: typedList(field(":parameters")),
        precondition: literalsOf(field(":precondition")),
        effect: literalsOf(field(":effect")),
      };
    }),
  };
}

/** An `either` type is its members with `|` between them. */
export function isA({ types }: Domain, type: string, wanted: string): boolean {
  const descends = (own: string | undefined): boolean =>
    own !== undefined && (wanted.split("|").includes(own) || descends(types.find(({ name }) => name === own)?.type));
  return wanted === "object" || type.split("|").every(descends);
}
