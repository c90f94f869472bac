import { appendFileSync, cpSync, existsSync, writeFileSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { describe, expect, onTestFinished } from 'vitest';
import which from 'which';
import { certificatesFor } from '../../../../harness/devices/link/authority.ts';
import { PRESETS } from '../../../../scenarios/presets.ts';
import { BUILT_PAGE_DIR } from '../../../../system/paths.ts';
import { killTreeOf } from '../../../../system/process-tree.ts';
import { scratchDir } from '../../../support/scratch.ts';
import { slowTest } from '../../../support/slow.ts';
import { linkOn } from './link-run.ts';

const webKit = ['4.0', '4.1']
  .map((version) => `/usr/lib/${machine()}-linux-gnu/webkit2gtk-${version}/MiniBrowser`)
  .find(existsSync);
const hasAll =
  webKit && ['Xvfb', 'firefox-esr', 'certutil'].every((name) => which.sync(name, { nothrow: true }));

/** A new profile would otherwise call home, and cover the page with its welcome. */
const FIREFOX_PREFS = {
  'network.proxy.type': 1,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 9,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 9,
  'network.proxy.failover_direct': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'webgl.force-enabled': true,
};

/** Each gives the command that opens a URL. Firefox trusts the authority as a phone would. */
const ENGINES = {
  WebKit: async () => [webKit, '--ignore-tls-errors'],
  async Firefox(home: string, authority: string) {
    const prefs = Object.entries(FIREFOX_PREFS).map(
      (pref) => `user_pref(${JSON.stringify(pref).slice(1, -1)});`,
    );
    writeFileSync(join(home, 'user.js'), prefs.join('\n'));
    await execa('certutil', ['-N', '--empty-password', '-d', home]);
    await execa('certutil', ['-A', '-n', 'terralab', '-t', 'C,,', '-i', authority, '-d', home]);
    return ['firefox-esr', '--no-remote', '--profile', home];
  },
};

/** Mesa 22's llvmpipe hangs on anisotropic filtering, so that one call is dropped. */
function pageWithoutAnisotropy() {
  const script = `<script>for (const name of ['texParameterf', 'texParameteri', 'samplerParameterf', 'samplerParameteri']) {
    const set = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...given) { if (given[1] !== 0x84fe) set.apply(this, given); };
  }</script>`;
  const dir = scratchDir();
  cpSync(BUILT_PAGE_DIR, dir, { recursive: true });
  appendFileSync(join(dir, 'index.html'), script);
  return dir;
}

function startProgram([program, ...words]: string[], env = {}) {
  const child = execa(program, words, {
    env,
    reject: false,
    detached: true,
    buffer: false,
    stderr: 'ignore',
  });
  onTestFinished(async () => (killTreeOf(child), void (await child)));
  return child;
}

async function startDisplay() {
  const { stdout } = startProgram([
    'Xvfb',
    '-displayfd',
    '1',
    '-nolisten',
    'tcp',
    '-screen',
    '0',
    '800x600x24',
  ]);
  for await (const line of createInterface(stdout)) return `:${line}`;
}

describe.runIf(hasAll).each(Object.entries(ENGINES))('%s', (engine, commandOf) => {
  slowTest(
    "measures every preset over TLS, and each one's picture passes",
    async () => {
      const { authority, cert, key } = await certificatesFor('127.0.0.1');
      const home = scratchDir({ authority, cert, key });
      const link = await linkOn({ TERRALAB_PAGE: pageWithoutAnisotropy() }, [
        '--cert',
        join(home, 'cert'),
        '--key',
        join(home, 'key'),
      ]);
      // The check expects the high tier's anisotropy, which is missing here, so most are drawn on the low.
      const configs = [
        ...Object.keys(PRESETS).map((preset) => ({ name: preset, preset, tier: 'low' })),
        ...['splat', 'ghost-recon', 'triangle-id-vt'].map((preset) => ({ name: `${preset} high`, preset })),
      ];
      const run = link.run({
        configs,
        matrix: { api: ['webgl2'] },
        trials: 1,
        size: '320x180',
      });
      const [url, DISPLAY] = [await run.url(), await startDisplay()];
      expect(url).toMatch(/^https:/);
      startProgram([...(await commandOf(home, join(home, 'authority'))), url], {
        DISPLAY,
        HOME: home,
        WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1',
      });

      const { exitCode, stderr } = await run.command;
      expect(exitCode, stderr).toBe(0);
      const [{ run: stored, cells, trials }] = await link.stored();
      expect(stored).toMatchObject({ status: 'finished', software: true, device: { kind: 'link' } });
      expect(stored.device.browser).toMatch(engine === 'Firefox' ? /Firefox/ : /Safari|WebKit/);
      expect(cells.map(({ failure, replay }) => failure ?? replay?.correctness?.passed)).toEqual(
        configs.map(() => true),
      );
      expect(trials.filter(({ excluded }) => !excluded)).toHaveLength(configs.length);
      expect(stderr).not.toContain('clock steps by');
    },
    1_500_000,
  );
});
