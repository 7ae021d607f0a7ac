/** What the class report adds to the shared stylesheet. */
export const INDEX_STYLE = `
main.class { max-width: 78rem; }
.class header { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; align-items: center; justify-content: space-between; }
.class p { margin: .6rem 0 0; overflow-wrap: anywhere; }
.class :is(h1, h2) + p { margin: .15rem 0 .75rem; font-size: .9rem; }
.class small { display: block; color: var(--muted); font-size: .8rem; font-weight: 400; }
.class footer { color: var(--muted); font-size: .85rem; text-align: center; overflow-wrap: anywhere; }
.class code { white-space: nowrap; }
.class nav { display: flex; flex-wrap: wrap; gap: .5rem; }
.class nav a, .show-all, #students input { padding: .35rem .8rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); font: inherit; font-size: .9rem; text-decoration: none; }
#students input { width: 20rem; max-width: 100%; color: inherit; }
.show-all { color: var(--accent); cursor: pointer; }
.notice { padding: .6rem .9rem; border-radius: .5rem; background: var(--warn-tint); }
.tiles { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1rem; margin: .75rem 0 1rem; }
.tile { margin: 0; padding: .8rem 1.25rem; color: var(--muted); font-size: .9rem; text-decoration: none; }
.tile strong { display: block; color: var(--text); font-size: 1.9rem; line-height: 1.2; }
.tile.attention { border-color: var(--warn); background: var(--warn-tint); } .tile.attention, .tile.attention strong { color: var(--warn); }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); gap: 1rem; margin: 1rem 0; }
.columns > div { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; } .columns .card { min-width: 0; margin: 0; }
.histogram { display: flex; gap: 3px; align-items: end; min-height: 11.5rem; margin: 0; padding: 0; list-style: none; font-size: .8rem; text-align: center; }
.histogram li { flex: 1; min-width: 0; } .histogram li > * { display: block; }
.histogram i { border-radius: .25rem .25rem 0 0; background: var(--accent); } .histogram li:last-child i { background: var(--good); }
.histogram span { border-top: 1px solid var(--line); color: var(--muted); }
.class table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
.class :is(th, td) { border-bottom: 1px solid var(--line); font-weight: 400; }
.class thead th { color: var(--muted); font-size: .8rem; font-weight: 600; }
.rates :is(th, td) { padding: .4rem 0 .4rem .6rem; text-align: right; white-space: nowrap; }
.rates th:first-child { width: 100%; padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.meter { display: block; width: clamp(2.5rem, 11vw, 9rem); height: .5rem; border-radius: 1rem; background: var(--line); overflow: hidden; }
.meter span { display: block; height: 100%; background: currentColor; }
.class summary h2 { display: inline; }
.group { border-top: 1px solid var(--line); }
.group > summary { display: flex; gap: .6rem; align-items: baseline; padding: .5rem 0; list-style: none; overflow-wrap: anywhere; }
.group > summary::before { content: "▸"; color: var(--muted); } .group[open] > summary::before { content: "▾"; }
.group > summary b { margin-left: auto; padding: 0 .6rem; border-radius: 1rem; background: var(--sunken); font-size: .9rem; white-space: nowrap; }
.group > ul { max-height: 24rem; margin: 0 0 .75rem 1.1rem; overflow-y: auto; font-size: .9rem; }
.more > summary { padding: .5rem 0; border-top: 1px solid var(--line); color: var(--accent); }
.pairs { padding: 0; list-style: none; } .pairs li { display: grid; grid-template-columns: 14rem 1fr; gap: 0 1rem; padding: .15rem 0; overflow-wrap: anywhere; }
.chips { display: flex; flex-wrap: wrap; gap: .35rem; padding: 0; list-style: none; } .histogram + .chips { margin: 1rem 0 0; }
.chips li { padding: .1rem .6rem; border-radius: 1rem; background: var(--sunken); overflow-wrap: anywhere; }
.slips { margin: 0; padding: 0; list-style: none; }
.slips > li { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 4fr) 7.5rem; grid-auto-flow: column; gap: .25rem 1rem; align-items: center; padding: .5rem 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.slips > li > b { text-align: right; white-space: nowrap; }
@media (max-width: 56rem) { .slips > li { grid-template-columns: minmax(0, 1fr); grid-auto-flow: row; } .slips > li > b { text-align: left; } }
.scroll { max-height: 85vh; margin-top: .5rem; overflow: auto; }
#students table { border-collapse: separate; border-spacing: 0; }
#students :is(th, td) { padding: .35rem .5rem; text-align: left; white-space: nowrap; }
#students th { position: sticky; background: var(--card); }
#students th:first-child { left: 0; max-width: min(16rem, 36vw); padding-left: 0; overflow: hidden; text-overflow: ellipsis; }
#students thead th { top: 0; z-index: 1; vertical-align: bottom; } #students thead th:first-child { z-index: 2; }
#students th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; cursor: pointer; }
#students [aria-sort] { color: var(--accent); }
#students [aria-sort=ascending] button::after { content: " ▲"; } #students [aria-sort=descending] button::after { content: " ▼"; }
#students .upright button { max-height: 8rem; writing-mode: vertical-rl; rotate: 180deg; white-space: normal; overflow-wrap: anywhere; line-height: 1.15; }
#students :is(.number, .score) { text-align: right; } #students .score { font-weight: 700; }
#students :is(.upright, .all, .some, .none) { width: 3rem; padding-inline: .3rem; text-align: center; }
.all { color: var(--muted); } .some { background: var(--warn-tint); color: var(--warn); } .none { background: var(--bad-tint); color: var(--bad); }
@media (max-width: 44rem) { #students th:first-child { min-width: 8rem; white-space: normal; } .tiles { grid-template-columns: 1fr 1fr; gap: .5rem; } .pairs li { grid-template-columns: 1fr; } :is(.upright, .all, .some, .none, .blank) { display: none; } }
`;
