import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { defaultCacheDir } from '../../../bake/tiles/cache.ts';
import { findBrowser, requireBrowser, usualPlaces } from '../../../harness/devices/desktop/find-browser.ts';
import { describeDesktop, gpuName } from '../../../harness/devices/desktop/identity.ts';
import { closeBrowser, launchBrowser } from '../../../harness/devices/desktop/launch.ts';
import { processIds } from '../../../harness/devices/desktop/system-info.ts';
import { scratchDir } from '../../support/scratch.ts';

it.skipIf(process.platform === 'win32')('prefers TERRALAB_BROWSER, then a full browser on PATH', () => {
  const programs = ['chromium-headless-shell', 'microsoft-edge', 'mine'];
  const dir = scratchDir(Object.fromEntries(programs.map((name) => [name, ''])));
  for (const name of programs) chmodSync(join(dir, name), 0o755);
  expect(findBrowser(dir, { PATH: dir })).toBe(join(dir, 'microsoft-edge'));
  expect(findBrowser(dir, { PATH: dir, TERRALAB_BROWSER: 'mine' })).toBe(join(dir, 'mine'));
  expect(() => findBrowser(dir, { PATH: dir, TERRALAB_BROWSER: join(dir, 'gone') })).toThrow('not a program');
});

it('looks where the installers of macOS and Windows put a browser', () => {
  expect(usualPlaces('darwin', {})).toContain(
    join('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'),
  );
  expect(usualPlaces('win32', { 'PROGRAMFILES(X86)': 'P' })).toContain(
    join('P/Microsoft/Edge/Application/msedge.exe'),
  );
});

const onVulkan = (version: string, name: string, pciId: string) =>
  `ANGLE (NVIDIA, Vulkan ${version} (NVIDIA ${name} (0x0000${pciId})), NVIDIA)`;

it('takes another GPU in the same machine, or none, for another device', () => {
  const onMetal = (name: string) => `ANGLE (Apple, ANGLE Metal Renderer: ${name}, Unspecified Version)`;
  const gpus = [
    onVulkan('1.4.312', 'NVIDIA H200', '2335'),
    onVulkan('1.4.312', 'NVIDIA H100 80GB HBM3', '2330'),
    onMetal('Intel(R) UHD Graphics 630'),
    onMetal('AMD Radeon Pro 5500M'),
    null,
  ];
  expect(new Set(gpus.map((gpu) => describeDesktop(gpu, 'Chrome/156.0').id)).size).toBe(gpus.length);
});

it('keeps one ID across browsers and drivers, without the host name', () => {
  const info = describeDesktop(onVulkan('1.3.280', 'Graphics Device', '2335'), 'HeadlessChrome/156.0');
  expect(describeDesktop(onVulkan('1.4.312', 'NVIDIA H200', '2335'), 'Chrome/157.0').id).toBe(info.id);
  expect(info).toMatchObject({
    id: expect.stringMatching(/^desktop-[0-9a-f]{12}$/),
    browser: 'Chrome/156.0',
  });
  expect(Object.values(info).join(' ').split(' ')).not.toContain(hostname());
});

it.each([
  ['ANGLE (NVIDIA, Vulkan 1.4.312 (NVIDIA NVIDIA H200 (0x00002335)), NVIDIA)', 'NVIDIA H200'],
  ['ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)', 'Apple M2'],
  [
    'ANGLE (Intel, Intel(R) UHD Graphics 630 (0x00003E9B) Direct3D11 vs_5_0 ps_5_0, D3D11)',
    'Intel(R) UHD Graphics 630',
  ],
  ['Mali-G78', 'Mali-G78'],
])('names the GPU in %s', (renderer, name) => {
  expect(gpuName(renderer)).toBe(name);
});

it('draws WebGL on SwiftShader when told to, whichever Vulkan driver the environment names', async () => {
  vi.stubEnv('TERRALAB_GPU', 'software');
  vi.stubEnv('VK_DRIVER_FILES', join(scratchDir(), 'another_icd.json'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { browser } = await launchBrowser(requireBrowser(defaultCacheDir()), new AbortController().signal);
  onTestFinished(() => closeBrowser(browser));
  const page = await browser.newPage();
  const renderer = await page.evaluate(`(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  })()`);
  expect(renderer).toMatch(/SwiftShader/);
});

it('gives a page the size that its heap has now, not a remembered one', async () => {
  const { browser } = await launchBrowser(requireBrowser(defaultCacheDir()), new AbortController().signal);
  onTestFinished(() => closeBrowser(browser));
  const page = await browser.newPage();
  const heapBytes = () => page.evaluate('performance.memory.usedJSHeapSize');
  const before = await heapBytes();
  await page.evaluate('void (window.kept = new Uint8Array(50e6))');
  await expect.poll(heapBytes).toBeGreaterThan(before + 45e6);
});

it.runIf(process.platform === 'linux')('keeps nothing of what a page has fetched and let go of', async () => {
  const body = Buffer.alloc(1e6, 'a');
  const server = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/plain', 'cache-control': 'no-store' }).end(body),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { browser } = await launchBrowser(requireBrowser(defaultCacheDir()), new AbortController().signal);
  onTestFinished(() => closeBrowser(browser));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const session = await page.createCDPSession();
  const megabytesAfter = async (fetches) => {
    for (let count = 0; count < fetches; count += 10) {
      await page.evaluate(`(async () => {
        for (let n = 0; n < 10; n++) await (await fetch('/' + Math.random())).arrayBuffer();
      })()`);
      await session.send('HeapProfiler.collectGarbage');
    }
    // PSS would move with the number of other browsers that share the program's pages.
    const anonymousKb = (pid) =>
      Number(/^RssAnon:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
    return (await processIds(browser)).reduce((sum, pid) => sum + anonymousKb(pid), 0) / 1000;
  };

  const before = await megabytesAfter(20);
  const after = await megabytesAfter(180);
  expect(after - before).toBeLessThan(90);
});
