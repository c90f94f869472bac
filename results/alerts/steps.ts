/** Compares one series with the moves already stored for it. */
import { OWN_SCALE, type Point, type Series } from '../series/format.ts';
import { newSteps } from '../statistics/detect.ts';
import { errorSteps } from './error-steps.ts';
import { exactSteps } from './exact-steps.ts';
import type { Move } from './format.ts';
import { isBack, plausibleStarts, recoveryIndex, suspectedRise } from './levels.ts';
import { canRecover, markRecovered, moveOf, unrecoveredAt, type AnyMove, type IsHeld } from './moves.ts';

/** Smaller steps are not reported, even where a very steady series shows them clearly. */
const SMALLEST_NOISY_CHANGE = 0.015;

export interface NewSteps {
  steps: Move[];
  /** A rise too recent for the detector. It counts only if measuring again confirms it. */
  suspect?: Move;
}

/** Gives the new steps, and updates `known` in place where a move has recovered or its range has narrowed. */
export function examineSeries(series: Series, known: AnyMove[], isHeld: IsHeld): NewSteps {
  if (series.metric === 'pageErrors') return { steps: errorSteps(series, known, isHeld) };
  return stepsByMethod(series, known, isHeld);
}

function methodOf({ method = '1', scale = OWN_SCALE }: Point): string {
  return `${method} ${scale}`;
}

/** A new way to time or to score moves the figures though nothing else has changed, so no step or recovery is sought across it. */
function stepsByMethod(series: Series, known: AnyMove[], isHeld: IsHeld): NewSteps {
  const { values, points } = series;
  const starts = [...points.keys()].filter(
    (at) => at === 0 || methodOf(points[at]) !== methodOf(points[at - 1]),
  );
  const found = starts.map((start, at): NewSteps => {
    const end = starts[at + 1];
    const stretch = { ...series, values: values.slice(start, end), points: points.slice(start, end) };
    const own = known.filter(
      ({ after }) =>
        methodOf(after) === methodOf(points[start]) && !(after.startedAt >= points[end]?.startedAt),
    );
    return series.exact ? { steps: exactSteps(stretch, own, isHeld) } : noisySteps(stretch, own, isHeld);
  });
  return { steps: found.flatMap(({ steps }) => steps), suspect: found.at(-1)?.suspect };
}

function noisySteps(series: Series, known: AnyMove[], isHeld: IsHeld): NewSteps {
  const { values, points } = series;
  const indexOf = ({ startedAt }: Point): number => points.findIndex((point) => point.startedAt >= startedAt);
  const edgesOf = (moves: Move[]): number[] =>
    moves.flatMap(({ before, after, recovered }) => [
      Math.min(indexOf(before) + 1, indexOf(after)),
      indexOf(recovered ?? after),
      indexOf(after),
    ]);
  const lookForRecovery = (move: AnyMove): void => {
    if (!canRecover(move)) return;
    const start = indexOf(move.after);
    const trusted = values.map((value, at) => (at > start && isHeld(points[at]) ? move.to : value));
    const index = recoveryIndex(trusted, { index: start, before: move.from, after: move.to }, edgesOf(known));
    if (index !== undefined) markRecovered(move, points[index], series);
  };

  known.forEach(lookForRecovery);
  const steps: Move[] = [];
  const heldBack: Move[] = [];
  for (const shift of newSteps(values, edgesOf(known))) {
    if (Math.abs(shift.after / shift.before - 1) < SMALLEST_NOISY_CHANGE) continue;
    const step = moveOf(series, shift, plausibleStarts(values, shift, edgesOf(known)));
    if (!step.worse && isHeld(step.after)) {
      heldBack.push(step);
      continue;
    }
    const undone = (step.worse ? [] : unrecoveredAt([...known, ...steps], step)).filter(({ from, to }) =>
      isBack(step.to, { before: from, after: to }),
    );
    for (const move of undone) markRecovered(move, step.after, series);
    if (undone.length === 0) steps.push(step);
  }
  steps.forEach(lookForRecovery);
  const edges = edgesOf([...known, ...steps, ...heldBack]);
  const rise = suspectedRise(values, edges);
  return { steps, suspect: rise && moveOf(series, rise, plausibleStarts(values, rise, edges)) };
}
