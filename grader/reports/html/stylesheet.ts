/** The colours and base styles of every page, and the styles of a report. */
export const STYLESHEET = `
:root {
  color-scheme: light dark;
  --page: #f4f6f9; --card: #fff; --sunken: #f1f4f8; --line: #d8dee7; --text: #17212e; --muted: #566273;
  --accent: #155fa8; --good: #14703b; --bad: #b3261e; --warn: #855800;
  --accent-tint: #e7f1fb; --good-tint: #e0f4e7; --bad-tint: #fde9e7; --warn-tint: #fdf2d5;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, "DejaVu Sans Mono", Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f151d; --card: #18212c; --sunken: #111922; --line: #2f3c4c; --text: #e5ebf3; --muted: #9fadbf;
    --accent: #7db9f5; --good: #6ad394; --bad: #ff978f; --warn: #ecc362;
    --accent-tint: #172c42; --good-tint: #153325; --bad-tint: #42201f; --warn-tint: #382e14;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 58rem; margin: 0 auto; padding: clamp(.75rem, 3vw, 2rem); }
h1, h2, h3 { margin: 0; line-height: 1.25; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; } h2 { font-size: 1.15rem; } h3 { font-size: 1rem; }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
pre, code { font-family: var(--mono); font-size: .85rem; font-variant-ligatures: none; }
summary { cursor: pointer; }
.card { margin: 1rem 0; padding: clamp(.75rem, 3vw, 1.5rem); background: var(--card); border: 1px solid var(--line); border-radius: .75rem; }
.muted { color: var(--muted); } .good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); }
.visually-hidden { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

.report p, .cause p, .failure p { margin: .6rem 0; overflow-wrap: anywhere; }
.report li { overflow-wrap: anywhere; }
.report ul { margin: .6rem 0; padding-left: 1.25rem; }
.report header { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; align-items: center; justify-content: space-between; }
.report header p { margin: .15rem 0; }
.report .total { font-size: 2rem; font-weight: 700; white-space: nowrap; }
.report .tag { padding: .2rem .7rem; border-radius: 1rem; background: var(--accent-tint); color: var(--accent); font-size: 1rem; vertical-align: middle; }
.report .scores { width: 100%; margin-top: .5rem; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.report .scores :is(th, td) { vertical-align: baseline; padding: .4rem 0 .4rem clamp(.6rem, 2.5vw, 1.5rem); border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
.report .scores th:first-child { width: 100%; padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.report .scores thead th { color: var(--muted); font-size: .85rem; }
.report .scores tbody th:first-child { padding-left: 1.4rem; font-weight: 500; }
.report .scores .mark { margin-left: -1.4rem; }
.report .mark { display: inline-block; width: 1.4rem; font-weight: 700; }
.report .bar { display: block; width: 8rem; height: .5rem; border-radius: 1rem; background: var(--bad-tint); overflow: hidden; }
.report .bar span { display: block; height: 100%; background: var(--good); }
.report .zero { border-color: var(--bad); background: var(--bad-tint); }
.report .review { border-color: var(--warn); background: var(--warn-tint); }
.report .scores small { display: block; color: var(--muted); font-size: .85rem; font-weight: 400; }
.report .score > p { margin-bottom: 0; }
.causes-title { margin: 1.25rem 0 -.25rem; }
.card.cause { scroll-margin-top: 1rem; }
.card.cause:target { border-color: var(--accent); }
.card.cause > header { display: flex; flex-wrap: nowrap; gap: 1rem; align-items: baseline; justify-content: space-between; }
.cause h3 { padding-left: 2rem; font-size: 1.05rem; line-height: 1.5rem; }
.cause .number { float: left; width: 1.5rem; margin-left: -2rem; border-radius: 50%; background: var(--bad); color: var(--card); font-size: .85rem; text-align: center; }
.card.cause .cost { margin: 0; color: var(--bad); font-weight: 600; white-space: nowrap; }
.card.cause .place { margin: .6rem 0 0; color: var(--muted); font-size: .85rem; font-weight: 600; }
.cause .source { border-left: 3px solid var(--bad); }
.cause .trail { margin: .25rem 0 .6rem; padding: .3rem 0; border-radius: .4rem; background: var(--sunken); list-style: none; }
.cause .trail li { display: grid; grid-template-columns: minmax(2.8rem, auto) 1fr; padding: .2rem .6rem .2rem 0; align-items: baseline; }
.cause .trail li::before { content: attr(data-line); padding: 0 .7rem; color: var(--muted); font: .8rem var(--mono); text-align: right; }
.cause .trail .own { background: var(--bad-tint); box-shadow: inset 3px 0 var(--bad); }
.cause .trail :is(code, small) { grid-column: 2; min-width: 0; overflow-wrap: anywhere; } .cause .trail small { color: var(--muted); }
.diff { min-width: 0; margin: .4rem 0; overflow: hidden; border: 1px solid var(--line); border-radius: .4rem; }
.diff > * { display: flex; font: .8rem/1.55 var(--mono); text-decoration: none; } .diff ins { background: var(--good-tint); } .diff del { background: var(--bad-tint); }
.diff > ::before { content: attr(data-line); flex: 0 0 2.8rem; padding-right: .6rem; color: var(--muted); text-align: right; }
.diff code { min-width: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
.cause .slip { padding: .6rem .75rem; border-radius: .4rem; background: var(--good-tint); }
.report details, .cause details { margin-top: .6rem; padding-top: .6rem; border-top: 1px solid var(--line); }
.report summary { overflow-wrap: anywhere; }
.report footer { color: var(--muted); font-size: .85rem; text-align: center; }
.report pre, .cause pre, .failure pre { margin: .25rem 0 .6rem; padding: .6rem .75rem; border-radius: .4rem; background: var(--sunken); white-space: pre-wrap; overflow-wrap: anywhere; }

.failure .reason { white-space: pre-line; }
.failure .label, .card.cause .label { margin: .75rem 0 0; color: var(--muted); font-size: .85rem; font-weight: 600; }
.failure .pair { display: flex; flex-wrap: wrap; gap: 0 1rem; }
.failure .pair > div { flex: 1 1 auto; min-width: min(100%, 14rem); max-width: 100%; }
.failure .expected pre { border-left: 3px solid var(--good); }
.failure .actual pre { border-left: 3px solid var(--bad); }
.failure pre.output { overflow-x: auto; white-space: pre; overflow-wrap: normal; line-height: 1.35; }
.failure .output i { color: var(--muted); font-style: normal; user-select: none; }
.failure .output b { background: var(--warn-tint); font-weight: inherit; }
.failure mark { border-radius: 2px; color: var(--card); background: var(--bad); }
.failure .expected mark { background: var(--good); }
.failure .advice, .cause .hint { padding: .6rem .75rem; border-radius: .4rem; background: var(--accent-tint); white-space: pre-line; }
.failure figure { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; align-items: center; margin: .75rem 0; overflow-x: auto; }
.failure figure table { border-spacing: 2px; font-family: var(--mono); }
.failure figure th { padding: 0 .25rem; color: var(--muted); font-size: .8rem; font-weight: 400; }
.failure figure td, .failure .key { width: 1.75rem; height: 1.75rem; padding: 0; border-radius: .25rem; background: var(--sunken); text-align: center; }
.failure .key { display: inline-block; margin: 1px .5rem 1px 0; font: 1rem/1.75rem var(--mono); }
.failure figure .good { background: var(--good-tint); font-weight: 700; }
.failure figure .bad { background: var(--bad); color: var(--card); font-weight: 700; }
@media (max-width: 36rem) { .report .scores { font-size: .9rem; } .report .scores .wide-only { display: none; } pre, code { font-size: .78rem; } }
@media print { .card { break-inside: avoid; } }
`;
