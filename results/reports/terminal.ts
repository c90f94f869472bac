import CliTable from 'cli-table3';
import { groupBy } from '../../system/collections.ts';
import { sum } from '../statistics/describe.ts';
import type { RunSummary } from '../summary/summary.ts';
import type { Document, List, Pictures, Table } from './document.ts';
import { runDocument } from './run-document.ts';
import { printable, wrap } from '../text/printable.ts';

const WIDTH = 110;
const GAP = 2;
const INDENT = '  ';
const NARROWEST_TEXT = 10;

const BORDERS = ['top', 'bottom', 'left', 'right', 'mid'];
export const NO_BORDERS = Object.fromEntries(
  BORDERS.flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`]).map((part) => [part, '']),
);

export function formatComparison(summary: RunSummary, pictures?: Pictures[]): string {
  return toTerminal(runDocument(summary, pictures));
}

export function toTerminal(document: Document): string {
  const { title, outcome, facts, caveats, alarms, pictures, sections, legend, details } = document;
  // Tables with the same columns share their widths, so that they line up down the page.
  const kindOf = ({ columns }: Table): string => JSON.stringify(columns);
  const alike = groupBy(
    sections.flatMap(({ tables }) => tables),
    kindOf,
  );
  const widths = new Map([...alike].map(([kind, tables]) => [kind, widthsOf(tables)]));
  const blocks = [
    [
      ...wrap(title, WIDTH),
      ...facts.flatMap(([label, value]) => wrap(value, WIDTH, INDENT + label.padEnd(11))),
    ],
    caveats.flatMap((caveat) => wrap(caveat, WIDTH, '!! ')),
    ...sections.flatMap(({ title, tables, notes }) => {
      const [first, ...rest] = tables.map((table) => tableLines(table, widths.get(kindOf(table)) ?? []));
      return [[...wrap(title, WIDTH), ...first], ...rest, notes.flatMap((note) => wrap(note, WIDTH, INDENT))];
    }),
    wrap(legend, WIDTH),
    ...[...details, ...alarms].map(listLines),
    ...pictures.map(pictureLines),
    outcome ? wrap(outcome, WIDTH) : [],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => line.trimEnd()).join('\n'))
    .join('\n\n');
}

/** Narrows the widest text column, which then wraps, until the table fits. Words are cut only as a last resort. */
function widthsOf(tables: Table[]): number[] {
  const [{ columns }] = tables;
  const rows = tables.flatMap((table) => table.rows);
  const widths = columns.map(({ head }, at) =>
    Math.min(
      WIDTH,
      rows.reduce((widest, row) => Math.max(widest, printable(row[at]).length), head.length),
    ),
  );
  const texts = [...columns.keys()].filter((at) => columns[at].kind === 'text');
  const longestWord = (at: number): number =>
    rows.flatMap((row) => row[at].split(/ |(?<=,)/)).reduce((most, { length }) => Math.max(most, length), 0);
  const wholeWords = columns.map((_, at) => Math.max(longestWord(at), NARROWEST_TEXT));
  while (INDENT.length + sum(widths) + GAP * (widths.length - 1) > WIDTH) {
    const roomy = texts.filter((at) => widths[at] > wholeWords[at]);
    const [widest] = (roomy.length > 0 ? roomy : texts).toSorted((a, b) => widths[b] - widths[a]);
    if (widths[widest] <= NARROWEST_TEXT) break;
    widths[widest]--;
  }
  return widths;
}

function tableLines({ columns, rows }: Table, widths: number[]): string[] {
  const table = new CliTable({
    chars: { ...NO_BORDERS, middle: '' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': GAP },
    colWidths: widths.map((width) => width + GAP),
    colAligns: columns.map(({ kind }) => (kind === 'text' ? 'left' : 'right')),
  });
  const lines = [columns.map(({ head }) => head), widths.map((width) => '─'.repeat(width)), ...rows];
  for (const row of lines) table.push(row.map((text, at) => wrap(text, widths[at]).join('\n')));
  return table
    .toString()
    .split('\n')
    .map((line) => INDENT + line);
}

/** A path stays on one line, so that it can be clicked. */
function pictureLines({ title, text, files }: Pictures): string[] {
  return [
    ...wrap(`The picture of ${title}`, WIDTH),
    ...wrap(text, WIDTH, INDENT),
    ...files.map(({ label, path }) => INDENT + label.padEnd(11) + printable(path)),
  ];
}

function listLines({ title, items }: List): string[] {
  return items.length === 0 ? [] : [title, ...items.flatMap((item) => wrap(item, WIDTH, '  - '))];
}
