import { groupBy } from '../../system/collections.ts';
import { scoreInWords, showValue } from '../figures/show.ts';
import type { SwitchValues } from '../record/format.ts';
import { figuresOf } from '../summary/budgets.ts';
import type { ChoiceView, ConfigView, RunSummary } from '../summary/format.ts';
import { contenders } from './field.ts';
import { byReference, whatDiffers } from './frontier.ts';
import { describeLimits, excessOf, missesOf, type Maxima, type Miss } from './limits.ts';
import { rowsOf, type Row } from './rows.ts';
import { labelsOf, list, type Answer } from './words.ts';

/** The best picture within limits. The terminal, `tune` and the Compare page give the same one. */

export interface Choice {
  /** The rows of one device, scene and look. */
  rows: Row[];
  /** The best that is within the limits, or else the nearest. */
  row: Row;
  /** Empty if it is within them. */
  misses: Miss[];
  answer: Answer;
}

/** Less is better. FLIP where every row has it, as in all but the oldest runs. */
export function lossAmong(rows: Row[]): (row: Row) => number {
  const hasFlip = rows.every(({ quality }) => typeof quality.flip === 'number');
  return ({ quality }) => (hasFlip ? Number(quality.flip) : -Number(quality.psnrDb));
}

export function choicesWithin(rows: Row[], limits: Maxima): Choice[] {
  const scenes = groupBy(contenders(rows), ({ run, scenario, mode }) =>
    JSON.stringify([run.id, scenario, mode]),
  );
  return [...scenes.values()].flatMap((scene) => {
    const looks = byReference(scene);
    return looks.map((peers) => {
      const choice = choose(peers, limits);
      if (looks.length > 1)
        choice.answer.details.push(
          `This is among ${labelsOf(peers)}. The others differ in ${list(whatDiffers(looks))}, so their pictures are not ranked with these.`,
        );
      return choice;
    });
  });
}

function choose(rows: Row[], limits: Maxima): Choice {
  const lossOf = lossAmong(rows);
  const judged = rows
    .toSorted((a, b) => lossOf(a) - lossOf(b))
    .map((row) => ({ row, misses: missesOf(row, limits) }));
  const best = judged.find(({ misses }) => misses.length === 0);
  const within = describeLimits(limits);
  if (!best) {
    const [nearest] = judged.toSorted((a, b) => excessOf(a.misses) - excessOf(b.misses) || 0);
    const details = [
      `The nearest is ${nearest.row.label}: ${nearest.misses.map(({ text }) => text).join('; ')}.`,
    ];
    return {
      rows,
      ...nearest,
      answer: { headline: `No config is known to keep within ${within}.`, details },
    };
  }
  const unproven = judged
    .filter(({ row }) => lossOf(row) < lossOf(best.row))
    .find(({ row, misses }) =>
      misses.every(({ figure, limit }) => (figuresOf(row).get(figure) ?? Infinity) <= limit),
    );
  const costs = Object.keys(limits).map((figure) =>
    showValue(figure, Number(figuresOf(best.row).get(figure))),
  );
  const details = [
    `It scores ${scoreInWords(best.row.quality)}, at ${list(costs)}.`,
    ...(unproven &&
    !judged.some(
      ({ row }) =>
        row !== unproven.row &&
        row.configName.startsWith(unproven.row.configName) &&
        isSameConfig(row, unproven.row),
    )
      ? [
          `${unproven.row.label} has a better picture and might fit: ${unproven.misses.map(({ text }) => text).join('; ')}.`,
        ]
      : []),
  ];
  return {
    rows,
    ...best,
    answer: { headline: `${best.row.label} has the best picture within ${within}.`, details },
  };
}

/** A search times its finalists again, in cells of their own. */
function isSameConfig(a: Row, b: Row): boolean {
  return JSON.stringify(a.config) === JSON.stringify(b.config);
}

/** As `--json` gives it. */
export function viewOfChoice({ row, misses, answer }: Choice, limits: Maxima): ChoiceView {
  const { device } = row.run;
  const config = viewOfConfig(row, limits);
  return {
    device: device.name,
    deviceId: device.id,
    scenario: row.scenario,
    mode: row.mode,
    ...(misses.length === 0
      ? { ...config, nearest: null }
      : { configName: null, config: null, figures: null, nearest: { ...config, misses } }),
    text: [answer.headline, ...answer.details].join(' '),
  };
}

export function viewOfConfig(row: Row, limits: Maxima): ConfigView {
  const figures = figuresOf(row);
  const keys = [...new Set(['frameMs', 'gpuBytes', 'flip', 'psnrDb', ...Object.keys(limits)])];
  return {
    configName: row.configName,
    config: row.declaredConfig,
    figures: Object.fromEntries(keys.map((key) => [key, figures.get(key) ?? null])),
  };
}

/** An entry of a suite's `configs`. */
export function configToPaste(name: string, switches: SwitchValues): string {
  const pairs = Object.entries(switches).map(
    ([key, value]) => `${key}: ${[value].flat().join('+') || 'none'}`,
  );
  return `{ ${[`name: ${name}`, ...pairs].join(', ')} }`;
}

/** A summary with the best picture of each scene and look within these limits. */
export function withChoices(summary: RunSummary, limits = summary.limits): RunSummary {
  if (!limits) return summary;
  const choices = choicesWithin(rowsOf([summary]), limits).map((choice) => viewOfChoice(choice, limits));
  return { ...summary, limits, choices };
}

/** A score that is better by less than this share is no better picture. */
const LEAST_BETTER = 0.005;

/** Of one look's rows, those with a better picture than all that take less time. The quickest comes first. */
export function frontierOf(rows: Row[]): Row[] {
  const lossOf = lossAmong(rows);
  let least = Infinity;
  return contenders(rows).filter((row) => {
    if (lossOf(row) + LEAST_BETTER * Math.abs(lossOf(row)) >= least) return false;
    least = lossOf(row);
    return true;
  });
}
