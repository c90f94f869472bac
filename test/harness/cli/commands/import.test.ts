import { expect, test } from 'vitest';
import { unrealCsv } from '../../../results/engines/samples.ts';
import { runCli } from '../../../support/cli.ts';
import { scratchDir } from '../../../support/scratch.ts';

const three = (name: string, frameMs: number, terrainMs: number) =>
  Object.fromEntries(
    [0, 1, 2].map((at) => [
      `${name}${at}.csv`,
      unrealCsv({ frameMs: frameMs + at / 50, terrainMs: terrainMs + at / 100 }),
    ]),
  );

test("an engine's results get budgets, a verdict and an alert that name the pass, and import only once", async () => {
  const [before, after] = [three('a', 22.9, 6), three('b', 26.9, 10)];
  const cwd = scratchDir({ ...before, ...after });
  const terralab = (...words: string[]) => runCli(words, { cwd });
  const night = (day: number, files: object, ...words: string[]) =>
    terralab(
      'import',
      ...Object.keys(files),
      '--scenario',
      'forest',
      '--ref',
      'main',
      '--commit',
      `c0ffee${day}`,
      '--date',
      `2026-03-${day}`,
      '--json',
      ...words,
    );

  const first = await night(10, before);
  expect(first.stderr).toContain('did not control');
  expect(JSON.parse((await night(10, before)).stdout)).toMatchObject([{ outcome: 'unchanged', trials: 3 }]);
  for (let day = 11; day < 20; day++) await night(day, before);
  const last = await night(20, after, '--max', 'gpuMs.Terrain=8ms');
  expect([last.exitCode, last.stderr]).toEqual([1, expect.stringContaining('gpuMs.Terrain is 10')]);
  for (const day of [21, 22]) await night(day, after);

  const [older, newer] = [first, last].map(({ stdout }) => JSON.parse(stdout)[0].id);
  const compared = await terralab('compare', older, newer);
  expect([compared.exitCode, compared.stdout]).toEqual([1, expect.stringContaining('Terrain pass')]);
  expect((await terralab('report', newer)).stdout).toContain('forest');
  expect((await terralab('alerts', 'show', 'latest')).stdout).toContain('Terrain pass');
});
