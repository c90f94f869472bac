import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { mockPage } from '../../../support/mock-page.ts';
import type { Rig } from '../../../support/phone/index.ts';
import { scratchDir } from '../../../support/scratch.ts';
import { slowTest } from '../../../support/slow.ts';
import { TINY } from '../link/link-run.ts';
import { useRig } from './rig.ts';

let rig: Rig;
useRig((started) => (rig = started));

const SECRET = 'lab-key-5f1c9a77';

slowTest.each([true, false])(
  'a phone behind an Appium server is measured, and no credential is kept (its shell is open: %s)',
  async (hasShell) => {
    await rig.attach();
    const { port, linkPort, capabilities } = await rig.startLabAppium(hasShell);
    const protocol = { learnIdleFor: '200ms', steadyFor: '200ms' };
    const dir = scratchDir({
      'suite.yaml': JSON.stringify({ ...TINY, protocol }),
      'lab.yaml': JSON.stringify({
        url: `http://team:\${LAB_KEY}@127.0.0.1:${port}`,
        capabilities: { ...capabilities, 'lab:options': { accessKey: '${LAB_KEY}' } },
      }),
    });
    const link = ['--host', '127.0.0.1', '--port', String(linkPort)];
    const { exitCode, stdout, stderr } = await rig
      .terralab(['run', 'suite.yaml', '--device', 'appium:lab.yaml', ...link, '--data', 'data', '--json'], {
        cwd: dir,
        env: { LAB_KEY: SECRET, TERRALAB_PAGE: mockPage() },
      })
      .finally(() => rig.stopLabAppium());
    expect(exitCode, stderr).toBe(0);

    const [{ run, trials }] = await rig.storedRuns(join(dir, 'data'));
    expect(run.device.kind).toBe('appium');
    expect(trials).toHaveLength(2);
    expect(trials[0].telemetry.after.batteryPct).toEqual(
      hasShell
        ? { value: 81 }
        : { value: null, reason: expect.stringContaining('the server refuses its shell') },
    );
    const stored = readdirSync(join(dir, 'data'), { withFileTypes: true }).filter((entry) => entry.isFile());
    const texts = stored.map(({ name }) => readFileSync(join(dir, 'data', name), 'latin1'));
    expect([stdout, stderr, ...texts].filter((text) => text.includes(SECRET))).toEqual([]);
  },
);
