import { join } from 'node:path';
import { makeApk } from '../../../support/phone/apk.ts';
import type { Behaviour } from '../../../support/phone/app.ts';
import type { Rig } from '../../../support/phone/index.ts';
import { scratchDir } from '../../../support/scratch.ts';

const PROTOCOL = { learnIdleFor: '200ms', steadyFor: '200ms', sampleEvery: '500ms', retries: 1 };

export const appSuite = (suite: object = {}) =>
  JSON.stringify({ app: 'game.apk', warmUp: '0.2s', seconds: 1, trials: 1, protocol: PROTOCOL, ...suite });

export async function runApp(rig: Rig, behaviour: Behaviour, suite: object = {}, files = {}) {
  const dir = scratchDir({ 'game.apk': makeApk(behaviour), 'game.yaml': appSuite(suite), ...files });
  const dataDir = join(dir, 'data');
  const ended = await rig.terralab([
    'run',
    join(dir, 'game.yaml'),
    '--device',
    'android',
    '--data',
    dataDir,
    '--json',
  ]);
  const [record] = ended.stdout ? await rig.storedRuns(dataDir) : [];
  return { ...ended, ...record, summary: ended.stdout && JSON.parse(ended.stdout) };
}
