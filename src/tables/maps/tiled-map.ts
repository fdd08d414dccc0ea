// Draws one Tiled map on the world's. docs/maps.md says what its layers and objects mean.
import { basename, dirname, resolve } from 'node:path';
import type { Spot } from '../../base/shape.ts';
import { MAX_DOOR_TILES } from '../../terrain/doors.ts';
import { edgeOf, isTileOnMap, MAP_EDGE, MAP_TILES, TILE_SIZE, Tile, tileOf } from '../../terrain/terrain.ts';
import { MAX_GROUP_DEPTH, MAX_LAYER_CELLS, MAX_MAP_CELLS, MAX_MAP_SECTORS, MAX_NAME_LENGTH } from '../limits.ts';
import { type Problems, quote } from '../problems.ts';
import type { MapDraft } from './draft.ts';
import {
  decodeCells,
  flagIn,
  layerSchema,
  MapError,
  mapSchema,
  numberIn,
  objectSchema,
  parse,
  readTiledFile,
  type TiledLayer,
  type TiledObject,
  templateSchema,
  textIn,
  tilesetSchema,
  within,
} from './tiled-files.ts';
import { areaOf, outlineOf, rowsOf, type Span, spansOf } from './tiled-shapes.ts';

type Kind = keyof typeof Tile | 'door';

/** What a layer takes from the groups that it is in. Offsets are in pixels. */
interface Inherited {
  readonly offsetX: number;
  readonly offsetY: number;
  readonly kind: Kind | undefined;
  readonly depth: number;
}

/** The other four bits of a global tile id say how the tile is flipped. */
const TILE_ID = 0x0fff_ffff;
const OFF_THE_MAP = `it is more than ${MAP_EDGE} from the world's centre; move it, or change originX and originZ`;

/** The first of the classes or names that is one, as in `Walls` or `rock 2`. */
function kindOf(...names: string[]): Kind | undefined {
  const kinds = names.map((name) => /^(open|water|rock|wall|door)s?[\s_-]*\d*$/.exec(name.toLowerCase())?.[1]);
  return kinds.find(Boolean) as Kind | undefined;
}

export interface MapContext {
  readonly draft: MapDraft;
  readonly problems: Problems;
  readonly maxBytes: number;
  readonly hasSpawn: (glob: string) => boolean;
}

/** Reports the first thing that is wrong with the file. A tileset or a template is passed over. */
export function readTiledMap(file: string, context: MapContext): void {
  try {
    const document = readTiledFile(file, context.maxBytes) as { type?: unknown } | null;
    if (document?.type !== 'tileset' && document?.type !== 'template') new TiledMap(file, document, context).draw();
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    context.problems.error({ file, line: error.line }, error.message);
  }
}

class TiledMap {
  readonly #file: string;
  readonly #context: MapContext;
  readonly #map;
  /** The tile at the map's top left corner. */
  readonly #origin: Spot;
  readonly #height: number;
  readonly #maxSectors: number;
  /** These two are by global tile id. The tilesets are in falling order. */
  readonly #tileKinds = new Map<number, Kind>();
  readonly #tilesets: { firstId: number; alignment: string }[] = [];
  readonly #linked = new Map<string, unknown>();
  readonly #regions: { number: number; spans: Span[]; area: number }[] = [];
  #cellsLeft = MAX_MAP_CELLS;
  #isEmpty = true;

  constructor(file: string, document: unknown, context: MapContext) {
    this.#file = file;
    this.#context = context;
    this.#map = parse(mapSchema, document);
    this.#origin = { x: this.#originTile('originX'), z: this.#originTile('originZ') };
    this.#height = numberIn(this.#map.properties, 'height') ?? 0;
    if (Math.abs(this.#height) > MAP_EDGE) throw new MapError(`the property height is beyond ${MAP_EDGE}; lower it`);
    this.#maxSectors = context.draft.terrain.sectorCount + MAX_MAP_SECTORS;
  }

  draw(): void {
    const wanted = textIn(this.#map.properties, 'onlyIfSpawn');
    if (wanted && !this.#context.hasSpawn(wanted)) return;
    for (const entry of this.#map.tilesets.toSorted((a, b) => b.firstgid - a.firstgid)) {
      const { objectalignment, tiles } = within(`tileset ${quote(entry.source || `${entry.firstgid}`)}`, () =>
        parse(tilesetSchema, entry.source ? this.#readLinked(entry.source) : entry),
      );
      this.#spend(tiles.length);
      this.#tilesets.push({ firstId: entry.firstgid, alignment: objectalignment.replace('unspecified', '') });
      for (const tile of tiles) {
        const kind = kindOf(tile.class, tile.type);
        if (kind && !this.#tileKinds.has(entry.firstgid + tile.id)) this.#tileKinds.set(entry.firstgid + tile.id, kind);
      }
    }
    this.#drawLayers(this.#map.layers, { offsetX: 0, offsetY: 0, kind: undefined, depth: 0 });
    // The smallest last, so that a village shows within its province.
    for (const { number, spans } of this.#regions.sort((a, b) => b.area - a.area)) this.#fill(spans, undefined, number);
    if (this.#isEmpty)
      this.#context.problems.warn(
        { file: this.#file, line: 0 },
        'nothing on this map counts; name a layer water, rock or wall, or give its tiles such a class',
      );
  }

  #originTile(name: string): number {
    const value = numberIn(this.#map.properties, name);
    if (value === undefined)
      throw new MapError(`it has no property ${name}; add where its top left corner is, in Map > Map Properties`);
    if (Math.abs(value) > MAP_EDGE) throw new MapError(`the property ${name} is beyond the world's edge, ${MAP_EDGE}`);
    if (value % TILE_SIZE === 0) return tileOf(value);
    throw new MapError(
      `the property ${name} is ${value}; make it a multiple of ${TILE_SIZE}: ${edgeOf(tileOf(value))}`,
    );
  }

  #readLinked(source: string): unknown {
    const path = resolve(dirname(this.#file), source.replaceAll('\\', '/'));
    if (!this.#linked.has(path)) this.#linked.set(path, readTiledFile(path, this.#context.maxBytes));
    return this.#linked.get(path);
  }

  /** Counts work before it is done, as a few bytes can describe a great deal of it. */
  #spend(cells: number): void {
    this.#cellsLeft -= cells;
    if (this.#cellsLeft < 0)
      throw new MapError(`the map's layers and shapes have over ${MAX_MAP_CELLS} cells; split it into several maps`);
  }

  /** From the bottom up. Hidden layers count, as authors hide those that only mark what blocks. */
  #drawLayers(layers: readonly unknown[], group: Inherited): void {
    if (group.depth > MAX_GROUP_DEPTH) throw new MapError(`groups are nested over ${MAX_GROUP_DEPTH} deep; undo some`);
    for (const [index, saved] of layers.entries()) {
      const layer = within(`layer ${index + 1}`, () => parse(layerSchema, saved));
      const inherited = {
        offsetX: group.offsetX + layer.offsetx,
        offsetY: group.offsetY + layer.offsety,
        kind: kindOf(layer.class, layer.name) ?? group.kind,
        depth: group.depth + 1,
      };
      within(`layer ${quote(layer.name)}`, () => {
        if (layer.type === 'group') this.#drawLayers(layer.layers, inherited);
        if (layer.type === 'tilelayer') this.#drawTiles(layer, inherited);
        for (const [at, entry] of layer.objects.entries()) {
          const object = within(`object ${at + 1} of ${layer.objects.length}`, () => this.#objectOf(entry));
          const place = `object ${object.id}${object.name && ` ${quote(object.name)}`}`;
          within(place, () => this.#drawObject(object, inherited));
        }
      });
    }
  }

  #drawTiles(layer: TiledLayer, inherited: Inherited): void {
    // A cell of a shifted layer goes to the tile that its centre is on.
    const corner = this.#inTiles({ x: 0, y: 0 }, inherited);
    const [left, top] = [Math.round(corner.x), Math.round(corner.z)];
    for (const { x, y, width, height, data } of layer.chunks ?? [{ ...layer, x: 0, y: 0 }]) {
      const decode = (): ArrayLike<unknown> => {
        if (width * height > MAX_LAYER_CELLS)
          throw new MapError(`${width} by ${height} is over ${MAX_LAYER_CELLS} cells; split it into several maps`);
        this.#spend(width * height);
        return decodeCells(data, layer.compression, width * height);
      };
      const ids = layer.chunks ? within(`the chunk at ${x}, ${y}`, decode) : decode();
      for (let cell = 0; cell < ids.length; cell++) {
        const id = ids[cell];
        if (id === 0) continue;
        const [column, row] = [x + (cell % width), y + Math.floor(cell / width)];
        if (typeof id !== 'number' || id >>> 0 !== id)
          throw new MapError(`cell ${column}, ${row}: this is no tile's id; save the map again in Tiled`);
        const kind = this.#tileKinds.get(id & TILE_ID) ?? inherited.kind;
        if (kind === undefined || kind === 'door' || (id & TILE_ID) === 0) continue;
        if (!isTileOnMap(left + column, top + row)) throw new MapError(`cell ${column}, ${row}: ${OFF_THE_MAP}`);
        this.#set(left + column, top + row, Tile[kind], undefined);
      }
    }
  }

  /** An instance of a template saves only what differs from it. */
  #objectOf(saved: object): TiledObject {
    const own = parse(objectSchema, saved);
    if (!own.template) return own;
    return within(`template ${quote(own.template)}`, () => {
      const { object } = parse(templateSchema, this.#readLinked(own.template));
      const base = parse(objectSchema, object);
      this.#spend(base.properties.size + (base.polygon?.length ?? 0));
      // A template numbers its tiles by its own tileset, which is not read.
      const merged = parse(objectSchema, { ...object, ...(object.gid ? { gid: 0 } : {}), ...saved });
      return { ...merged, properties: new Map([...base.properties, ...own.properties]) };
    });
  }

  #drawObject(object: TiledObject, inherited: Inherited): void {
    const { draft } = this.#context;
    const { name, gid, properties } = object;
    if (name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name))
      throw new MapError(`give it a name of up to ${MAX_NAME_LENGTH} characters, on one line`);
    const isShape = object.polygon || object.width !== 0 || object.height !== 0;
    if (object.text || object.polyline || (!isShape && !name)) return;
    if (object.point || !isShape) {
      const { x, z } = this.#inTiles(object, inherited);
      if (!isTileOnMap(x, z)) throw new MapError(OFF_THE_MAP);
      const [worldX, worldZ] = [x, z].map((tile) => Math.round(edgeOf(tile)));
      this.#isEmpty = false;
      return draft.addPlace(name, { x: worldX, y: this.#height, z: worldZ }, basename(this.#file));
    }

    const kind = kindOf(object.class, object.type) ?? this.#tileKinds.get((gid ?? 0) & TILE_ID) ?? inherited.kind;
    const isSafe = flagIn(properties, 'safe');
    if (!name && (isSafe || kind === 'door')) throw new MapError(`a ${isSafe ? 'region' : 'door'} needs a name`);
    if (!kind && (!name || gid !== undefined)) return;
    const spans = this.#spansOf(object, inherited);
    if (spans.length === 0) throw new MapError("it covers no tile's centre; make it larger, or snap it to the grid");
    if (kind === 'door') this.#addDoor(object, spans);
    else if (kind) this.#fill(spans, Tile[kind], undefined);
    else this.#regions.push({ number: draft.numberOf({ name, isSafe }), spans, area: areaOf(spans) });
  }

  #spansOf(object: TiledObject, inherited: Inherited): Span[] {
    const { gid } = object;
    const tileset = gid ? this.#tilesets.find(({ firstId }) => firstId <= (gid & TILE_ID)) : undefined;
    const outline = outlineOf(object, gid === undefined ? 'topleft' : tileset?.alignment || 'bottomleft');
    const corners = outline.map((corner) => this.#inTiles(corner, inherited));
    if (corners.some(({ x, z }) => Math.min(x, z) < 0 || Math.max(x, z) > MAP_TILES)) throw new MapError(OFF_THE_MAP);
    const [firstRow, endRow] = rowsOf(corners);
    // A row's spans are kept, and each takes the memory of many cells.
    this.#spend(16 * (endRow - firstRow) * corners.length);
    const spans = spansOf(corners);
    this.#spend(areaOf(spans));
    return spans;
  }

  #addDoor({ name, properties }: TiledObject, spans: readonly Span[]): void {
    const [[tileZ, tileX, endX]] = spans;
    const [width, depth] = [endX - tileX, spans.length];
    if (spans.some(([z, first, end], row) => z !== tileZ + row || first !== tileX || end !== endX))
      throw new MapError('a door must be a rectangle along the grid; draw it again');
    if (Math.max(width, depth) > MAX_DOOR_TILES)
      throw new MapError(`it is ${width} by ${depth} tiles; make a door up to ${MAX_DOOR_TILES} on each side`);
    this.#isEmpty = false;
    const door = { name, tileX, tileZ, width, depth, isOpen: flagIn(properties, 'open') };
    this.#context.draft.addDoor(door, basename(this.#file));
  }

  /** From a layer's pixels to the world's tiles, with fractions. */
  #inTiles({ x, y }: { x: number; y: number }, { offsetX, offsetY }: Inherited): Spot {
    const { tilewidth, tileheight } = this.#map;
    return { x: this.#origin.x + (x + offsetX) / tilewidth, z: this.#origin.z + (y + offsetY) / tileheight };
  }

  #fill(spans: readonly Span[], tile: number | undefined, region: number | undefined): void {
    for (const [tileZ, firstX, endX] of spans)
      for (let tileX = firstX; tileX < endX; tileX++) this.#set(tileX, tileZ, tile, region);
  }

  /** What is undefined stays as it is. */
  #set(tileX: number, tileZ: number, tile: number | undefined, region: number | undefined): void {
    const { terrain } = this.#context.draft;
    terrain.set(tileX, tileZ, tile ?? terrain.tileAt(tileX, tileZ), region);
    this.#isEmpty = false;
    if (terrain.sectorCount > this.#maxSectors)
      throw new MapError(`the map covers over ${MAX_MAP_SECTORS} sectors; split it into several maps`);
  }
}
