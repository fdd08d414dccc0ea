import { type Command, Option } from 'commander';
import { MalformedError, UsageError, UserError } from '../base/errors.ts';
import { readCapture as readAupacket } from '../protocols/aupacket/codec/capture.ts';
import { KEY_BYTES } from '../protocols/aupacket/codec/frames.ts';
import type { CapturedPacket, CaptureReader } from '../protocols/common/codec/capture.ts';
import { readCapture as readDfc } from '../protocols/dfc/codec/capture.ts';
import { readCapture as readFfxiv1 } from '../protocols/ffxiv1/codec/capture.ts';
import { readCapture as readSpectator } from '../protocols/spectator/codec/capture.ts';
import { readCaptureFile } from './capture-file.ts';
import { parseHex } from './hex.ts';
import { jsonOption } from './options.ts';
import { toJson, toText } from './packet-output.ts';

const READERS = { aupacket: readAupacket, dfc: readDfc, ffxiv1: readFfxiv1, spectator: readSpectator } satisfies Record<
  string,
  CaptureReader
>;
const PRINT_BATCH_CHARACTERS = 65_536;

interface InspectOptions {
  readonly protocol: keyof typeof READERS;
  readonly hex?: string;
  readonly serverKey?: string;
  readonly clientKey?: string;
  readonly key?: string;
  readonly from?: 'client' | 'server';
  readonly json?: boolean;
}

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('decode packets, and print their fields by name')
    .argument('[file]', 'a file of raw bytes or of hex text, or - for stdin')
    .addOption(new Option('--protocol <name>', 'the protocol').choices(Object.keys(READERS)).default('aupacket'))
    .option('--hex <hex>', 'the bytes, in place of a file')
    .option('--server-key <hex>', "the key of the server's frames, if the input lacks the handshake")
    .option('--client-key <hex>', "the key of the client's frames, already decrypted")
    .option('--key <hex>', "ffxiv1: the lobby's key, if the input lacks the hello; spectator: a wrapped segment's")
    .addOption(new Option('--from <side>', 'dfc, ffxiv1: who sent it (default: a guess)').choices(['client', 'server']))
    .addOption(jsonOption())
    .action(inspect);
}

async function inspect(file: string | undefined, options: InspectOptions): Promise<void> {
  const serverKey = parseKey(options.serverKey, '--server-key');
  const clientKey = parseKey(options.clientKey, '--client-key');
  const key = options.key === undefined ? undefined : parseHex(options.key, '--key');
  const hints = { serverKey, clientKey, key, from: options.from };
  const packets = READERS[options.protocol](await readInput(file, options.hex), hints);
  try {
    await (options.json ? print(`[${Array.from(packets, toJson).join(',')}]\n`) : printAsText(packets));
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new UserError(`${error.message}; check that the input is whole ${options.protocol} packets, and any keys`);
  }
}

function parseKey(hex: string | undefined, flag: string): Uint8Array | undefined {
  if (hex === undefined) return undefined;
  const key = parseHex(hex, flag);
  if (key.length !== KEY_BYTES) throw new UsageError(`${flag} has ${key.length} bytes; give all ${KEY_BYTES} of a key`);
  return key;
}

async function readInput(file: string | undefined, hex: string | undefined): Promise<Uint8Array> {
  if (file !== undefined && hex !== undefined)
    throw new UsageError('there are two inputs; give a file or --hex, not both');
  if (file !== undefined) return readCaptureFile(file);
  const bytes = parseHex(hex ?? '', '--hex');
  if (bytes.length === 0) throw new UsageError('there is nothing to inspect; give a file, - for stdin, or --hex HEX');
  return bytes;
}

async function printAsText(packets: Iterable<CapturedPacket>): Promise<void> {
  let batch = '';
  try {
    for (const packet of packets) {
      batch += toText(packet);
      if (batch.length < PRINT_BATCH_CHARACTERS) continue;
      await print(batch);
      batch = '';
    }
  } finally {
    await print(batch);
  }
}

/** Resolves once the text is written, because a later error ends the process at once. */
function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}
