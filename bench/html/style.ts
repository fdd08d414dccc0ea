export const STYLE = `
:root {
  color-scheme: light dark;
  --ground: #f5f4f0; --panel: #fff; --line: #dfe2e6; --text: #1c232b; --faint: #5b6673;
  --cool: #2069b8; --gold: #a86f00; --good: #1f7a38; --bad: #c4362a; --plain: #78838f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --ground: #11151a; --panel: #1b222b; --line: #323d49; --text: #e9e6dc; --faint: #9aa6b2;
    --cool: #5fa8f0; --gold: #e8b84a; --good: #62c073; --bad: #ef6a5e; --plain: #8794a1;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 980px; margin: 0 auto; padding: 28px 16px 48px; background: var(--ground); color: var(--text);
  font: 15px/1.45 system-ui, "Segoe UI", Roboto, sans-serif; font-variant-numeric: tabular-nums;
}
h1 { margin: 0; font: 600 28px/1.2 Georgia, serif; }
h2 { margin: 0; font-size: 17px; }
p { margin: 4px 0 12px; color: var(--faint); }
p, dd { overflow-wrap: anywhere; }
section, .tiles div { padding: 16px 20px; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); }
section { margin-top: 16px; break-inside: avoid; }
.scroll { overflow-x: auto; }
.banner {
  margin: 16px 0 0; padding: 12px 20px; border-left: 5px solid; border-radius: 6px; background: var(--panel);
  font-size: 17px; font-weight: 600;
}
.banner::first-letter, dt::first-letter { text-transform: uppercase; }
dl { margin: 16px 0 0; }
dt { color: var(--faint); }
dd { margin: 0; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; }
.tiles dd { font-size: 22px; font-weight: 600; }
.notes { display: grid; grid-template-columns: max-content 1fr; gap: 4px 24px; margin-top: 8px; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 20px; margin: 0 0 6px; font-size: 13px; }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border-radius: 3px; background: currentColor; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 4px 10px; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th { color: var(--faint); font-weight: 500; }
tr > :first-child, .verdicts tr > :last-child { text-align: left; }
td:first-child { min-width: 130px; white-space: normal; overflow-wrap: anywhere; }
tr.good, tr.bad { font-weight: 600; }
svg { display: block; width: 100%; min-width: 680px; fill: currentColor; font-size: 12px; }
text { fill: var(--faint); }
text.name { fill: var(--text); font-size: 13px; }
.limit text { fill: currentColor; paint-order: stroke; stroke: var(--panel); stroke-width: 4px; }
.limit line { stroke: currentColor; stroke-dasharray: 6 4; }
.grid { stroke: var(--line); }
polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round; }
.pale { opacity: 0.35; }
.cool { color: var(--cool); } .gold { color: var(--gold); } .good { color: var(--good); }
.bad { color: var(--bad); } .plain { color: var(--plain); }
`;
