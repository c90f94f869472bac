import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished } from 'vitest';
import { Repository } from '../../../../harness/subjects/builds/repository.ts';
import { canMakeApks, makeApk } from '../../../support/phone/apk.ts';
import type { Rig } from '../../../support/phone/index.ts';
import { scratchDir } from '../../../support/scratch.ts';
import { slowTest } from '../../../support/slow.ts';
import { emptyRepository } from '../../subjects/builds/scratch-repository.ts';
import { runCli } from '../../../support/cli.ts';
import { NO_POSTGRES } from '../../../support/postgres.ts';
import { layCable } from '../../../support/hosts/cable.ts';
import { openTestLab } from '../../automation/lab/test-lab.ts';
import { appSuite } from './app-run.ts';
import { useRig } from './rig.ts';

let rig: Rig;
useRig((started) => (rig = started));

describe.runIf(canMakeApks)("an app's repository", () => {
  slowTest(
    'a slowdown goes from a nightly to an alert and its commit, and a new crash fails --against',
    async () => {
      await rig.attach();
      const repository = emptyRepository();
      const suite = appSuite({ app: 'out/game.apk', seconds: 0.6, trials: 3, maxTrials: 8 });
      const good = repository.commit('Start', {
        'game.yaml': suite,
        '.gitignore': 'out',
        source: makeApk({ refreshes: [1, 2] }),
      });
      const { home } = await Repository.open(repository.dir);
      onTestFinished(() => rmSync(home, { recursive: true, force: true }));
      const data = scratchDir();
      const terralab = (...words: string[]) =>
        rig.terralab([...words, '--data', data], { cwd: repository.dir });
      const source = [
        '--ref',
        'main',
        '--build-command',
        'mkdir -p out && cp source out/game.apk',
        '--device',
        'android',
      ];

      const first = await terralab('nightly', 'game.yaml', ...source);
      expect(first.exitCode, first.stdout + first.stderr).toBe(0);
      const culprit = repository.commit('Add grass', { source: makeApk({ refreshes: [2, 3] }) });
      const bad = repository.commit('Add notes', { 'NOTES.md': 'Harmless' });
      const second = await terralab('nightly', 'game.yaml', ...source, '--json');
      expect(second.exitCode, second.stdout + second.stderr).toBe(1);
      const { alerts } = JSON.parse(second.stdout);
      expect(alerts).toMatchObject([
        { commits: { good, bad }, lead: { metric: 'frameMs', remeasured: { outcome: 'confirmed' } } },
      ]);
      const bisected = await terralab('bisect', alerts[0].id);
      expect(bisected.stdout, bisected.stderr).toContain(`The first bad commit is ${culprit.slice(0, 10)}`);

      repository.commit('Free twice', { source: makeApk({ dies: { frame: 20, reason: 5, status: 6 } }) });
      const gated = await terralab('run', 'game.yaml', '--against', bad, ...source);
      expect(gated.stderr).toMatch(/Regression: .*now fails: .*crashed in native code/);
      expect(gated.exitCode).toBe(1);
    },
  );

  slowTest("a lab's agent builds the APK and measures it", async ({ skip }) => {
    skip(Boolean(NO_POSTGRES), NO_POSTGRES || undefined);
    await rig.attach();
    const { repository, db, home, status } = await openTestLab();
    const cable = await layCable(db, scratchDir());
    repository.commit('Add the game', {
      'game.yaml': appSuite({ app: 'out/game.apk' }),
      source: makeApk({ refreshes: [1, 2] }),
    });
    const build = ['--build-command', 'mkdir -p out && cp source out/game.apk'];
    const agent = rig.terralab(['agent', '--repo', repository.dir, ...build, '--home', join(home, 'agent')], {
      env: { TERRALAB_DB: cable.url },
    });
    onTestFinished(() =>
      rig
        .signalTerralab('SIGTERM')
        .then(() => agent)
        .then(cable.remove),
    );
    await expect.poll(async () => (await status()).devices.map(({ state }) => state)).toEqual(['idle']);

    const { exitCode, stdout, stderr } = await runCli(
      ['run', 'game.yaml', '--lab', '--ref', 'main', '--json'],
      { cwd: repository.dir, env: { TERRALAB_DB: db } },
    );
    expect(exitCode, stderr).toBe(0);
    expect(JSON.parse(stdout).cells).toMatchObject([{ metrics: { frameMs: expect.closeTo(25, 0) } }]);
  });
});
