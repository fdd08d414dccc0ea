import { pathToFileURL } from 'node:url';

/** The comment by which a debugger finds a script's source map. Debuggers want URLs where the map has paths. */
export function inlineMapComment(json: string): string {
  const map = JSON.parse(json) as { sources: string[] };
  const sources = map.sources.map((path) => pathToFileURL(path).href);
  const encoded = Buffer.from(JSON.stringify({ ...map, sources })).toString('base64');
  return `//# sourceMappingURL=data:application/json;base64,${encoded}`;
}
