/** How the terminal and the dashboard both group a run's cells. */
import { groupBy } from '../../system/collections.ts';
import { groupKey } from '../record/standing.ts';
import { plural } from '../text/format.ts';
import type { CellSummary } from './format.ts';

/** The cells of each scenario and mode, in the suite's order. */
export function comparisonGroups(cells: CellSummary[]): CellSummary[][] {
  return [...groupBy(cells, (cell) => groupKey(cell.scenario, cell.scene, cell.mode)).values()];
}

export function describeGroup(cells: CellSummary[]): string {
  const [{ scene }] = cells;
  const counts = cells.filter((cell) => cell.failure === null).map((cell) => cell.trialCount);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const trials = `${fewest < most ? `${fewest}–` : ''}${plural(most, 'trial')}${scene.widthPx > 0 && scene.frames > 0 ? ` of ${plural(scene.frames, 'frame')}` : ''}`;
  return [
    scene.world.name,
    // An app's size is its own business.
    ...(scene.widthPx > 0 ? [`${scene.widthPx} × ${scene.heightPx}`] : []),
    ...(counts.length > 0 ? [trials] : []),
  ].join(' · ');
}

export function versusText(cell: CellSummary): string {
  if (cell.versus) return cell.versus.text;
  return cell.missing.versus === 'baseline' && cell.capped ? 'baseline, capped' : cell.missing.versus;
}
