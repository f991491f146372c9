/** What the dashboard and the report share. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f6f8, #0f1418); --card: light-dark(#fff, #182026); --well: light-dark(#f4f6f8, #11181d);
  --ink: light-dark(#17232b, #e6edf1); --soft: light-dark(#566772, #9aabb6); --line: light-dark(#dfe5e9, #2b363e);
  --accent: light-dark(#0b7285, #5cc8dc);
}
.good { --tone: light-dark(#3fae8c, #3aa584); --deep: light-dark(#11664c, #7fdcbd) }
.info { --tone: light-dark(#4c8be0, #5f9bee); --deep: light-dark(#1d56a5, #9cc3f8) }
.warn { --tone: light-dark(#eba21c, #e9ad3c); --deep: light-dark(#7d5200, #f3c870) }
.bad { --tone: light-dark(#d63c4a, #f0616d); --deep: light-dark(#ad1f2d, #ff9ca4) }
.plain { --tone: light-dark(#a9b6bf, #63737e); --deep: light-dark(#4b5b66, #b3c1ca) }
.hue0 { --tone: light-dark(#1b7f95, #35a9c2) } .hue1 { --tone: #e8994a } .hue2 { --tone: #8f7be0 }
.hue3 { --tone: #8cc269 } .hue4 { --tone: #d9739f }
* { box-sizing: border-box; margin: 0 }
body {
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.45 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
}
main, .bar { max-width: 1180px; margin: auto; padding: 0 clamp(12px, 3vw, 24px) }
main { padding-bottom: 48px }
header { background: var(--card); border-bottom: 1px solid var(--line) }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 0 28px; min-height: 58px }
.brand { display: inline-flex; align-items: center; gap: 9px; font-size: 18px; font-weight: 700 }
h1 { font-size: 21px; letter-spacing: -.01em } h2 { font-size: 17px } h3 { font-size: 15px; font-weight: 400 }
.heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 6px 16px; margin: 22px 0 12px }
.heading > p { flex-basis: 100% }
small, .heading > p, .meaning, .empty p { color: var(--soft) }
small { font-size: 13px }
code, pre { font: 13px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace }
code { background: color-mix(in srgb, var(--soft) 14%, transparent); border-radius: 4px; padding: 1px 5px }
pre { background: var(--well); border: 1px solid var(--line); border-radius: 8px; padding: 8px 12px; white-space: pre-wrap; tab-size: 4 }
/* Stacked accents must not paint over what is round them. */
pre, h2, h3, small, .meaning, .flow p { overflow: clip }
mark { background: light-dark(#ffe7a3, #5c4712); color: inherit; border-radius: 3px; padding: 1px 0 }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 12px; padding: 14px 18px; min-width: 0 }
.stack, article { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px }
article { gap: 10px }
.top { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 10px }
.top > :is(h2, h3) { flex: 1 1 240px }
.badge, .notice { background: color-mix(in srgb, var(--tone) 16%, var(--card)); color: var(--deep) }
.badge { border-radius: 99px; padding: 2px 10px; font-size: 12.5px; font-weight: 600; white-space: nowrap }
.notice { border: 1px solid color-mix(in srgb, var(--tone) 45%, var(--card)); border-radius: 10px; padding: 10px 16px }
.tiles, .charts { display: grid; gap: 12px }
.tiles { grid-template-columns: repeat(4, 1fr); margin-bottom: 12px }
.tile { display: grid; align-content: start }
.tile span, figcaption { font-size: 14px; font-weight: 600 }
.tile b { font-size: 28px; line-height: 1.25; letter-spacing: -.02em }
.charts { grid-template-columns: repeat(3, 1fr) }
.chart svg { display: block; width: calc(100% - 36px); margin: 10px 4px 6px 32px; overflow: visible }
.chart rect { fill: var(--tone) } .chart g:hover { opacity: .75 }
.chart line { stroke: var(--line); shape-rendering: crispEdges }
.chart text { fill: var(--soft); font-size: 11px } .chart .none { font-size: 13px }
.legend { padding: 0; font-size: 13px; line-height: 22px }
.legend li { display: flex; align-items: center; gap: 8px }
.legend i { flex: none; width: 10px; height: 10px; border-radius: 3px; background: var(--tone) }
.legend span { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.legend b, time { font-variant-numeric: tabular-nums; white-space: nowrap }
.flow { display: grid; grid-template-columns: 1fr auto 1fr; align-items: center; gap: 10px }
.flow p { display: grid; align-self: stretch; border: 1px solid var(--line); border-radius: 8px; padding: 8px 12px }
dl { display: grid; grid-template-columns: fit-content(25%) minmax(0, 1fr); gap: 6px 14px; margin-top: 6px }
dt { min-width: 64px; padding-top: 8px; overflow: clip; color: var(--soft); font-size: 14px }
.empty { padding: 40px 20px; text-align: center } .empty p { max-width: 34em; margin: 4px auto 0 }
.stack > .empty { border: 1px dashed color-mix(in srgb, var(--soft) 45%, transparent); border-radius: 12px }
@media screen and (max-width: 860px) {
  .tiles { grid-template-columns: 1fr 1fr } .charts, dl { grid-template-columns: minmax(0, 1fr) }
}
@media print {
  :root { color-scheme: light; --page: #fff; print-color-adjust: exact }
  body { zoom: .72 } main, .bar { max-width: none; padding: 0 }
  .card, .notice { break-inside: avoid } .heading { break-after: avoid }
  .stack { display: block } .stack > * { margin-bottom: 10px }
}
`;
