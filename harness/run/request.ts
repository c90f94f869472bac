import type { CellKey, Run, SwitchValues } from '../../results/record/format.ts';
import type { Store } from '../../results/store/store.ts';
import type { RunSummary } from '../../results/summary/summary.ts';
import type { Suite } from '../../scenarios/suite.ts';
import type { DeviceTarget, DeviceWatch } from '../devices/connect.ts';
import type { Build } from '../subjects/builds/checkout.ts';
import type { Progress } from '../../system/progress.ts';

export interface SuiteCell extends CellKey {
  declaredConfig: SwitchValues;
}

export interface RunControls {
  store: Store;
  signal: AbortSignal;
  progress: Progress;
  /** No round begins that is expected to end after it. A round that has begun is finished. */
  deadline?: Date;
}

export interface RunRequest extends RunControls {
  suite: Suite;
  /** They run in parallel, and each makes a run of its own. */
  devices: Pick<DeviceTarget, 'name' | 'connect'>[];
  /** Each further device that it tells of gets a run too, so long as another run is under way. */
  watch?: DeviceWatch;
  /** By default, this package's own. */
  build?: Build;
  /** Takes turns with `build`, and each cell is compared with the same cell of this one. */
  against?: Build;
  purpose?: Run['purpose'];
  ref?: string;
  /** Which of the suite's cells to run. By default, all. */
  select?(cell: SuiteCell): boolean;
  /**
   * With it, the cells of one scenario and mode get their fewest trials before the next such group begins, highest
   * priority first, so that a deadline costs whole groups. Without it, every round visits every cell.
   */
  priority?(cell: SuiteCell): number;
}

export type Runner = (request: RunRequest) => Promise<RunOutcome[]>;

export interface RunOutcome {
  /** As in the request. */
  device: string;
  /** Whatever was finished. Null if the run could not begin, in which case nothing is stored. */
  summary: RunSummary | null;
  /** Why the run did not begin, stopped early or has failed cells. */
  error?: unknown;
}
