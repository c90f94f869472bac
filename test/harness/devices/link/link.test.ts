import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { defaultCacheDir } from '../../../../bake/tiles/cache.ts';
import { requireBrowser } from '../../../../harness/devices/desktop/find-browser.ts';
import { closeBrowser, launchBrowser } from '../../../../harness/devices/desktop/launch.ts';
import { mockPage } from '../../../support/mock-page.ts';
import { slowTest } from '../../../support/slow.ts';
import { linkOn } from './link-run.ts';

/** A browser with cookies of its own and a phone's screen. */
async function phoneAt(url: string, script = '') {
  const { browser } = await launchBrowser(requireBrowser(defaultCacheDir()), new AbortController().signal);
  onTestFinished(() => closeBrowser(browser));
  const page = await browser.newPage();
  await page.setViewport({ width: 360, height: 740 });
  await page.evaluateOnNewDocument(script);
  await page.goto(url);
  const text = () => page.$eval('main', (main) => main.innerText);
  return { browser, page, text };
}

const counted = ({ trials }) => trials.filter(({ excluded }) => !excluded).map(({ round }) => round);

test('a browser that opens the link is measured, named, shown the result and recognised when it returns', async () => {
  const link = await linkOn();
  const run = link.run({ configs: ['splat', 'triangle-id'], matrix: { tier: ['low'] } });
  const { page, text } = await phoneAt(await run.url());
  await run.prints(/[▀▄█]{5}/);
  await expect.poll(text).toContain('Measuring');
  await page.$eval('#name', (field) => (field.value = '<b>Test</b> phone'));
  await page.$eval('#naming', (form) => form.requestSubmit());

  const { exitCode, stdout, stderr } = await run.command;
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    device: { kind: 'link', name: '<b>Test</b> phone' },
    software: true,
  });
  const [{ run: first, cells, trials }] = await link.stored();
  expect(cells.map(({ replay }) => replay.correctness.passed)).toEqual([true, true]);
  expect(trials).toHaveLength(4);
  expect(trials[0].telemetry.after).toMatchObject({
    cpuC: { value: null, reason: 'a web page cannot read it' },
    pssKb: { value: null, reason: 'a web page cannot read it' },
  });
  expect(await text()).toMatch(/^Done[^]+triangle-id/);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  // The page was left open, so nobody scans anything.
  expect((await link.run({ trials: 1 }).command).exitCode).toBe(0);
  expect((await link.stored()).map(({ run: { device } }) => device)).toEqual([first.device, first.device]);
});

test('a browser is measured through a proxy that gives the link another host', async () => {
  const proxy = createServer((request, response) => {
    const { method, url: path } = request;
    const headers = { ...request.headers, host: `127.0.0.1:${link.port}` };
    const onward = forward({ host: '127.0.0.1', port: link.port, method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const origin = `http://127.0.0.1:${proxy.address().port}`;
  const link = await linkOn({}, ['--public-url', origin]);
  const run = link.run({ trials: 1 });
  expect(new URL(await run.url()).origin).toBe(origin);
  await phoneAt(await run.url());
  const { exitCode, stderr } = await run.command;
  expect(exitCode, stderr).toBe(0);
  expect((await link.stored()).map(counted)).toEqual([[0]]);
});

test('the link admits only its key, and an admitted browser reaches nothing but its own trials', async () => {
  const link = await linkOn({ TERRALAB_PAGE: mockPage() });
  const url = await link.run().url();
  const { origin } = new URL(url);
  const status = async (path: string, options = {}) => (await fetch(origin + path, options)).status;
  expect(await status('/__link/join/AAAAAAAAAAAAAAAAAAAAAA')).toBe(403);
  expect([await status('/__link/'), await status('/'), await status('/api/runs')]).toEqual([403, 403, 403]);

  const [cookie] = (await fetch(url, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
  const headers = { cookie, 'content-type': 'application/json' };
  expect(await status('/__link/', { headers })).toBe(200);
  for (const path of ['/', '/api/runs', '/__link/code/link/pairing.js'])
    expect(await status(path, { headers }), path).toBe(404);
  const poll = (body: string) => status('/__link/poll', { method: 'POST', headers, body });
  expect([await poll('{"tab":'), await poll('{"tab":1}'), await poll('x'.repeat(9000))]).toEqual([
    400, 400, 413,
  ]);
  const burst = await Promise.all(Array.from({ length: 300 }, () => status('/__link/', { headers })));
  expect(burst).toContain(429);
});

test('each of two browsers on one link gets a run of its own', async () => {
  const link = await linkOn({ TERRALAB_PAGE: mockPage({ trialMs: 3000 }) });
  const run = link.run();
  await Promise.all([phoneAt(await run.url()), phoneAt(await run.url())]);
  const { exitCode, stderr } = await run.command;
  expect(exitCode, stderr).toBe(0);
  const runs = await link.stored();
  expect(new Set(runs.map(({ run: { device } }) => device.id)).size).toBe(2);
  expect(runs.map(counted)).toEqual([
    [0, 1],
    [0, 1],
  ]);
});

slowTest.each(['a reload', 'a second tab', 'a killed page', 'a drop of the network', 'a hidden tab'])(
  'after %s in the second trial, each round has one trial that counts',
  async (fault) => {
    const mock = mockPage({ trialMs: 4000 });
    const link = await linkOn({ TERRALAB_PAGE: mock });
    const run = link.run({ trials: 3 });
    const { browser, page, text } = await phoneAt(await run.url());
    await run.prints(/Trial 2\//);
    await page.waitForSelector('iframe');
    const [{ trials: before }] = await link.stored();
    const url = page.url();

    if (fault === 'a reload') await page.reload();
    if (fault === 'a killed page') await page.close();
    if (fault === 'a killed page' || fault === 'a second tab') await (await browser.newPage()).goto(url);
    if (fault === 'a second tab') await expect.poll(text).toContain('open in another tab');
    if (fault === 'a drop of the network') {
      const session = await page.createCDPSession();
      const unthrottled = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
      await session.send('Network.enable');
      await session.send('Network.emulateNetworkConditions', { ...unthrottled, offline: true });
      await expect.poll(text).toContain('Reconnecting');
      await session.send('Network.emulateNetworkConditions', { ...unthrottled, offline: false });
    }
    if (fault === 'a hidden tab') {
      await browser.newPage();
      await run.prints(/keep its page open/);
      await page.bringToFront();
    }

    const { exitCode, stderr } = await run.command;
    expect(exitCode, stderr).toBe(0);
    const [record] = await link.stored();
    expect(counted(record)).toEqual([0, 1, 2]);
    expect(record.trials[0]).toEqual(before[0]);
  },
);

slowTest(
  'a run whose phone left keeps its trials, and --resume finishes it when the phone is back',
  async () => {
    const link = await linkOn({ TERRALAB_PAGE: mockPage({ trialMs: 3000 }) });
    const run = link.run();
    const { page } = await phoneAt(await run.url());
    await run.prints(/Trial 2\//);
    const url = page.url();
    await page.goto('about:blank');
    const { exitCode, stderr } = await run.command;
    expect(exitCode, stderr).toBe(3);
    expect(stderr).toMatch(/did not come back/);
    expect((await link.stored()).map(counted)).toEqual([[0]]);

    const resumed = link.start('run', '--resume', 'latest');
    await resumed.url();
    await page.goto(url);
    expect((await resumed.command).exitCode).toBe(0);
    expect((await link.stored()).map(counted)).toEqual([[0, 1]]);
  },
);

/** This machine has no GPU to heat, so the page's gauges are rewritten: `changes` holds just after its second trial. */
const phoneWith = (changes: object) => `{
  const [send, trials] = [fetch, new Set()];
  let changedId;
  window.fetch = (url, options) => {
    if (!options?.body) return send(url, options);
    const poll = JSON.parse(options.body);
    const { id, value } = poll.answer ?? {};
    if (value?.result?.frameMs) trials.add(id);
    if (value?.clockMs !== undefined) {
      if (trials.size === 2) changedId ??= id;
      const usual = { renderer: 'Apple GPU', platform: 'iPhone', gpuMs: 1, cpuMs: 5, refreshHz: 60, clockMs: 1 };
      Object.assign(value, usual, id === changedId && ${JSON.stringify(changes)});
    }
    return send(url, { ...options, body: JSON.stringify(poll) });
  };
}`;

slowTest.each([
  ['throttling is tried again', { gpuMs: 1.5 }, [false, 'throttled', false], 0],
  ['Low Power Mode ends the run', { refreshHz: 30 }, [false, 'battery-saver'], 3],
])('a trial that the gauge spoils is left out, and %s', async (_, changes, marked, code) => {
  const link = await linkOn({ TERRALAB_PAGE: mockPage() });
  const run = link.run({ protocol: { steadyFor: '100ms' } });
  await phoneAt(await run.url(), phoneWith(changes));
  const { exitCode, stderr } = await run.command;
  expect(exitCode, stderr).toBe(code);
  const [{ run: stored, trials }] = await link.stored();
  expect(trials.map(({ excluded, marks }) => excluded && marks[0].kind)).toEqual(marked);
  expect(stored.warnings.join()).toContain('clock steps by 1');
});

slowTest("a user's own page is measured through the link", async () => {
  const link = await linkOn();
  const html = readFileSync(join(import.meta.dirname, '../../subjects/page/own-pages/webgl2.html'), 'utf8');
  const run = link.run(
    {
      page: './site',
      modes: ['paced'],
      scenarios: [{ name: 'main' }],
      configs: [{ name: 'plain' }],
      seconds: 0.5,
      trials: 1,
    },
    { 'site/index.html': html },
  );
  await phoneAt(await run.url());
  const { exitCode, stderr } = await run.command;
  expect(exitCode, stderr).toBe(0);
  const [record] = await link.stored();
  expect(counted(record)).toEqual([0]);
  expect(record.cells[0].replay.counters.drawCalls).toBeGreaterThan(0);
});

slowTest('tune searches on a linked browser', async () => {
  const link = await linkOn();
  const search = link.start(
    ...[
      'tune',
      'poi-static',
      '--device',
      'link',
      '--max',
      'frameMs=100000',
      '--size',
      '96x54',
      '--seconds',
      '0.05',
    ],
    ...['--max-trials', '2', '--set', 'blend=splat,vt=off,tier=low,mesh=coarse'],
  );
  await phoneAt(await search.url());
  const { exitCode, stdout, stderr } = await search.command;
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout).choices).toMatchObject([{ figures: { flip: expect.any(Number) } }]);
});
