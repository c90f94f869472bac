import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
} from 'yaml';
import type { Document, YAMLError } from 'yaml';
import type { z } from 'zod';
import { ScenarioError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { BACKSLASH_ADVICE, quote } from './wording.ts';

export type KeyPath = readonly PropertyKey[];

/** A user's YAML file, which can say on what line any of its keys stands. */
export class YamlFile {
  readonly path: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(path: string, source = readText(path)) {
    this.path = path;
    this.#document = parseDocument(source, {
      schema: 'failsafe',
      merge: true,
      stringKeys: true,
      prettyErrors: false,
      lineCounter: this.#lines,
    });
    const [error] = this.#document.errors;
    if (error) this.#failAt(error.pos[0], explain(error, source));
    if (!this.#document.contents) this.#failAt(0, 'the file is empty.');
    this.#checkValues();
  }

  parse<Value>(schema: z.ZodType<Value>): Value {
    const parsed = schema.safeParse(this.#content());
    if (parsed.success) return parsed.data;
    // A misspelt key also leaves the right one missing, and the misspelling is the cause.
    const unknown = parsed.error.issues.find((issue) => issue.code === 'unrecognized_keys');
    if (unknown) this.fail([...unknown.path, unknown.keys[0]], unknown.message);
    this.fail(parsed.error.issues[0].path, parsed.error.issues[0].message);
  }

  /** Points at the deepest part of `keys` that the file has. */
  fail(keys: KeyPath, message: string): never {
    let node: unknown = this.#document.contents;
    let offset = startOf(node);
    let label = '';
    for (const key of keys) {
      if (isAlias(node)) node = node.resolve(this.#document);
      if (isScalar(node)) break;
      label += typeof key === 'number' ? `[${key}]` : `${label && '.'}${String(key)}`;
      const child = childOf(node, key);
      if (child) offset = startOf(isPair(child) ? child.key : child);
      node = isPair(child) ? child.value : child;
    }
    this.#failAt(offset, label ? `${label}: ${message}` : message);
  }

  #failAt(offset: number, message: string): never {
    throw new ScenarioError(`${this.path}:${Math.max(1, this.#lines.linePos(offset).line)}: ${message}`);
  }

  #content(): unknown {
    try {
      return this.#document.toJS({ maxAliasCount: -1 });
    } catch (error) {
      this.fail([], `${(error as Error).message}.`);
    }
  }

  /** Walks the file with its aliases written out, so that a few lines cannot stand for millions of values. */
  #checkValues(): void {
    const anchors = new Map<string, unknown>();
    const targets = new Map<unknown, unknown>();
    let values = 0;
    const walk = (node: unknown, depth: number, alias?: unknown): void => {
      const fail = (message: string): never => this.#failAt(startOf(alias ?? node), message);
      if (isPair(node)) return [node.key, node.value].forEach((part) => walk(part, depth, alias));
      if (depth > LIMITS.nesting) fail(`nested more than ${LIMITS.nesting} levels deep.`);
      if (++values > LIMITS.values) fail(`more than ${LIMITS.values} values, with aliases written out.`);
      if (isScalar(node) && String(node.value).includes('\uFFFD'))
        fail('this is not UTF-8 text. Save the file as UTF-8.');
      if (isAlias(node)) {
        if (!alias)
          targets.set(
            node,
            anchors.get(node.source) ?? fail(`no anchor ${quote(node.source)} comes before this alias.`),
          );
        return walk(targets.get(node), depth, alias ?? node);
      }
      if (!alias && isNode(node) && node.anchor) anchors.set(node.anchor, node);
      if (isCollection(node)) node.items.forEach((item) => walk(item, depth + 1, alias));
    };
    walk(this.#document.contents, 0);
  }
}

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > LIMITS.fileBytes)
      throw new Error(`it is over the limit of ${LIMITS.fileBytes / 1024} KiB`);
    return legacyHookDecode(readFileSync(path)).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new ScenarioError(`${path}: cannot be read: ${(error as Error).message}.`);
  }
}

function explain(error: YAMLError, source: string): string {
  switch (error.code) {
    case 'DUPLICATE_KEY':
      return `${source.slice(error.pos[0]).split(/[:,}\n]/, 1)[0]}: this key is given twice. Keep one.`;
    case 'MULTIPLE_DOCS':
      return 'a second YAML document starts here. Keep one in each file.';
    case 'RESOURCE_EXHAUSTION':
      return `nested more than ${LIMITS.nesting} levels deep.`;
    case 'BAD_DQ_ESCAPE':
      return `${BACKSLASH_ADVICE}.`;
    case 'NON_STRING_KEY':
      return 'a key must be a plain word.';
    default:
      return `not valid YAML: ${pasteDamage(source.slice(error.pos[0]).split('\n', 1)[0]) ?? error.message}.`;
  }
}

/** Text copied from a web page or a chat fails in ways that the parser's own message does not name. */
function pasteDamage(line: string): string | undefined {
  if (line.startsWith('```')) return 'remove the Markdown fence';
  if (line.includes('\u00A0')) return 'this line has a non-breaking space. Type a plain one';
  return undefined;
}

function childOf(node: unknown, key: PropertyKey): unknown {
  if (isMap(node)) return node.items.find((pair) => isScalar(pair.key) && pair.key.value === key);
  return isSeq(node) && typeof key === 'number' ? node.items[key] : undefined;
}

function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}
