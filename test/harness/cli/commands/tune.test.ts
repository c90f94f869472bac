import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from '../../../../scenarios/suite.ts';
import { useSmallScene } from '../../../runtime/small-scene.ts';
import { runCli } from '../../../support/cli.ts';
import { scratchDir } from '../../../support/scratch.ts';

const { world } = useSmallScene();

function tune(cwd, ...words) {
  const small = ['poi-static', '--world', world.dir, '--size', '64x36', '--seconds', '0.1'];
  const fixed = 'tier=low,vt=off,precision=full,splatLayers=8,materialArray=full,variants=layer-count';
  return runCli(['tune', ...small, '--set', fixed, '--max-trials', '3', ...words], { cwd });
}

test('a search that is interrupted resumes, confirms its winner and gives a config that a suite takes', async () => {
  const cwd = scratchDir();
  const first = tune(cwd, '--max', 'frameMs=5s,gpuBytes=100MB');
  first.stderr.on('data', (text) => /Trial 2\//.test(text) && first.kill('SIGINT'));
  const { stderr } = await first;
  const [, id] = /To carry on: terralab tune --resume (\S+)/.exec(stderr) ?? expect.fail(stderr);

  const resumed = await runCli(['tune', '--resume', id, '--json'], { cwd });
  expect(resumed.exitCode, resumed.stderr).toBe(0);
  expect(resumed.stderr).not.toContain('Survey 1:');
  const { choices, frontier, runs } = JSON.parse(resumed.stdout);
  expect(runs).toMatchObject([{ id }]);
  expect(choices).toMatchObject([
    { config: { tier: 'low' }, configName: expect.stringMatching(/ \(confirmed\)$/) },
  ]);
  expect(choices[0].figures.flip).toBeLessThanOrEqual(
    1.005 * Math.min(...frontier.map(({ figures }) => figures.flip)),
  );

  const { stdout } = await runCli(['tune', '--resume', id], { cwd });
  expect(stdout).toContain("What each of the winner's switches buys");
  writeFileSync(
    join(cwd, 'tuned.yaml'),
    `scenarios: [poi-static]\nconfigs:\n${stdout.trim().split('\n').at(-1)}\n`,
  );
  expect(loadSuite(join(cwd, 'tuned.yaml')).configs[0].declared).toEqual(choices[0].config);

  const tighter = await runCli(['compare', id, '--max', 'gpuBytes=1MB', '--json'], { cwd });
  expect(tighter.exitCode).toBe(1);
  expect(JSON.parse(tighter.stdout).choices).toMatchObject([
    { config: null, nearest: { misses: [{ figure: 'gpuBytes' }] } },
  ]);
});

test('a setting that the device cannot run is skipped once, under its own name', async () => {
  const cwd = scratchDir();
  await tune(cwd, '--max', 'frameMs=5s', '--set', 'precision=half');
  const { skipped } = JSON.parse((await runCli(['compare', 'latest', '--json'], { cwd })).stdout);
  expect(skipped).toEqual([{ configName: 'precision=half', reason: expect.stringContaining('shader-f16') }]);
});

test.each([
  [[], 'Give the limits'],
  [['--max', 'frameMs=4MB'], 'with one of ms, s'],
  [['--max', 'frames=4'], 'cannot be limited'],
  [['--max', 'watts=2'], 'watts cannot be measured here'],
])('%j is refused', async (words, reason) => {
  expect(await tune(scratchDir(), ...words)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(reason),
  });
});
