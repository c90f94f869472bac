import { uniqueBy } from '../../system/collections.ts';
import { figureOf } from '../figures/catalogue.ts';
import { showNumber, showStep } from '../figures/show.ts';
import { choicesWithin, frontierOf, type Choice } from '../ranking/choice.ts';
import { rowsOf, type Row } from '../ranking/rows.ts';
import { worthOfSwitches } from '../ranking/switch-worth.ts';
import { figuresOf } from '../summary/budgets.ts';
import type { RunSummary } from '../summary/format.ts';
import { describeGroup } from '../summary/groups.ts';
import type { Document } from './document.ts';
import { runDocument } from './run-document.ts';

/** What `tune` found on one device. */

const COLUMNS = ['frameMs', 'gpuBytes', 'flip', 'psnrDb'];

export interface Tuning {
  summary: RunSummary;
  choice: Choice;
  /** Each has a better picture than all that take less time. The quickest comes first. */
  frontier: Row[];
}

export function tuningOf(summary: RunSummary): Tuning | undefined {
  const [choice] = choicesWithin(rowsOf([summary]), summary.limits ?? {});
  if (!choice) return undefined;
  // A finalist's fresh trials take the place of the one that chose it.
  const rows = uniqueBy(
    choice.rows.toSorted((a, b) => b.trialCount - a.trialCount),
    ({ config }) => JSON.stringify(config),
  );
  return { summary, choice, frontier: frontierOf(rows) };
}

export function tuningDocument({ summary, choice, frontier }: Tuning): Document {
  const { row: winner, misses, answer } = choice;
  const keys = [...new Set([...Object.keys(summary.limits ?? {}), ...COLUMNS])];
  const heads = keys.map((key) => ({ head: figureOf(key).brief, kind: 'figure' }) as const);
  const valueOf = (row: Row, key: string): number => Number(figuresOf(row).get(key));
  const whole = runDocument(summary);
  const frontierSection = {
    title: `Cost against picture, of ${choice.rows.length} cells timed · ${winner.scenario}, ${describeGroup([winner])}`,
    tables: [
      {
        columns: [{ head: 'config', kind: 'text' } as const, ...heads],
        rows: frontier.map((row) => [
          row.label.replaceAll(',', ' '),
          ...keys.map((key) => showNumber(key, valueOf(row, key))),
        ]),
      },
    ],
    notes: [
      'Each has a better picture than all that take less time. Only a confirmed config has more than one trial.',
    ],
  };
  const worths = misses.length === 0 ? worthOfSwitches(winner, choice.rows) : [];
  const step = (key: string, without: Row): string => {
    const [from, to] = [valueOf(without, key), valueOf(winner, key)];
    return showStep(key, { from, to, change: from === 0 ? null : to / from - 1 });
  };
  const worthSection = {
    title: "What each of the winner's switches buys",
    tables: [
      {
        columns: [
          { head: 'switch', kind: 'text' } as const,
          { head: 'against', kind: 'text' } as const,
          ...heads,
        ],
        rows: worths.map(({ setting, without, differences }) => [
          setting,
          differences.map((key) => `${key}=${[without.config[key]].flat().join('+') || 'none'}`).join(' '),
          ...keys.map((key) => step(key, without)),
        ]),
      },
    ],
    notes: [],
  };
  return {
    ...whole,
    facts: whole.facts.filter(([label]) => label !== 'baseline' && label !== 'stopped'),
    sections: worths.length > 0 ? [frontierSection, worthSection] : [frontierSection],
    legend: 'ms is per frame. Less FLIP is better.',
    outcome: [answer.headline, ...answer.details].join(' '),
  };
}
