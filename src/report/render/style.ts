/** Print always gets the light colours. A tone sets a border style too, so that colour is never the only cue. */
const COLOURS = `
:root { --page: #f6f7f9; --card: #fff; --sunk: #f2f4f7; --ink: #1a202a; --faint: #566070; --rule: #d9dde4; --link: #1c54b2;
  --proved: #136c3c; --likely: #0b6478; --carried: #6741a8; --open: #855400; --contradicted: #b3261e; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #111419; --card: #1a1f27; --sunk: #14181e; --ink: #e6e9ee; --faint: #a3adbb; --rule: #353d49; --link: #8db8ff;
    --proved: #6fd39b; --likely: #6ccbe0; --carried: #c3a8f5; --open: #f0bd5e; --contradicted: #ff958c; }
}
.proved { --tone: var(--proved); --line: solid; }
.likely { --tone: var(--likely); --line: dotted; }
.carried { --tone: var(--carried); --line: double; }
.open { --tone: var(--open); --line: dashed; }
.contradicted { --tone: var(--contradicted); --line: solid; }
.neutral { --tone: var(--faint); --line: solid; }
`;

const INKS = `svg text { fill: var(--ink); }
svg text.faint { fill: var(--faint); font-size: 12px; }
svg rect { fill: var(--sunk); stroke: var(--tone); stroke-width: 1.3; }
svg rect.open { stroke-dasharray: 5 3; }
svg rect.band { stroke: none; }
svg path { fill: none; stroke: var(--tone, var(--faint)); stroke-width: 1.3; }
svg path.arrow { fill: var(--faint); stroke: none; }
svg path.grid { stroke: var(--rule); stroke-width: 1; }
svg path.line { stroke: var(--link); stroke-width: 2.5; }
svg path.second { stroke: var(--proved); stroke-width: 2.5; }
svg .dashed { stroke-dasharray: 6 4; }
`;

export const STYLE = `${COLOURS}* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 58rem; padding: 2.5rem 1.25rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0 0 1rem; font-size: 2.2rem; line-height: 1.15; letter-spacing: -.02em; }
h2 { margin: 2.75rem 0 .9rem; font-size: 1.45rem; letter-spacing: -.01em; }
h3 { margin: 1.6rem 0 .4rem; font-size: 1.1rem; }
h4 { margin: 1.1rem 0 .35rem; color: var(--faint); font-size: 1rem; font-weight: 600; }
p, ul { margin: .6rem 0; }
ul { padding-left: 1.25rem; }
a { color: var(--link); text-underline-offset: .15em; }
i { font-style: normal; font-weight: 600; }
code, pre { font: .875em/1.5 ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace; }
:focus-visible { outline: 3px solid var(--link); outline-offset: 2px; }
button { padding: .25rem .75rem; border: 1px solid var(--rule); border-radius: .4rem; background: var(--card); color: var(--ink);
  font: inherit; font-size: .875rem; cursor: pointer; }
.faint, figcaption, footer { color: var(--faint); font-size: .875rem; }
.faint i { font-weight: 500; color: var(--ink); }
footer { margin-top: 3rem; }
.kicker { margin: 0; color: var(--faint); font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
.verdict { padding: 1rem 1.25rem; border: 1px solid var(--rule); border-left: 6px var(--line) var(--tone); border-radius: .5rem; background: var(--card); }
.verdict .lead { margin: .5rem 0; font-size: 1.2rem; line-height: 1.4; }
.verdict dl { display: grid; grid-template-columns: 9rem minmax(0, 1fr); gap: .7rem 1rem; margin: .8rem 0 0; padding-top: .8rem; border-top: 1px solid var(--rule); }
.verdict dt { font-weight: 600; }
.verdict dd { margin: 0; }
nav { display: flex; flex-wrap: wrap; gap: .4rem 1.1rem; align-items: center; margin-top: 1rem; font-size: .9rem; }
nav button { margin-left: auto; }
.badge { flex: none; display: inline-block; padding: .05rem .6rem; border: 1.5px var(--line) var(--tone); border-radius: 1rem;
  color: var(--tone); font-size: .78rem; font-weight: 600; white-space: nowrap; }
.badge.proved { border-color: transparent; background: color-mix(in srgb, var(--tone) 11%, transparent); }
.badge.carried { border-width: 3px; }
.badge.contradicted { border-radius: .2rem; }
.numbers { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .75rem; padding: 0; list-style: none; }
.numbers li, article, figure, .code, .scroll:has(table) { border: 1px solid var(--rule); border-radius: .5rem; background: var(--card); }
.numbers li { padding: .7rem 1rem; color: var(--faint); font-size: .875rem; }
.numbers b { display: block; color: var(--ink); font-size: 1.6rem; line-height: 1.25; }
.scroll { overflow-x: auto; }
.scroll:has(table) { margin: .9rem 0; }
table { width: 100%; border-collapse: collapse; font-size: .94rem; }
th, td { padding: .45rem 1rem; text-align: left; vertical-align: baseline; }
th { color: var(--faint); font-size: .8rem; }
td { border-top: 1px solid var(--rule); }
article { margin: 1.1rem 0; padding: 1.1rem 1.25rem .7rem; scroll-margin-top: 1rem; }
article:target { border-color: var(--link); }
.top { display: flex; gap: 1rem; justify-content: space-between; align-items: baseline; }
.top h3 { margin: 0; min-width: 0; font-size: 1.2rem; }
h3 + .faint, .top + .faint { margin-top: .15rem; }
summary { cursor: pointer; }
.statements { padding: 0; margin: .3rem 0; list-style: none; }
.statements > li { margin: .25rem 0; border-left: 4px var(--line) var(--tone); }
.statements summary { display: flex; gap: .6rem; align-items: baseline; padding: .3rem .4rem .3rem .7rem; list-style: none; }
.statements summary::-webkit-details-marker { display: none; }
.statements summary::before { content: ""; flex: none; border: .32rem solid transparent; border-left: .45rem solid var(--faint); border-right: 0; }
.statements [open] > summary::before { transform: rotate(90deg); }
.statements summary:hover, .statements [open] { background: var(--sunk); }
.statements summary > :first-child { flex: 1; min-width: 0; }
.statements small { display: block; }
.evidence { padding: .05rem 1rem .3rem 1.75rem; font-size: .94rem; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: .75rem; margin: .5rem 0; }
.panel { padding: .2rem .9rem; border: 1px solid var(--rule); border-top: 3px solid var(--tone); border-radius: .4rem; background: var(--card); }
.panel p, .panel ul { margin: .4rem 0; }
.panel .title { color: var(--tone); font-weight: 600; }
.panel li i { font-weight: inherit; }
.more { margin: .6rem 0; font-size: .94rem; }
.more > summary { padding: .15rem 0; color: var(--link); }
figure { margin: .9rem 0 .4rem; padding: 1rem; }
figcaption { margin-top: .6rem; }
svg { display: block; margin: auto; max-width: 100%; height: auto; font-size: 13px; }
svg.narrow { display: none; }
${INKS}.scenes { margin-bottom: .9rem; border: 0; background: var(--sunk); }
.scenes path { fill: inherit; stroke: inherit; stroke-width: inherit; stroke-linejoin: round; }
.scenes text { fill: inherit; font-weight: 700; text-anchor: middle; }
.frames { display: flex; gap: 3rem; justify-content: center; }
.frames > div { position: relative; min-width: 0; }
.frames > div + div::before { content: "→"; position: absolute; top: 50%; right: 100%; width: 3rem; color: var(--faint); font-size: 1.4rem; text-align: center; }
.frames:has(> :nth-child(3)) { flex-wrap: wrap; gap: 1rem; }
.frames:has(> :nth-child(3)) > div::before { content: none; }
.frames p { margin: 0 0 .3rem; color: var(--faint); font-size: .8rem; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.frames svg { border-radius: .4rem; box-shadow: 0 0 0 1px var(--rule); }
.key { display: flex; flex-wrap: wrap; gap: .35rem 1rem; justify-content: center; margin: .9rem 0 0; padding: 0; font-size: .85rem; list-style: none; }
.key li { display: flex; gap: .35rem; align-items: center; max-width: 100%; }
.key span { min-width: 0; }
.key svg { flex: none; width: 1.35rem; border-radius: .2rem; }
.scenes figcaption { text-align: center; }
.code { margin: .9rem 0; }
.code p { display: flex; justify-content: space-between; align-items: center; margin: 0; padding: .5rem 1rem; border-bottom: 1px solid var(--rule); }
pre { max-height: 28rem; margin: 0; padding: 1rem; overflow: auto; white-space: pre-wrap; }
.code.command { display: flex; gap: .5rem; align-items: start; margin: .5rem 0 0; padding: .5rem .6rem; background: var(--sunk); }
.command pre { flex: 1; min-width: 0; max-height: none; padding: .15rem 0; }
@media screen and (max-width: 36rem) {
  body { padding: 1.5rem .75rem; }
  h1 { font-size: 1.8rem; }
  .verdict { padding: .75rem; font-size: .94rem; line-height: 1.4; }
  .verdict .lead { font-size: 1.05rem; }
  .verdict dl { display: block; }
  .verdict dd + dt { margin-top: .6rem; }
  article { padding: .9rem .75rem .5rem; }
  .evidence { padding: .05rem .5rem .3rem; }
  th, td { padding: .45rem .5rem; vertical-align: top; }
  td .badge { white-space: normal; border-radius: .6rem; }
  .statements summary { gap: .4rem; }
  figure { padding: .6rem; }
  svg.broad { display: none; }
  svg.narrow { display: block; }
  .wide svg { max-width: none; }
  @supports selector(::details-content) {
    .wide, .wide + .more > summary { display: none; }
    .wide + .more::details-content { content-visibility: visible; }
  }
  .frames { gap: 1.4rem; }
  .frames > div + div::before { width: 1.4rem; font-size: 1rem; }
  nav button { margin-left: 0; }
}
@media print {
  :root { --page: #fff; font-size: 10pt; }
  body { max-width: none; padding: 0; }
  nav, button, .statements summary::before, figure + .more:not([open]) { display: none; }
  a { color: inherit; text-decoration: none; }
  h2, h3, h4, .top, .top + p, h2 + p { break-after: avoid; }
  article:not(:has([open])), .statements > li, .panel, figure, tr { break-inside: avoid; }
  pre { max-height: none; }
  svg { max-height: 22cm; }
}
`;

/** Fills the bars of a chart. In a diagram, a box of the same class is only outlined. */
export const BAR_STYLE = `
svg rect[class] { fill: color-mix(in srgb, var(--tone) 45%, transparent); }
`;

/** For drawings in a file of their own. Its background makes it read on a dark page as on a light one. */
export const IMAGE_STYLE = `${COLOURS}${INKS}svg { background: var(--card); font: 13px sans-serif; }
svg path.line, svg path.second { stroke-width: 1.3; }
`;
