import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { mean } from '../../../../results/statistics/describe.ts';
import { UNITY } from '../../../results/engines/samples.ts';
import { canMakeApks, GAME, makeApk } from '../../../support/phone/apk.ts';
import type { Rig } from '../../../support/phone/index.ts';
import { scratchDir } from '../../../support/scratch.ts';
import { sampleOf, slowTest } from '../../../support/slow.ts';
import { runApp } from './app-run.ts';
import { expectPutBack } from './phone-run.ts';
import { useRig } from './rig.ts';

let rig: Rig;
useRig((started) => (rig = started));

const NAMINGS = [
  ['Android 8', { sdk: 26 }],
  ['Android 12', { sdk: 31 }],
  ['a Samsung', { sdk: 34, layerStyle: 'samsung' }],
  ['a NativeActivity on Android 15', { sdk: 35, layerStyle: 'window' }],
  ['a Xiaomi on Android 16', { sdk: 36, layerStyle: 'hashed', latencyFrames: 64 }],
].flatMap(([name, quirks]) => [60, 120].map((hz) => [name, hz, quirks]));

describe.runIf(canMakeApks)('a native app', () => {
  test.each(sampleOf(NAMINGS, NAMINGS.at(-1)))(
    '%s at %i Hz gives the known frames between two marks',
    async (_, hz, quirks) => {
      await rig.attach({ chromeVersion: null, quirks: { ...quirks, ratesHz: [60, 120] } });
      const before = await rig.state();
      const refreshes = [1, 2, 1, 1, 3, 1, 9, 1, 2, 1, 4];
      const logs = [
        [11, 'level "ready" $5'],
        [66, 'over'],
      ];
      const marks = { from: 'level "ready" $5', to: 'over' };
      const { exitCode, stderr, trials, cells } = await runApp(
        rig,
        { refreshes, logs },
        { marks, targetHz: hz },
      );
      expect(exitCode, stderr).toBe(0);

      // The marks are on another clock, so each end can take in a neighbour.
      const known = Array.from({ length: 200 }, (_, frame) => refreshes[frame % refreshes.length]);
      const seen = trials[0].frameMs.map((ms) => Number(((ms * hz) / 1000).toFixed(3)));
      const first = [12, 11, 10, 9, 13].find((at) =>
        seen.every((length, frame) => length === known[at + frame]),
      );
      expect(first, seen.join()).toBeDefined();
      expect(Math.abs(seen.length - 55)).toBeLessThanOrEqual(3);
      expect(trials).toMatchObject([
        {
          marks: [],
          pacedHz: hz,
          appFigures: { 'appMs.startUp': 412 },
          coolDown: { cooled: true },
          telemetry: { after: { pssKb: { value: 80_000 } } },
        },
      ]);
      expect(cells[0].replay.signature).toMatchObject({ size: '192x96', steady: true });
      expect(await rig.unknownRequests()).toEqual([]);
      await expectPutBack(rig, before);
    },
  );

  test('arguments arrive as text, and two builds at one cap are not called the same', async () => {
    await rig.attach();
    const awkward = `it's $(id); "a" *`;
    const { summary, stderr } = await runApp(
      rig,
      { refreshes: [2] },
      {
        trials: 3,
        seconds: 0.4,
        scenarios: [{ name: 'forest', unity: '-scene forest', extras: { note: awkward } }],
        configs: [
          { name: 'a', unity: awkward },
          { name: 'b', unreal: '-x', godot: '--a 1,2' },
        ],
      },
    );
    expect(summary.cells[1], stderr).toMatchObject({ capped: true, versus: { verdict: 'capped' } });
    const launches = await rig.launches();
    const rest = ['--es', 'note', awkward, '-n', `${GAME}/.Main`];
    expect(launches).toContainEqual(['-W', '--es', 'unity', `-scene forest ${awkward}`, ...rest]);
    expect(launches).toContainEqual([
      '-W',
      '--es',
      'unity',
      '-scene forest',
      '--es',
      'cmdline',
      '-x',
      '--esa',
      'command_line_params',
      '--a,1\\,2',
      ...rest,
    ]);
  });

  slowTest('a soak reads memory and heat while the app draws', async () => {
    await rig.attach();
    const protocol = {
      learnIdleFor: '200ms',
      steadyFor: '200ms',
      sampleEvery: '500ms',
      soakFrom: '2s',
      memoryEvery: '1s',
    };
    const { trials, stderr } = await runApp(rig, {}, { seconds: 4, protocol });
    expect(trials, stderr).toMatchObject([{ soak: true, excluded: false }]);
    expect(trials[0].samples.flatMap(({ values }) => Object.keys(values))).toEqual(
      expect.arrayContaining(['pssKb', 'cpuC']),
    );
    expect(trials[0].disturbedFrames).not.toEqual([]);
  });

  slowTest("a test that the engine's own file calls failed fails its cell", async () => {
    await rig.attach();
    const writes = { path: '/sdcard/results*.xml', text: UNITY.NUnit.replace('Passed', 'Failed') };
    const { exitCode, cells } = await runApp(rig, { writes }, { results: writes.path });
    expect(exitCode).not.toBe(0);
    expect(cells[0].failure).toContain('The test failed in Unity.');
  });

  slowTest('a remade surface leaves a gap, which is no frame', async () => {
    await rig.attach();
    const { trials, stderr } = await runApp(rig, { remadeAtFrame: 70 }, { seconds: 3 });
    expect(trials, stderr).toMatchObject([{ excluded: false, marks: [{ kind: 'missing-frames' }] }]);
    expect(Math.max(...trials[0].frameMs)).toBeCloseTo(16.67, 1);
  });

  slowTest('where no frames are listed, the time stats give the mean and nothing else', async () => {
    await rig.attach({ quirks: { latencyFrames: 0 } });
    const { summary, stderr } = await runApp(rig, { refreshes: [1, 2] }, { seconds: 3 });
    expect(summary.cells[0], stderr).toMatchObject({ marks: { 'mean-only': 1 }, metrics: { p95Ms: null } });
    expect(Math.abs(summary.cells[0].metrics.frameMs / 25 - 1)).toBeLessThan(0.03);
    expect((await rig.log()).findLast((line) => line.includes('--timestats'))).toContain('-disable');
  });

  slowTest.each([
    [{ dies: { frame: 200, reason: 5, status: 11 } }, /crashed in native code \(signal 11\).*SIGSEGV/],
    [{ dies: { frame: 200, reason: 3 }, logs: [[190, 'loading 2 GB']] }, /for want of memory.*loading 2 GB/],
    [{ anrAtFrame: 200 }, /stopped responding \(ANR\): Input dispatching timed out/],
  ])('%j is an outcome with its reason', async (behaviour, reason) => {
    await rig.attach();
    const { exitCode, cells } = await runApp(rig, behaviour, { seconds: 5 });
    expect(exitCode).not.toBe(0);
    expect(cells[0].failure).toMatch(reason);
  });

  slowTest("another key's app is kept, unless the suite says otherwise", async () => {
    await rig.attach();
    await rig.installPackage(GAME, '1.0');
    const { exitCode, stderr } = await runApp(rig, { key: 'other' });
    expect([exitCode, await rig.packages()]).toMatchObject([3, { [GAME]: '1.0' }]);
    expect(stderr).toContain('is signed with another key');
    expect((await runApp(rig, {}, { app: GAME })).exitCode).toBe(0);
    expect((await rig.log()).filter((line) => /uninstall|pm clear/.test(line))).toEqual([]);
    expect((await runApp(rig, { key: 'other' }, { reinstall: true })).exitCode).toBe(0);
  });

  slowTest("the engine's own file gives its threads and passes, and an older one is not read", async () => {
    await rig.attach();
    const csv = (ms: number) =>
      `EVENTS,FrameTime,GameThreadTime,GPU/Terrain\n,16,4,${ms}\n[HasHeaderRowAtEnd],1\n`;
    await rig.writeFile('/sdcard/My Game/Profile(9).csv', csv(99));
    const results = '/sdcard/My Game/Profile(*).csv';
    const budgets = [{ max: { 'gpuMs.Terrain': '2ms' } }];
    const { summary, exitCode } = await runApp(
      rig,
      { writes: { path: results, text: csv(3) } },
      { results, budgets },
    );
    expect(summary.cells[0].metrics).toMatchObject({
      gpuMsByPass: { Terrain: 3 },
      appFigures: { 'appMs.GameThread': 4 },
    });
    expect(exitCode).toBe(1);
  });

  slowTest('an APK alone is a suite, and a file that is no APK is refused', async () => {
    const dir = scratchDir({ 'game.apk': makeApk(), 'notes.apk': 'text' });
    expect(
      (await rig.terralab(['run', join(dir, 'game.apk'), '--plan', '--device', 'android'])).stdout,
    ).toContain('Suite game');
    await rig.attach();
    const { exitCode, stderr } = await rig.terralab([
      'run',
      join(dir, 'notes.apk'),
      '--device',
      'android',
      '--data',
      dir,
    ]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('is not an APK')]);
  });

  describe.runIf(which.sync('glmark2-es2', { nothrow: true }))('with a real program behind it', () => {
    slowTest("the frame time is within 3% of glmark2's own", async () => {
      await rig.attach({ quirks: { ratesHz: [120] } });
      const dir = scratchDir();
      const words = ['xvfb-run', '-a', 'glmark2-es2', '-s', '640x480', '-b', 'refract:duration=15'];
      const { trials, stderr } = await runApp(
        rig,
        { program: { words, dir } },
        {
          scenarios: [{ name: 'refract', gameLoop: 1, seconds: 60 }],
          warmUp: '0s',
        },
      );
      const ownMs = Number(
        [...readFileSync(join(dir, 'output'), 'utf8').matchAll(/FrameTime: ([\d.]+)/g)].at(-1)?.[1],
      );
      expect(Math.abs(mean(trials[0]?.frameMs ?? []) / ownMs - 1), stderr).toBeLessThan(0.03);
    });
  });
});
