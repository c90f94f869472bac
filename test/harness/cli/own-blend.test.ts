import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { pastedSuite } from '../../../harness/automation/lab/pasted-suite.ts';
import { MATERIAL_IDS } from '../../../runtime/surface/palette.ts';
import { PACKAGE_ROOT } from '../../../system/paths.ts';
import { useSmallScene } from '../../runtime/small-scene.ts';
import { runCli } from '../../support/cli.ts';
import { scratchDir } from '../../support/scratch.ts';

const { world } = useSmallScene();

async function project() {
  const cwd = scratchDir();
  const terralab = (...words) => runCli(words, { cwd });
  expect((await terralab('init', '--blend', 'mine')).exitCode).toBe(0);
  const suite = `blends: [./mine]\nscenarios: [poi-static]\nworld: ${world.dir}\nsize: 64x36\nseconds: 0.05\n`;
  return {
    cwd,
    terralab,
    suite: (rest) => writeFileSync(join(cwd, 'suite.yaml'), suite + rest),
    shot: (...words) =>
      terralab(
        'shot',
        'poi-static',
        '--world',
        world.dir,
        '--size',
        '64x36',
        '-o',
        'a.png',
        '--set',
        'blend=mine,tier=low',
        ...words,
      ),
    /** Gives the number of the line that it changed. */
    edit(file, from, to) {
      const text = readFileSync(join(cwd, 'mine', file), 'utf8');
      expect(text).toMatch(from);
      writeFileSync(join(cwd, 'mine', file), text.replace(from, to));
      return text.slice(0, typeof from === 'string' ? text.indexOf(from) : text.search(from)).split('\n')
        .length;
    },
  };
}

test('the starter and a stochastic blend pass beside ours, directly and under the virtual texture', async () => {
  const { terralab, suite, cwd } = await project();
  cpSync(join(PACKAGE_ROOT, 'examples/dithered-id'), join(cwd, 'dithered-id'), { recursive: true });
  suite('configs: [square-id, { blend: mine }, { blend: mine, vt: on, api: webgl2 }]\ntrials: 1\n');
  const { stdout, stderr, exitCode } = await terralab(
    'run',
    'suite.yaml',
    '--blend',
    'dithered-id',
    '--set',
    'tier=low',
    '--json',
  );
  expect(exitCode, stderr).toBe(0);
  const [ours, mine, paged, dithered] = JSON.parse(stdout).cells;
  for (const cell of [mine, paged, dithered])
    expect(cell).toMatchObject({ trialCount: 1, correctness: { passed: true, samples: 600 } });
  // It is square-id again, and never says how many fetches it makes.
  expect(mine.counters.fetchesPerPixel).toBe(ours.counters.fetchesPerPixel);
  expect(mine.quality.psnrDb).toBeCloseTo(ours.quality.psnrDb, 1);
  expect([dithered.configName, dithered.counters.fetchesPerPixel]).toEqual(['dithered-id', 2]);
});

test('without a twin the score is the check, and the report says so', async () => {
  const { terralab, suite, edit } = await project();
  edit('blend.js', /mixAt\([^]*\n {2}\},/, '');
  suite('configs: [{ blend: mine, tier: low }]\ntrials: 1\n');
  const sound = await terralab('run', 'suite.yaml');
  expect([sound.exitCode, sound.stdout]).toEqual([0, expect.stringContaining('has no CPU twin')]);

  edit('blend.wgsl', 'ids[corner], dot', `${MATERIAL_IDS.snow}u, dot`);
  const wrong = await terralab('run', 'suite.yaml');
  expect([wrong.exitCode, wrong.stdout]).toEqual([3, expect.stringContaining('with no mixAt needs 22')]);
});

test.each([
  ['blend.js', 'const SLOTS = 4;', 'const SLOTS = ;', 'webgpu'],
  ['blend.js', 'materials[sample * SLOTS]', 'paint[sample]', 'webgpu'],
  ['blend.wgsl', 'fract(point.cells);', 'fract(point.cells;', 'webgpu'],
  ['blend.wgsl', 'fract(point.cells)', 'fract(spot)', 'webgpu'],
  ['blend.wgsl', '1.0 - same', '1u - same', 'webgpu'],
  ['blend.wgsl', '1.0 - same', '1u - same', 'webgl2'],
])('a mistake in %s, %s as %s, is reported with its line on %s', async (file, from, to, api) => {
  const { shot, edit, cwd } = await project();
  const line = edit(file, from, to);
  const { stderr } = await shot('--set', `api=${api}`);
  expect(stderr).toContain(`${join(cwd, 'mine', file)}:${line}: `);
});

test.each([
  ['layers: 4', 'layer: 4', 'layer is not a key of a blend'],
  ["'r8uint'", "'r8'", 'maps must be a list'],
  ['return { maps: [ids] }', 'return { maps: [ids.slice(1)] }', 'as a typed array of 4761 bytes'],
  ['layers: 4', 'layers: 1', 'and its layers are 1'],
])('%s as %s is explained', async (from, to, reason) => {
  const { shot, edit } = await project();
  edit('blend.js', from, to);
  expect((await shot()).stderr).toMatch(new RegExp(`mine/blend.js.*${reason}`));
});

test('files saved as UTF-16 with CRLF give the same picture', async () => {
  const { shot, cwd } = await project();
  await shot('-o', 'clean.png');
  for (const file of ['blend.js', 'blend.wgsl'].map((name) => join(cwd, 'mine', name)))
    writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`, 'utf16le');
  await shot();
  expect(readFileSync(join(cwd, 'a.png'))).toEqual(readFileSync(join(cwd, 'clean.png')));
});

test("nightlies of the team's repository raise an alert, which bisects to the commit", async () => {
  const { terralab, suite, edit, cwd } = await project();
  const git = (...words) =>
    execa('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...words], { cwd });
  const commit = async (subject) => {
    await git('add', 'mine', 'suite.yaml', 'package.json');
    await git('commit', '--allow-empty', '-m', subject);
    return (await git('rev-parse', 'HEAD')).stdout;
  };
  const nightly = () =>
    terralab('nightly', 'suite.yaml', '--repo', '.', '--ref', 'main', '--device', 'desktop');
  suite('configs: [{ blend: mine, tier: low }]\ntrials: 2\n');
  writeFileSync(join(cwd, 'package.json'), '{ "scripts": { "build": "exit 1" } }');
  await git('init', '-b', 'main');
  await commit('Start');
  const first = await nightly();
  expect(first.exitCode, first.stderr).toBe(0);

  edit(
    'blend.wgsl',
    'return textureLoad(strongestIds, texel, 0).x;',
    'return max(textureLoad(strongestIds, texel, 0).x, textureLoad(strongestIds, texel, 0).x);',
  );
  const culprit = await commit('Fetch twice');
  await commit('Change nothing');
  await nightly();
  const alerts = JSON.parse((await terralab('alerts', '--json')).stdout);
  const { id } = alerts.find(({ metrics }) =>
    metrics.some(({ metric }) => metric === 'counters.fetchesPerPixel'),
  );
  const found = await terralab(
    'bisect',
    id,
    '--suite',
    'suite.yaml',
    '--metric',
    'counters.fetchesPerPixel',
    '--json',
  );
  expect(found.stdout, found.stderr).toContain(culprit);
});

test('a suite from the dashboard cannot name a blend', () => {
  const folder = join(PACKAGE_ROOT, 'examples/dithered-id');
  expect(() => pastedSuite(`blends: [${folder}]\nscenarios: [vista]`)).toThrow('since a blend is code');
  expect(() => pastedSuite(`scenarios: [vista]\nconfigs: [{ blend: ${folder} }]`)).toThrow('is not allowed');
});
