import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pushRun } from '../../../../harness/cli/push.ts';
import { tokensFor } from '../../../../harness/cli/serve/access.ts';
import { unrealCsv } from '../../../results/engines/samples.ts';
import { makeRecord, saveRecord, scratchDir, scratchStore } from '../../../results/runs.ts';
import { runCli } from '../../../support/cli.ts';

const [FULL, PUSH] = ['full-token-for-these-tests', 'push-token-for-these-tests'];

async function storeWith(...ids: string[]) {
  const data = scratchDir();
  const store = await scratchStore(data);
  for (const id of ids) await saveRecord(store, makeRecord([{ ms: [8, 9], replay: null }], { id }));
  return { data, store };
}

test('any address but loopback needs a token, and no message repeats one', () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const access = (full: string, push: string, options = {}) => {
    vi.stubEnv('TERRALAB_TOKEN', full).stubEnv('TERRALAB_PUSH_TOKEN', push);
    return () => tokensFor({ host: '127.0.0.1', ...options });
  };
  expect(access('', PUSH)()).toBeUndefined();
  expect(access(`${FULL}\r\n`, '')()).toEqual({ full: FULL });
  for (const options of [
    { host: '0.0.0.0' },
    { host: '::' },
    { allowedHosts: ['lab'] },
    { requireToken: true },
  ])
    expect(access('', PUSH, options)).toThrow(/needs a token in TERRALAB_TOKEN/);
  expect(access('hunter', '')).toThrow(/^(?!.*hunter)TERRALAB_TOKEN must be 20 to 500/);
  expect(access(FULL, FULL)).toThrow(/is the same as/);
});

test('a run is pushed to a server that prunes by its saved setting', async () => {
  const [lab, laptop] = [await storeWith(), await storeWith('from-laptop')];
  const saved = await runCli(['prune', '--keep-days', '0', '--save', '--data', lab.data]);
  expect(saved.stdout).toMatch(/^Nothing older than 0 days.*\nFrom now on/);
  await saveRecord(lab.store, makeRecord([{ ms: [7] }], { id: 'old' }));

  const env = { TERRALAB_TOKEN: FULL, TERRALAB_PUSH_TOKEN: PUSH };
  const server = runCli(['serve', '--port', '0', '--require-token', '--data', lab.data], { env });
  onTestFinished(() => void server.kill());
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
  await expect
    .poll(async () => (await lab.store.loadRun('old')).run.prunedAt, { timeout: 60_000 })
    .toBeDefined();

  const push = (token: string, run = 'latest') =>
    runCli(['push', run, '--to', url, '--data', laptop.data], { env: { TERRALAB_PUSH_TOKEN: token } });
  expect(await push(`${PUSH}x`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/does not accept/),
  });
  expect(await push(PUSH)).toMatchObject({
    exitCode: 0,
    stdout: `Pushed run from-lap: ${url}runs/from-laptop`,
  });
  expect((await lab.store.loadMeasuredRun('from-laptop')).trials).toHaveLength(2);

  const cwd = scratchDir();
  writeFileSync(join(cwd, 'forest.csv'), unrealCsv());
  const imported = await runCli(['import', 'forest.csv', '--data', laptop.data, '--json'], { cwd });
  const [{ id }] = JSON.parse(imported.stdout);
  await push(PUSH, id);
  expect(await lab.store.loadRun(id)).toEqual(await laptop.store.loadRun(id));

  const headers = { authorization: `Bearer ${PUSH}`, 'content-type': 'application/gzip' };
  const refused = await fetch(`${url}api/runs`, { method: 'POST', headers, body: 'notes' });
  expect([refused.status, (await refused.json()).message]).toEqual([
    400,
    expect.stringMatching(/not a run file/),
  ]);
  server.kill();
  const { stdout, stderr } = await server;
  expect(stdout + stderr).not.toMatch(/these-tests/);
});

test('push tries again after a failure of the server, and follows no redirect', async () => {
  const { data } = await storeWith('a');
  const answers = [503, 201, 307, 200];
  const server = createServer((request, response) => {
    const status = answers.shift();
    const body = status === 201 ? JSON.stringify({ id: 'a', outcome: 'added', inSeries: false }) : '<html>';
    request
      .resume()
      .on('end', () => response.writeHead(status, status === 307 ? { location: '/b' } : {}).end(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const to = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  expect(await pushRun('a', { data, to })).toMatchObject({ outcome: 'added' });
  await expect(pushRun('a', { data, to })).rejects.toThrow(/307\. It points to \/b/);
  await expect(pushRun('a', { data, to })).rejects.toThrow(/not from terralab/);
});
