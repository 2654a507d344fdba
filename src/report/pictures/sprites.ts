/** Small pictures of common things, chosen by the words of a legend. Anything else is a disc with its character. */
import type { Mark } from "../document.js";

/** The side of a cell, in which every sprite is drawn. */
export const TILE = 40;

const [DARK, WHITE, GOLD, WOOD, STEEL, RED] = ["#2b3240", "#ffffff", "#e3a412", "#9a6234", "#8592a6", "#d8452f"];
const DISCS = ["#1c6fb8", "#b8531c", "#2c7d4f", "#8a4fb0", "#b0366a", "#0b7285", "#75690f", "#566070"];

const fill = (colour: string, d: string, stroke?: string): Mark => ({ d, fill: colour, stroke, width: 1.2 });
const line = (stroke: string, width: number, d: string): Mark => ({ d, stroke, width });
export const oval = (x: number, y: number, rx: number, ry = rx): string =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

const ARCH = "M8 37V16a12 12 0 0 1 24 0v21z";
const door = [fill(WOOD, ARCH, "#5e3a1c"), line("#5e3a1c", 1, "M16 6v31M24 6v31"), fill(GOLD, oval(28, 24, 2))];
const padlock = [
  line(STEEL, 3, "M14 20v-5a6 6 0 0 1 12 0v5"),
  fill(GOLD, "M10 19h20v15H10z", "#8a6200"),
  fill(DARK, `${oval(20, 25, 2.2)}M19 26h2v5h-2z`),
];
const flag = [line(DARK, 2, "M14 34V7"), fill("#2f9e5b", "M15 7l17 6.5L15 20z")];
const snow = (y: number, radius: number): Mark => fill(WHITE, oval(20, y, radius), "#5f86ad");
const bowl = fill("#4a7fb5", "M6 21h28a14 13 0 0 1-28 0z");
const heap = (colour: string): Mark => fill(colour, "M8 21a12 10 0 0 1 24 0z");
const strands = line("#b98a1b", 1, "M12 21a8 7 0 0 1 16 0M16 21a4 3.5 0 0 1 8 0");

/** By the legend's text, in lower case. */
const SPRITES: readonly (readonly [RegExp, readonly Mark[]])[] = [
  [/^(floor|empty|ground|free|clear|nothing)$/, []],
  [
    /^wall$/,
    [fill("#6b7686", "M0 0h40v40H0z"), line("#58626f", 1.2, "M0 13h40M0 27h40M20 0v13M10 13v14M30 13v14M20 27v13")],
  ],
  [
    /^(player|agent|robot|hero)$/,
    [
      fill("#1c64d1", "M8 35a12 14 0 0 1 24 0z"),
      fill("#f4c9a0", oval(20, 14, 7.5), "#a9764a"),
      fill(DARK, oval(17.3, 14, 1.1) + oval(22.7, 14, 1.1)),
    ],
  ],
  [
    /^(monster|enemy|ghost)$/,
    [
      fill("#8a3fb5", "M7 35V19l1-14 7 5h10l7-5 1 14v16l-4.3-4-4.3 4-4.4-4-4.4 4-4.3-4z"),
      fill(WHITE, `${oval(15, 18, 3.6)}${oval(25, 18, 3.6)}M14 25h12l-2 3-2-2-2 2-2-2-2 2z`),
      fill(DARK, oval(15.5, 18.5, 1.6) + oval(24.5, 18.5, 1.6)),
    ],
  ],
  [
    /^(bones|skull)$/,
    [
      fill(WHITE, "M14 27a11 10.5 0 1 1 12 0v6H14z", "#6b7686"),
      fill(DARK, `${oval(15.5, 19, 2.8)}${oval(24.5, 19, 2.8)}M20 22l2 4h-4z`),
      line("#6b7686", 1, "M18 29v4M22 29v4"),
    ],
  ],
  [/^key$/, [line(GOLD, 3.4, `${oval(12, 20, 5.5)}M18 20h16v6M28 20v5`)]],
  [/^open door$/, [fill("#cdeefc", ARCH, "#5e3a1c"), fill(WOOD, "M8 37V16l7-7v24z", "#5e3a1c")]],
  [
    /^locked door$/,
    [...door.slice(0, 2), line(WHITE, 2, "M16.5 21v-3a3.5 3.5 0 0 1 7 0v3"), fill(GOLD, "M14 21h12v10H14z")],
  ],
  [/^(door|exit)$/, door],
  [/^lock$/, padlock],
  [
    /^(block|box|crate)$/,
    [fill("#d9a35c", "M6 6h28v28H6z", "#7d5420"), line("#7d5420", 1.2, "M10 10h20v20H10zM10 10l20 20M30 10L10 30")],
  ],
  [/^(hole|pit)$/, [fill("#9d927c", oval(20, 20, 16, 13)), fill("#191d25", oval(20, 21.5, 14, 10.5))]],
  [/^(goal|target)$/, flag],
  [/^water$/, [fill("#3aa0e8", "M20 5c5 8 11 13 11 19a11 11 0 0 1-22 0c0-6 6-11 11-19z")]],
  [/^pasta$/, [line("#dba72c", 2, "M11 7l18 26M16 6l8 28M24 6l-8 28M29 7L11 33M20 5v30"), line(RED, 3, "M17 20h6")]],
  [/^tomato$/, [fill(RED, oval(20, 22, 13, 11.5)), line("#2f7d3b", 2.4, "M20 7v6M14 11l6 2 6-2M17 16l3-3 3 3")]],
  [
    /^(tuna|fish)$/,
    [fill("#50708f", "M4 20c6-10 17-10 24-2l8-6v16l-8-6c-7 8-18 8-24-2z"), fill(WHITE, oval(11, 18.5, 1.5))],
  ],
  [/^noodles$/, [heap("#f2cf63"), strands, bowl]],
  [/^sauce$/, [heap(RED), bowl]],
  [
    /^(dinner|dish)$/,
    [
      fill(WHITE, oval(20, 23, 17, 9), STEEL),
      heap("#f2cf63"),
      fill("#f2cf63", oval(20, 21, 12, 5)),
      strands,
      fill(RED, oval(20, 13, 6, 3.5)),
    ],
  ],
  [/^large snowball$/, [snow(20, 15)]],
  [/^(medium )?snowball$/, [snow(20, 11)]],
  [/^small snowball$/, [snow(20, 7)]],
  [/^stack of one$/, [snow(29, 9.5)]],
  [/^stack of two$/, [snow(29, 9.5), snow(17, 7)]],
  [/^snowman$/, [snow(29, 9.5), snow(17, 7), snow(7, 5), fill("#ef7d1a", "M20 6l8 1.5L20 9z")]],
];

const known = (words = ""): readonly Mark[] | undefined => SPRITES.find(([pattern]) => pattern.test(words))?.[1];

/** "Player with key" is a player who holds a small key. `index` tells apart the discs of one legend. */
export function spriteFor(character: string, meaning: string | undefined, index: number): readonly Mark[] {
  const words = (meaning ?? (/[ .]/.test(character) ? "floor" : "")).trim().toLowerCase();
  const [holder, held] = words.split(" with ").map((part) => known(part));
  if (holder && held) {
    const small = [fill("#dbe8f7", oval(20, 20, 21), STEEL), ...held];
    return [...holder, ...small.map((mark) => ({ ...mark, transform: "translate(20.5 20.5) scale(.44)" }))];
  }
  return (
    known(words) ?? [
      fill(DISCS[index % DISCS.length], oval(20, 20, 14)),
      { text: character, x: 20, y: 26, size: 17, fill: WHITE },
    ]
  );
}
