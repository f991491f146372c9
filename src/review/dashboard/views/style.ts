import { STYLE } from '../../page/style.ts';

export const DASHBOARD_STYLE = `${STYLE}
html { overflow-y: scroll } html:not(.ready), .loading, .loading a { cursor: progress }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
a { color: var(--soft); text-decoration: none; white-space: nowrap } a:hover { color: var(--ink) }
.tabs { display: flex; flex: 1; align-self: stretch; gap: 0 22px }
.tabs a { display: flex; align-items: center; gap: 6px; min-height: 44px; border-block: 3px solid transparent; font-weight: 600; outline-offset: -2px }
.tabs [aria-current=true] { color: var(--ink); border-bottom-color: var(--accent) }
.count b { display: block; min-width: 24px; border-radius: 99px; background: var(--page); font-size: 12px; line-height: 20px; text-align: center }
.count .some { background: #f5b93e; color: #2b1d00 }
.lock { display: flex; align-items: center; gap: 10px; margin-left: auto } .lock button { width: 128px; padding-inline: 0 }
.lock .badge { display: block; width: 84px; padding-inline: 0; text-align: center }
header:has(.lock .bad) { box-shadow: inset 0 4px #d63c4a }
.pills { display: flex; border: 1px solid var(--line); border-radius: 9px; padding: 2px; background: var(--card); font-size: 13.5px }
.pills a { border-radius: 7px; padding: 4px 11px }
.pills [aria-current=true] { background: color-mix(in srgb, var(--accent) 14%, var(--card)); color: var(--ink) }
button, input { border: 1px solid color-mix(in srgb, var(--soft) 50%, var(--card)); border-radius: 8px; padding: 7px 14px; background: var(--card); color: inherit; font: inherit }
button { font-size: 14px; font-weight: 600; cursor: pointer }
button:hover:enabled { filter: brightness(.95) } button:disabled { opacity: .4; cursor: default }
.primary { background: var(--accent); border-color: var(--accent); color: var(--card) }
.danger { color: light-dark(#ad1f2d, #ff9ca4) }
footer { display: flex; flex-wrap: wrap; align-items: center; gap: 8px }
footer small { margin-left: auto }
output { color: var(--deep, var(--soft)); font-size: 14px; font-weight: 600 }
footer:has(output:not(:empty)) small { display: none }
article h2 { font-weight: 400 } .subject { font-weight: 700 }
.reason { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px }
.diff { padding: 6px 0 } .diff > * { display: block; padding: 0 12px 0 calc(12px + 4ch); text-indent: -4ch; text-decoration: none }
.diff ins, .diff del { background: color-mix(in srgb, var(--tone) 17%, transparent); color: var(--deep) }
.passages { display: grid; gap: 10px; padding: 0 }
.passages li { display: grid; grid-template-columns: minmax(0, 1fr) 210px; align-items: start; gap: 6px 14px }
.passages footer { display: grid; gap: 2px; text-align: center } .passages footer small { margin: 0 }
.passages li:not(:has(footer)) { display: block }
.activity { padding: 0; overflow: clip }
details + details { border-top: 1px solid var(--line) }
summary { display: grid; grid-template-columns: 78px 116px minmax(0, 2fr) minmax(0, 5fr) 10px; align-items: center; gap: 2px 14px; padding: 8px 18px; font-size: 14px; cursor: pointer }
summary:focus-visible { outline-offset: -2px } summary:hover { background: var(--well) }
summary > span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; line-height: 22px }
summary time { color: var(--soft) }
summary::after { content: ""; grid-area: 1 / -2; width: 7px; height: 7px; border: solid var(--soft); border-width: 0 1.5px 1.5px 0; rotate: -45deg }
[open] > summary::after { rotate: 45deg }
details > div { padding: 6px 18px 14px }
.paused { margin-left: 8px; font-weight: 400; visibility: hidden } main:has(details:hover) .paused { visibility: visible }
#trouble, .lock .notice { position: fixed; z-index: 1; inset: auto 16px 16px; max-width: 640px; margin: auto; text-align: center; pointer-events: none } #trouble:empty { display: none }
.sign-in { max-width: 560px; padding-top: 12vh } .sign-in .card { padding: 28px }
@media (scripting: enabled) { html:not(.ready) .sign-in { display: none } }
form { display: flex; flex-wrap: wrap; gap: 8px } label { flex-basis: 100%; color: var(--soft) } input { flex: 1; min-width: 0 }
@media (max-width: 860px) {
  .bar { padding-top: 8px; gap: 0 8px } .tabs { order: 1; flex: 1 0 100%; flex-wrap: wrap; gap: 0 clamp(8px, 2.5vw, 22px); font-size: 13px }
  summary { grid-template-columns: 74px 112px minmax(0, 1fr) 10px; gap: 2px 6px; padding-inline: 12px }
  summary > :last-child { grid-column: 1 / -1 }
  .passages li { grid-template-columns: minmax(0, 1fr) } .paused { display: none }
}
`;
