/** What a better picture costs. Scores are only ever ranked against one reference. */
import { SAME_WITHIN } from '../statistics/compare.ts';
import { SAME_QUALITY_DB } from '../verdicts/picture.ts';
import { referenceDifferences } from '../verdicts/reference.ts';
import type { Row } from './rows.ts';

/** The scored rows of each reference, in their own order. */
export function byReference<Each extends Row>(rows: Each[]): Each[][] {
  const groups: Each[][] = [];
  for (const row of rows.filter(({ quality }) => quality.psnrDb !== null)) {
    const isPeer = (other: Row): boolean => differencesOf(other, row).length === 0;
    const group = groups.find((peers) => peers.every(isPeer));
    if (group) group.push(row);
    else groups.push([row]);
  }
  return groups;
}

/** What sets the references of these groups apart. */
export function whatDiffers(groups: Row[][]): string[] {
  const [first, ...others] = groups.map(([row]) => row);
  return [...new Set(others.flatMap((row) => differencesOf(first, row)))];
}

/** Each device draws its own reference, from its own texture format, and a commit can change it too. */
function differencesOf(a: Row, b: Row): string[] {
  const isRedrawn = ({ versus }: Row): boolean => versus?.beside.picture?.verdict === 'changed';
  return [
    ...(a.run.device.id === b.run.device.id ? [] : ['device']),
    ...(isRedrawn(a) === isRedrawn(b) ? [] : ['build']),
    ...referenceDifferences(a, b),
  ];
}

/**
 * Of one reference's rows in order of cost, those that have a better picture than every cheaper one. Beyond the first,
 * a row gives way to a better picture at the same cost, or noise would decide between them.
 */
export function frontier<Each extends Row>(cheapestFirst: Each[], costOf: (row: Each) => number): Each[] {
  let bestDb = -Infinity;
  const steps = cheapestFirst.filter(({ quality: { psnrDb } }) => {
    if (psnrDb === null || psnrDb < bestDb + SAME_QUALITY_DB) return false;
    bestDb = psnrDb;
    return true;
  });
  for (let index = steps.length - 2; index > 0; index--) {
    const row = steps[index];
    if (costOf(steps[index + 1]) <= costOf(row) * (1 + (row.run.sameWithin ?? SAME_WITHIN)))
      steps.splice(index, 1);
  }
  return steps;
}
