import { join } from 'node:path';
import getPort from 'get-port';
import { onTestFinished } from 'vitest';
import { withStore } from '../../../../results/store/store.ts';
import { runCli } from '../../../support/cli.ts';
import { scratchDir } from '../../../support/scratch.ts';

export const TINY = {
  scenarios: ['poi-static'],
  configs: [{ name: 'floor', blend: 'floor', tier: 'low', api: 'webgl2' }],
  modes: ['saturated'],
  size: '160x90',
  seconds: 0.05,
  trials: 2,
};

/** A link on a loopback port of its own, with its own pairings and store. */
export async function linkOn(env: NodeJS.ProcessEnv = {}, flags: string[] = []) {
  const [port, dataDir, stateDir] = [await getPort({ host: '127.0.0.1' }), scratchDir(), scratchDir()];

  function start(...words: string[]) {
    const command = runCli(
      [...words, '--host', '127.0.0.1', '--port', String(port), ...flags, '--data', dataDir, '--json'],
      { env: { TERRALAB_STATE: stateDir, ...env } },
    );
    onTestFinished(() => void command.kill('SIGKILL'));
    let printed = '';
    command.stderr?.on('data', (text) => (printed += text));
    const prints = (pattern: RegExp) =>
      new Promise<string>((resolve, reject) => {
        const look = () => pattern.test(printed) && resolve(String(pattern.exec(printed)?.[0]));
        command.stderr?.on('data', look);
        void command.then(() => reject(new Error(`It ended without printing ${pattern}:\n${printed}`)));
        look();
      });
    return { command, prints, url: () => prints(/https?:\/\/127\S+(?=\s)/) };
  }

  return {
    port,
    start,
    run: (suite: object = {}, files: Record<string, string> = {}) =>
      start(
        'run',
        join(scratchDir({ ...files, 'suite.yaml': JSON.stringify({ ...TINY, ...suite }) }), 'suite.yaml'),
        '--device',
        'link',
      ),
    stored: () =>
      withStore(dataDir, async (store) =>
        Promise.all((await store.listRuns()).map(({ id }) => store.loadRun(id))),
      ),
  };
}
