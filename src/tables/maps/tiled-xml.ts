// Turns Tiled's XML files into the shape of its JSON ones, which are then checked and drawn alike.
import { parseXml, XmlElement } from '@rgrove/parse-xml';

type Fields = Record<string, unknown>;

const NUMBERS = /^(id|gid|firstgid|x|y|offset[xy]|(tile)?(width|height)|rotation)$/;
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

const childrenOf = (parent: XmlElement, name?: string): XmlElement[] =>
  parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && child.name === (name ?? child.name),
  );

const attributesOf = ({ attributes }: XmlElement): Fields =>
  Object.fromEntries(
    Object.entries(attributes).map(([name, text]) => [name, NUMBERS.test(name) ? Number(text) : text]),
  );

function propertyOf({ attributes, text }: XmlElement): Fields {
  const { name, type, value = text } = attributes;
  return { name, value: type === 'int' || type === 'float' ? Number(value) : value };
}

/** Takes a layer's `data`, or one of its chunks. */
function cellsOf(element: XmlElement, encoding: string | undefined): unknown {
  if (encoding === 'base64') return element.text;
  if (encoding === 'csv') return element.text.split(',').map((cell) => (cell.trim() ? Number(cell) : undefined));
  return childrenOf(element, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0));
}

function dataOf(data: XmlElement): Fields {
  const { encoding, compression } = data.attributes;
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...attributesOf(chunk), data: cellsOf(chunk, encoding) }));
  // An infinite map's empty layer has no chunks, and no cells either.
  const isEmpty = childrenOf(data).length === 0 && data.text.trim() === '';
  return chunks.length > 0 || isEmpty ? { compression, chunks } : { compression, data: cellsOf(data, encoding) };
}

function fieldsOf(element: XmlElement): Fields {
  const fields = attributesOf(element);
  const lists: Record<string, Fields[]> = { layers: [], tilesets: [], tiles: [], objects: [] };
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    if (LAYER_TYPES.has(name)) lists.layers.push({ ...fieldsOf(child), type: LAYER_TYPES.get(name) });
    else if (['tileset', 'tile', 'object'].includes(name)) lists[`${name}s`].push(fieldsOf(child));
    else if (['point', 'ellipse', 'polyline', 'text'].includes(name)) fields[name] = true;
    else if (name === 'properties') fields.properties = childrenOf(child, 'property').map(propertyOf);
    else if (name === 'data') Object.assign(fields, dataOf(child));
    else if (name === 'polygon')
      fields.polygon = (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
        const [x, y] = pair.split(',').map(Number);
        return { x, y };
      });
  }
  return { ...fields, ...lists };
}

/** Throws if the text is not well-formed. */
export function fromXml(source: string): Fields {
  const root = parseXml(source).root as XmlElement;
  const fields = fieldsOf(root);
  return { ...fields, type: root.name, object: (fields.objects as Fields[])[0] };
}
