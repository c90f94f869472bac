import { brokenBudgets } from '../summary/budgets.ts';
import type { Mark, Run } from '../record/format.ts';
import { summingUp } from '../ranking/answer.ts';
import type { CellSummary, RunSummary } from '../summary/summary.ts';
import { describeError } from '../verdicts/errors.ts';
import { SHORTEST_WINDOW_MS } from '../verdicts/side.ts';
import { deviceLabel } from '../record/device-name.ts';
import { cellTables } from './cell-tables.ts';
import { describeConditions } from './conditions.ts';
import type { Document, List, Pictures, Section } from './document.ts';
import { gateLists } from './gate-lists.ts';
import { describeBuild, plural } from '../text/format.ts';
import { comparisonGroups, describeGroup } from '../summary/groups.ts';
import { cellName, cellPlace, runTitle } from '../summary/names.ts';

const STOPPED_BY: Record<NonNullable<Run['stoppedBy']>, string> = {
  trials: 'after the trials that were asked for',
  settled: 'when the outcome was settled',
  'no-verdict': 'when no further trial could give the rest a verdict',
  'max-trials': 'at the most trials allowed',
  'time-limit': 'at the time limit',
  deadline: 'at the deadline',
};

const MARKS: Record<Mark['kind'], string> = {
  throttled: 'throttled',
  'lost-foreground': 'lost the foreground',
  'refresh-changed': 'saw the refresh rate change',
  'battery-saver': 'ran under Battery Saver',
  'not-cooled': 'began warm',
  'missing-frames': 'missed some frames',
  'mean-only': 'gave only a mean',
  'cut-short': 'cut short',
  waited: 'paused for tiles',
  'other-work': 'did other work than the replay',
};

export function runDocument(summary: RunSummary, pictures: Pictures[] = []): Document {
  const { cells, caveats } = summary;
  return {
    title: `Run ${runTitle(summary)}`,
    outcome: summary.gate?.text,
    facts: factsOf(summary),
    caveats,
    alarms: alarmsOf(summary),
    pictures,
    sections: comparisonGroups(cells).map((group) => sectionOf(group, summary)),
    legend: cells.length === 0 ? 'This run has no cells.' : legendOf(summary),
    details: detailsOf(summary),
  };
}

function factsOf(summary: RunSummary): Document['facts'] {
  const { device, adapters, build, builds, baseline, stoppedBy, cells } = summary;
  const budgets = cells.flatMap((cell) => cell.budgets);
  const met = budgets.filter(({ status }) => status === 'met');
  const facts = {
    device: [`${deviceLabel(device)} · ${device.os} · ${device.browser}`],
    adapter: [...new Set(adapters.map(({ name }) => name))],
    conditions: [describeConditions(summary)],
    build: builds?.map((each) => `${each.label}: ${describeBuild(each)}`) ?? [describeBuild(build)],
    baseline: [builds?.length ? `each config @ ${builds[0].label}` : baseline],
    stopped: stoppedBy ? [STOPPED_BY[stoppedBy]] : [],
    budgets: budgets.length > 0 ? [`${met.length} of ${budgets.length} met`] : [],
  };
  return Object.entries(facts).flatMap(([label, values]) =>
    values.map((value): [string, string] => [label, value]),
  );
}

function sectionOf(group: CellSummary[], summary: RunSummary): Section {
  const [{ scenario, mode }] = group;
  // A run of two builds is summed up by its gate instead.
  const answers = summary.gate || summary.limits || group.length < 2 ? [] : summingUp(summary, group);
  const choices =
    summary.choices?.filter((choice) => choice.scenario === scenario && choice.mode === mode) ?? [];
  const sentences = answers.map(({ setting, headline, details }) =>
    [setting && `${setting}:`, headline, ...details].filter(Boolean).join(' '),
  );
  return {
    title: `${scenario}, ${mode} · ${describeGroup(group)}`,
    tables: cellTables(group, summary.cells),
    notes: [
      ...sentences,
      ...choices.map(({ text }) => text),
      ...(summary.gate ? group.flatMap(buildNote) : []),
      ...group.flatMap(trialsNote),
    ],
  };
}

function buildNote(cell: CellSummary): string[] {
  return cell.versus ? [`${cellName(cell)}: ${cell.versus.sentence}.`] : [];
}

function trialsNote(cell: CellSummary): string[] {
  const marks = Object.entries(cell.marks).map(
    ([kind, count]) => `${plural(count, 'trial')} ${MARKS[kind as Mark['kind']]}`,
  );
  const parts = [
    marks.join(', '),
    cell.excludedCount > 0 && `${cell.excludedCount} left out`,
    cell.throttling && 'its figures are those of the throttled trials',
    cell.versus?.outliers && `its verdict leaves out ${plural(cell.versus.outliers, 'round')} with a spike`,
    cell.missedDeadline && 'the deadline came before it had its trials',
  ].filter(Boolean);
  return parts.length > 0 ? [`${cellName(cell)}: ${parts.join('; ')}.`] : [];
}

function legendOf({ cells, gate }: RunSummary): string {
  return [
    'ms is per frame.',
    cells.some(({ quality }) => quality.psnrDb !== null) &&
      'PSNR, in dB, and FLIP, where less is better, are against the reference picture.',
    !gate &&
      cells.some(({ picture, correctness, look }) => picture && !correctness && !look) &&
      "Nothing in this run checks the page's picture; --against and nightly compare it between builds.",
    cells.some(({ versus }) => versus?.interval) && 'Brackets hold intervals that are, together, 95% sure.',
    cells.some(({ versus }) => versus?.verdict === null) && 'A verdict needs two trials a side.',
    cells.some(({ versus }) => versus?.verdict === 'too-short') &&
      `A verdict needs trials of at least ${SHORTEST_WINDOW_MS} ms: raise the suite's seconds or size.`,
    cells.some(({ capped }) => capped) &&
      'Capped frames kept up with the paced rate; saturated mode shows their cost.',
    cells.some(({ metrics }) => metrics.watts !== null) && "Power is the whole device's.",
  ]
    .filter(Boolean)
    .join(' ');
}

function alarmsOf(summary: RunSummary): List[] {
  const failed = summary.cells.filter((cell) => cell.failure !== null);
  const errors = summary.cells.flatMap((cell) =>
    (cell.errors ?? []).map((error) => `${cellPlace(cell)}: ${describeError(error)}`),
  );
  return [
    { title: 'Warnings', items: summary.warnings },
    { title: 'Errors in the page', items: errors },
    { title: 'Failed', items: failed.map((cell) => `${cellPlace(cell)}: ${cell.failure}`) },
    {
      title: 'Broken budgets',
      items: brokenBudgets(summary).map(({ cell, budget }) => `${cellPlace(cell)}: ${budget.text}`),
    },
    ...gateLists(summary.gate),
  ];
}

function detailsOf({ cells, skipped, lacks = [], incidents = [] }: RunSummary): List[] {
  const unchecked = cells.flatMap((cell) =>
    cell.budgets.filter(({ status }) => status === 'unmeasured').map(({ text }) => text),
  );
  return [
    { title: 'The device lacks', items: lacks },
    { title: 'Budgets not checked', items: [...new Set(unchecked)] },
    { title: 'Incidents', items: incidents.map(({ step, reason }) => `${step}: ${reason}`) },
    { title: 'Skipped', items: skipped.map(({ configName, reason }) => `${configName}: ${reason}`) },
  ];
}
