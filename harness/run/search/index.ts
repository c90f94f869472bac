import type { Run } from '../../../results/record/format.ts';
import { searchSpace } from '../../../scenarios/search-space.ts';
import type { SearchSettings } from '../../../scenarios/suite.ts';
import type { Prepared } from '../prepare.ts';
import type { Earlier } from '../recipe.ts';
import { DeviceBench } from './device-bench.ts';
import { Guide } from './guide.ts';
import { Search } from './search.ts';
import type { Surveyor } from './surveyor.ts';

/** In place of the rounds, for a suite that searches. A resumed search takes the same steps, over what it has stored. */
export async function runSearch(
  prepared: Prepared,
  surveyor: Surveyor,
  earlier?: Earlier,
): Promise<NonNullable<Run['stoppedBy']>> {
  const { suite, journal } = prepared.context;
  const { limits, fixed, mostTrials } = suite.search as SearchSettings;
  const ownBlends = suite.blends?.map(({ name }) => name) ?? [];
  const space = searchSpace(suite.configs[0].declared, fixed, ownBlends, suite.scenarios[0]);
  journal.run.limits = limits;
  const bench = new DeviceBench(prepared, limits, surveyor, earlier?.recipe.surveys);
  await new Search(new Guide(space, limits, suite.configs[0].name), bench).run(mostTrials, ownBlends);
  return bench.isLate ? 'deadline' : 'settled';
}
