import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { defaultCacheDir } from '../../../bake/tiles/cache.ts';
import { requireBrowser } from '../../../harness/devices/desktop/find-browser.ts';
import { withMessages } from '../../../harness/devices/messages.ts';
import { decodePng } from '../../../harness/subjects/png.ts';
import { TerrainSession } from '../../../harness/subjects/terrain/session.ts';
import { resolveConfig } from '../../../runtime/config.ts';
import { openStageOn } from '../../../runtime/stage.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { loadScenario } from '../../../scenarios/scenario.ts';
import { SILENT } from '../../../system/progress.ts';
import { psnrBetween } from './draw.ts';
import { dryGpu } from './dry-run.ts';

/** SwiftShader ignores mediump. Mesa's llvmpipe really computes it in 16 bits. */
const LLVMPIPE_FLAGS = ['--use-gl=angle', '--use-angle=gles-egl', '--ignore-gpu-blocklist', '--enable-gpu'];

let browser, session;
beforeAll(async () => {
  browser = await puppeteer.launch({
    executablePath: requireBrowser(defaultCacheDir()),
    headless: 'shell',
    args: [...LLVMPIPE_FLAGS, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    env: { ...process.env, EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
  });
  const connect = async ({ serverPort }) => ({
    close: () => browser.close(),
    async open(path) {
      const page = await browser.newPage();
      // Mesa 22 hangs on an anisotropic fetch, and anisotropy is the only parameter that the page sets as a float.
      await page.evaluateOnNewDocument(() => {
        WebGL2RenderingContext.prototype.texParameterf = () => {};
      });
      await page.goto(`http://127.0.0.1:${serverPort}${path}`);
      return withMessages({ evaluate: (expression) => page.evaluate(expression), close: () => page.close() });
    },
  });
  session = new TerrainSession({ connect, signal: new AbortController().signal, progress: SILENT });
});
afterAll(() => session?.close());

test.for(['splat', 'ghost-recon', 'delta-force-bare'])(
  '%s in 16 bits stays within 45 dB of its picture in 32',
  async (preset, { skip }) => {
    if (process.platform !== 'linux') skip('llvmpipe is reached through EGL on Linux.');
    const { id: worldId } = await session.addWorld({ seed: 1 });
    const scene = {
      worldId,
      camera: loadScenario('poi-static').camera,
      frames: 1,
      widthPx: 240,
      heightPx: 108,
    };
    const shot = async (precision) => {
      const config = resolveConfig({ ...PRESETS[preset], api: 'webgl2', precision });
      const { png, adapter } = await session.runJob({ kind: 'shot', config, scene, frame: 0 });
      expect(adapter.name).toContain('llvmpipe');
      return { pixels: (await decodePng(png)).data, widthPx: scene.widthPx };
    };
    const db = psnrBetween(await shot('half'), await shot('full'));
    expect(db).toBeGreaterThan(45);
    expect(db).toBeLessThan(99);
  },
);

test('a GPU without 16-bit floats refuses half precision, with the reason', async () => {
  const gpu = dryGpu({ lacksHalf: 'This adapter has no shader-f16' });
  await expect(openStageOn(gpu, resolveConfig({ precision: 'half' }), {})).rejects.toThrow(
    'This adapter has no shader-f16, so it cannot run precision=half',
  );
});
