/** Recognises an engine's result file by its content. */
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf } from '../../system/errors.ts';
import { jsonExcess } from '../../system/json-limits.ts';
import { inMib } from '../archive/format.ts';
import { ResultsError } from '../record/errors.ts';
import type { Capture } from './capture.ts';
import { readMacrobenchmark } from './macrobenchmark.ts';
import { readUnityJson, readUnityXml } from './unity.ts';
import { isUnrealHeader, readUnreal } from './unreal.ts';

const MIB = 2 ** 20;
const LIMITS = { csvBytes: 4096 * MIB, wholeBytes: 128 * MIB, lineChars: MIB, containers: 1_000_000 };
const UNKNOWN =
  "it is not a run file, a CSV profile as Unreal writes it, a result of Unity's Performance Testing, or Macrobenchmark's JSON.";

const RESAVED =
  "its first line is not Unreal's header, with commas and FrameTime. Import the profile as Unreal wrote it, not as a spreadsheet saved it.";

async function* linesOf(file: string, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding);
  let rest = '';
  for await (const chunk of createReadStream(file)) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r*\n|\r(?!\r*$)/);
    rest = lines.pop() as string;
    if (rest.length > LIMITS.lineChars) throw new ResultsError(`a line is over ${inMib(LIMITS.lineChars)}.`);
    yield* lines;
  }
  if (rest) yield rest.trimEnd();
}

async function read(file: string): Promise<Capture[]> {
  const stats = await stat(file);
  if (!stats.isFile()) throw new ResultsError('it is not a file.');
  const bytes = await buffer(createReadStream(file, { end: LIMITS.lineChars }));
  const head = legacyHookDecode(bytes).trimStart();
  const isCsv = !/^[[{<]/.test(head);
  if (isCsv && !isUnrealHeader(head.split(/[\r\n]/, 1)[0]))
    throw new ResultsError(/Frame.?Time/i.test(head) ? RESAVED : UNKNOWN);
  const limit = isCsv ? LIMITS.csvBytes : LIMITS.wholeBytes;
  if (stats.size > limit) throw new ResultsError(`it is larger than ${inMib(limit)}.`);
  if (isCsv) return [await readUnreal(() => linesOf(file, getBOMEncoding(bytes) ?? 'utf-8'))];

  const text = legacyHookDecode(await readFile(file)).trimStart();
  if (text.startsWith('<')) return [readUnityXml(text)];
  const excess = jsonExcess(text, LIMITS.containers);
  if (excess) throw new ResultsError(`${excess}.`);
  const json: unknown = JSON.parse(text);
  const first = Object([json].flat()[0]);
  if ('benchmarks' in first) return [readMacrobenchmark(json)];
  if ('Results' in first) return readUnityJson(json);
  throw new ResultsError(UNKNOWN);
}

/** `name` is what an error calls the file. */
export function readCaptures(file: string, name = file): Promise<Capture[]> {
  return read(file).catch((error: unknown) => {
    throw new ResultsError(`Cannot import ${name}: ${messageOf(error).replace(/\.?$/, '.')}`);
  });
}
