import { configToPaste, viewOfConfig } from '../../results/ranking/choice.ts';
import { toTerminal } from '../../results/reports/terminal.ts';
import { tuningDocument, tuningOf, type Tuning } from '../../results/reports/tuning.ts';
import { sum } from '../../results/statistics/describe.ts';
import { openExistingStore, openStore } from '../../results/store/store.ts';
import { InputError } from '../../system/errors.ts';
import { parseDevice } from '../devices/connect.ts';
import { REGRESSION } from '../run/exit-codes.ts';
import { deadlineFromFlag } from '../run/flags.ts';
import { loadEarlier } from '../run/recipe.ts';
import { OUTAGE_LIMIT_MS, type StoreFlags } from '../run/store-flags.ts';
import { conclude } from './conclude.ts';
import { searchSuite, type SearchFlags } from './search-suite.ts';
import { resumeFromFlags, startRuns } from './start-run.ts';
import { printJson } from './terminal.ts';
import { withProgress } from './with-session.ts';

export interface TuneFlags extends SearchFlags, StoreFlags {
  device: string;
  deadline?: string;
  resume?: string;
  json?: boolean;
}

export async function tune(scenario: string | undefined, flags: TuneFlags, dataFlag: string): Promise<void> {
  const { resume, data } = flags;
  if (scenario === undefined && resume === undefined)
    throw new InputError(
      'Name a scenario, as in "terralab tune poi-walk --max frameMs=4", or give --resume.',
    );
  const suite = resume === undefined ? searchSuite(scenario ?? '', flags) : undefined;
  const deadline = flags.deadline === undefined ? undefined : deadlineFromFlag(flags.deadline);
  parseDevice(flags.device);
  const location = { dataDir: data, db: flags.db, outageLimitMs: OUTAGE_LIMIT_MS };
  const store = await (suite ? openStore : openExistingStore)(location);
  const outcomes = await withProgress(async (controls) => {
    const { device } = flags;
    if (suite) return startRuns(suite, { device, data }, { ...controls, store, deadline });
    const { run, recipe } = await loadEarlier(store, resume ?? '');
    if (!recipe.suite.search)
      throw new InputError(`Run ${run.id} is not a search. Finish it with "terralab run --resume".`);
    return [await resumeFromFlags(run.id, undefined, { device, data }, { ...controls, store, deadline })];
  }).finally(store.close);

  const tunings = outcomes.flatMap(({ summary }) => (summary && tuningOf(summary)) ?? []);
  if (flags.json) printJson(viewOf(tunings));
  else for (const tuning of tunings) console.log(format(tuning));
  const lacksChoice = tunings.some(({ choice }) => choice.misses.length > 0);
  process.exitCode = conclude(outcomes, dataFlag, 'tune') || (lacksChoice ? REGRESSION : 0);
}

function viewOf(tunings: Tuning[]): object {
  return {
    choices: tunings.flatMap(({ summary }) => summary.choices ?? []),
    frontier: tunings.flatMap(({ summary: { device, limits = {} }, frontier }) =>
      frontier.map((row) => ({ device: device.name, deviceId: device.id, ...viewOfConfig(row, limits) })),
    ),
    runs: tunings.map(({ summary: { id, cells, caveats, warnings } }) => {
      return { id, trials: sum(cells.map(({ trialCount }) => trialCount)), caveats, warnings };
    }),
  };
}

function format(tuning: Tuning): string {
  const { row, misses } = tuning.choice;
  const paste = `\n\nFor a suite's configs:\n  - ${configToPaste('tuned', row.declaredConfig)}`;
  return `${toTerminal(tuningDocument(tuning))}${misses.length === 0 ? paste : ''}\n`;
}
