import { CODE_STYLE } from "../../reports/html/code-html.ts";

/** What the pages for staff add to the shared stylesheet. */
export const STAFF_STYLE = `${CODE_STYLE}
.id { color: var(--muted); font-size: .8em; font-weight: 400; } a:has(> .id) { text-decoration: none; } a:has(> .id):hover { text-decoration: underline; }
.status { padding: .05rem .5rem; border-radius: 1rem; background: var(--warn-tint); color: var(--warn); font-size: .8rem; font-style: normal; font-weight: 400; white-space: nowrap; }
.status.calm { background: var(--accent-tint); color: var(--accent); }
main.staff { max-width: 96rem; padding-block: .75rem; }
.strip { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; align-items: center; font-size: .9rem; } .strip > :first-child { margin-right: auto; } .strip a { text-decoration: none; }
.who { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; align-items: center; justify-content: space-between; margin: .75rem 0 1rem; }
.who p { margin: .1rem 0 0; font-size: .9rem; overflow-wrap: anywhere; } .who > :last-child { margin-left: auto; text-align: right; }
.grade { font-variant-numeric: tabular-nums; white-space: nowrap; } .grade small { color: var(--muted); } .who .grade { font-size: 1.15rem; line-height: 1.1; } .who .grade b { font-size: 2rem; }
.flag { display: flex; flex-wrap: wrap; gap: .6rem 1.5rem; align-items: center; justify-content: space-between; margin: 0 0 .6rem; padding: .75rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--warn); border-radius: .6rem; background: var(--card); }
.flag > :first-child { flex: 1 1 22rem; min-width: 0; } .flag h2 { font-size: 1rem; } .flag p { margin: .15rem 0 0; font-size: .9rem; overflow-wrap: anywhere; }
.flag.seen { border-left-color: var(--line); color: var(--muted); }
.split { display: grid; grid-template-columns: minmax(0, 7fr) minmax(0, 5fr); gap: 1rem; align-items: start; margin-top: 1rem; }
.split > aside { position: sticky; top: .75rem; max-height: calc(100vh - 1.5rem); overflow-y: auto; scrollbar-width: thin; }
.staff .card, .entry { margin: 0 0 1rem; padding: .9rem 1rem; font-size: .93rem; } .staff .card > h2 { font-size: 1rem; }
.entry { background: var(--card); border: 1px solid var(--line); border-radius: .75rem; } .entry:has(:target) { border-color: var(--accent); }
.staff .entry > .cause { margin: 0; padding: 0; border: 0; scroll-margin: 1.5rem; }
.tools { display: flex; flex-wrap: wrap; gap: .5rem .9rem; align-items: center; margin-top: .6rem; font-size: .85rem; } .tools:empty { display: none; }
.staff .cases > :is(p, details), .staff .cases details details { margin: 0; padding: 0; border-top: 1px solid var(--line); } .staff .cases > h2 { margin-bottom: .5rem; }
.staff .cases > p, .staff .cases summary { display: flex; gap: .4rem; padding: .35rem 0; }
.cases > p::before, .cases summary::before { content: "▸"; flex: 0 0 .8rem; color: var(--muted); } .cases [open] > summary::before { content: "▾"; } .cases > p::before { content: ""; }
.cases > p > b, .cases summary > b { margin-left: auto; font-variant-numeric: tabular-nums; font-weight: 500; white-space: nowrap; }
.cases small, .cases details details > summary > b { color: var(--bad); } .staff .cases details details { margin-left: 1.2rem; font-size: .88rem; } .cases :target > summary { background: var(--accent-tint); }
.compare { margin: 1rem 0; } details.compare:not([open]) { margin: .5rem 0; } .compare > summary { margin-bottom: .5rem; color: var(--muted); font-size: .9rem; }
.code.two > :is(h3, p) { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); } .code.two > p::before { content: none; } .two > h3 > span { padding-right: .5rem; }
.two > p > span { display: flex; min-width: 0; } .two code { min-width: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
.two > p > span::before { content: attr(data-line); flex: 0 0 2.6rem; padding-right: .6rem; color: var(--muted); text-align: right; }
.code.two { max-height: 75vh; overflow-y: auto; } .code.two > h3 { position: sticky; top: 0; background: var(--card); }
.two > .gap { padding: .15rem; background: var(--sunken); color: var(--muted); font-size: .75rem; text-align: center; }
.two > p > span + span { border-left: 1px solid var(--line); } .code.two > p.differs { background: var(--warn-tint); box-shadow: none; }
.code.document { padding: 0; } .code.document > h3 { display: flex; gap: 1rem; justify-content: space-between; margin: 0; }
.document iframe { display: block; width: 100%; height: 78vh; border: 0; } .document img { display: block; max-width: 100%; }
.code.document > :is(pre, p) { display: block; margin: 0; padding: 1rem; white-space: pre-wrap; overflow-wrap: anywhere; } .code.document > p { font: inherit; } .code.document > p::before { content: none; }
.item { display: flex; flex-wrap: wrap; gap: .4rem 1rem; align-items: center; justify-content: space-between; margin-top: .6rem; padding-top: .6rem; border-top: 1px solid var(--line); }
.item > :first-child { flex: 1 1 12rem; } .item small { display: block; color: var(--muted); }
.staff footer { color: var(--muted); font-size: .85rem; text-align: center; }
@media (max-width: 36rem) { .staff .card.cause > header { flex-wrap: wrap; gap: 0; } .staff .card.cause .cost { margin-left: 2rem; } }
@media (max-width: 56rem) { .split { grid-template-columns: minmax(0, 1fr); gap: 0; } .split > aside { position: static; max-height: none; } .split > .report { order: -1; } .two > p > span { font-size: .68rem; } .two > p > span::before { flex-basis: 1.4rem; padding-right: .3rem; } }
`;
