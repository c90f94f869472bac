import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { REPORT_FORMATS, renderReport, type ReportFormat } from '../../../results/reports/index.ts';
import { formatJunit } from '../../../results/reports/junit.ts';
import { escapeMarkdown } from '../../../results/reports/markdown-text.ts';
import { toMarkdown } from '../../../results/reports/markdown.ts';
import { runDocument } from '../../../results/reports/run-document.ts';
import { toTerminal } from '../../../results/reports/terminal.ts';
import { summariseRun } from '../../../results/summary/summary.ts';
import { emptyStore } from '../../support/stores.ts';
import { makeRecord, saveRecord } from '../runs.ts';
import { pullRequestRun } from './pull-request.ts';

const AWKWARD = '=1+1 | <img src=x> [a](b) `c` *d* "e", &amp; ]]> @team #12 \\';
const markdown = new MarkdownIt({ html: true });

async function report(format: ReportFormat, name = AWKWARD) {
  const store = await emptyStore();
  await saveRecord(store, pullRequestRun(name));
  return renderReport(store, 'latest', format).finally(store.close);
}

/** The text of each paragraph, heading and table cell. Anything but text and code shows as its kind. */
function inlineTexts(source: string) {
  const inlines = markdown.parse(source, {}).filter(({ type }) => type === 'inline');
  const shown = ({ type, content }) => (type === 'text' || type === 'code_inline' ? content : `<${type}>`);
  return inlines.map(({ children }) => children.map(shown).join(''));
}

function xmlElements(xml: string) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => void elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

test.each(Object.keys(REPORT_FORMATS))(
  '%s marks a stand-in and a software GPU, and has no control characters',
  async (format) => {
    const text = await report(format as ReportFormat, '\u001b[2J\u009b\u202e');
    if (format === 'csv')
      expect(parse(text, { bom: true, columns: true })[0]).toMatchObject({
        software: 'true',
        standIn: 'true',
      });
    else expect(text).toMatch(/stand-in.*software GPU/is);
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  },
);

test('the terminal shows builds, marks, energy, the soak, budgets and regressions', async () => {
  const text = await report('terminal', 'ids');
  expect(text).toMatch(/splat @ change +10\.0 +100(\.0)? +0\.500 +25% slower/);
  expect(text).toMatch(/PSS MB +W +mJ\/frame\n.*\n +splat @ main +409\.6 +2\.50 +20\.0/);
  expect(text).toContain('sustained fps');
  expect(text).toMatch(
    /ids @ change: 20% faster \(.*\), with the same picture and 17% less energy per frame\./,
  );
  expect(text).toContain('splat @ main: 1 trial throttled; 1 left out.');
  expect(text).toMatch(
    /Broken budgets\n {2}- splat @ change.*at most 9\n\nUndecided\n.*\n\nRegressions\n {2}- splat .*25% slower/,
  );
});

test('a crowded terminal table wraps names between words and switches, never within one', () => {
  const names = ['delta-force-bare', 'splat vt=on,distantPages=streamed,pageGradients=implicit,mesh=coarse'];
  const figures = Array(9).fill('100.0');
  const columns = [
    { head: 'config', kind: 'text' },
    { head: 'versus baseline', kind: 'text' },
    ...figures.map(() => ({ head: 'ms', kind: 'number' })),
  ];
  const rows = names.map((name) => [name, 'a little faster than the baseline was', ...figures]);
  const sections = [{ title: '', tables: [{ columns, rows }], notes: [] }];
  const lists = { facts: [], caveats: [], alarms: [], pictures: [], details: [] };
  const lines = toTerminal({ title: '', legend: '', sections, ...lists }).split('\n');
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(110);
  for (const word of names.flatMap((name) => name.split(/[ ,]/))) expect(lines.join('\n')).toContain(word);
});

test('Markdown keeps a name as text in its table cell, and mentions nobody', async () => {
  const source = await report('markdown');
  expect(inlineTexts(source)).toEqual(
    expect.arrayContaining([`${AWKWARD} @ change`, AWKWARD, 'Regressions']),
  );
  expect(markdown.render(source).replace(/<code>.*?<\/code>/g, '')).not.toMatch(/@team|#12|<img|<a /);
});

test('any text stays text in Markdown', () => {
  const unit = fc.constantFrom(...'\\`*_[]()<>|~&$#!-+=.:@/1a ', '    ', '&lt;', 'www.', '1. ', '---');
  const property = fc.property(fc.string({ unit, minLength: 1 }), (text) => {
    fc.pre(text.trim() !== '');
    const escaped = escapeMarkdown(text);
    for (const source of [escaped, `- ${escaped}`, `## ${escaped}`, `| ${escaped} |\n| - |`])
      expect(inlineTexts(source)).toEqual([text.trim()]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("Markdown fits GitHub's limit on a comment", () => {
  const plans = Array.from({ length: 100 }, (_, index) => ({
    configName: `${index}`.padEnd(900, 'x'),
    ms: [1],
  }));
  const source = toMarkdown(runDocument(summariseRun(makeRecord(plans))));
  expect(source.length).toBeLessThan(65_536);
  expect(source).toMatch(/\|\n\n_The rest is too long/);
});

test('JUnit fails a regression and a broken budget, and its counts agree with its cases', async () => {
  const elements = xmlElements(await report('junit'));
  const tagged = (wanted: string) => elements.filter(({ tag }) => tag === wanted);
  expect(tagged('failure').map(({ message }) => message)).toEqual([
    expect.stringContaining('25% slower'),
    expect.stringContaining('at most 9'),
  ]);
  expect(tagged('error')).toMatchObject([{ message: `lost ${AWKWARD}` }]);
  expect(elements[0]).toMatchObject({ tests: String(tagged('testcase').length), failures: '2', errors: '1' });
});

test('JUnit passes a config that is merely slower than the baseline, and parses whatever it is called', () => {
  const record = makeRecord([{ ms: [1, 1, 1] }, { configName: '\0\ud800\uffff\u{1f3d4}', ms: [2, 2, 2] }]);
  const elements = xmlElements(formatJunit(summariseRun(record)));
  expect(elements[0]).toMatchObject({ failures: '0', errors: '0' });
  expect(elements).toContainEqual(expect.objectContaining({ name: '\ufffd\ufffd\ufffd\u{1f3d4}' }));
});

test('CSV defuses formulas, keeps negative numbers, and leaves blank what was not measured', async () => {
  const rows = parse(await report('csv'), { bom: true, columns: true });
  expect(rows[3]).toMatchObject({
    config: `'${AWKWARD}`,
    build: 'change',
    verdict: 'faster',
    temperatureRiseC: '-1',
    p95Ms: '',
  });
  expect(Number(rows[3].speedRatio)).toBeCloseTo(1.2);
  expect(rows[4]).toMatchObject({ config: 'bad', frameMs: '' });
});

test("github-action-benchmark gets the newest build's figures, under names that cannot leave a code span", async () => {
  const entries = JSON.parse(await report('benchmark'));
  expect(entries[0]).toMatchObject({
    name: expect.stringMatching(/splat · frameMs$/),
    unit: 'ms',
    value: expect.closeTo(10, 1),
    range: expect.stringMatching(/^± /),
  });
  const names = entries.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect(names.join()).not.toMatch(/[`|]|bad/);
});

test('a trace has every frame, slices that never overlap, and counters on the same clock', async () => {
  const { traceEvents: events } = JSON.parse(await report('trace'));
  const [frames, trials] = [true, false].map((wanted) =>
    events.filter(({ ph, name }) => ph === 'X' && (name === 'frame') === wanted),
  );
  expect([trials.length, frames.length]).toEqual([17, 34]);
  for (const slices of [frames, trials])
    slices
      .slice(1)
      .forEach(({ ts }, at) => expect(ts).toBeGreaterThanOrEqual(slices[at].ts + slices[at].dur));
  const power = events.filter(({ ph, args }) => ph === 'C' && args.powerW && args.skinC && args.gpuMhz);
  expect(power.slice(0, 3).map(({ ts }) => ts - frames[0].ts)).toEqual([-500_000, 1000, 9000]);
});
