import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import fastifyStatic from '@fastify/static';
import { shortCommit } from '../../../results/alerts/words.ts';
import { EnvironmentError, InputError } from '../../../system/errors.ts';
import type { Build } from '../builds/checkout.ts';
import { FolderWatch } from '../folder-watch.ts';
import { placesInTree } from '../builds/places.ts';
import type { PageSource } from './source.ts';

export function openFolder(written: string, suiteDir: string, build?: Build): PageSource {
  const entry = findEntry(written, suiteDir, build);
  const root = dirname(entry);
  const watch = new FolderWatch(root);
  return {
    address: basename(entry) === 'index.html' ? '/' : `/${encodeURIComponent(basename(entry))}`,
    fingerprint: createHash('sha256').update(readFileSync(entry)).digest('hex'),
    watch,
    async serve(app) {
      app.addHook('onRequest', async ({ url }) => void (await watch.see(url)));
      await app.register(fastifyStatic, { root, dotfiles: 'ignore', serve: false });
      // The plugin's own route does not find a file with # or ? in its name.
      app.get<{ Params: { '*': string } }>('/*', ({ params }, reply) => reply.sendFile(`/${params['*']}`));
    },
  };
}

/** `written` starts from the suite's folder. With a build, it is looked for in that commit's worktree instead. */
export function findEntry(written: string, suiteDir: string, build?: Build): string {
  const places = build
    ? placesInTree(written, suiteDir, build.checkout).map((place) => join(build.dir, place))
    : [resolve(suiteDir, written)];
  const entries = places.map((place) => (/\.html?$/i.test(place) ? place : join(place, 'index.html')));
  const entry = entries.find((file) => existsSync(file) && statSync(file).isFile());
  if (entry === undefined) {
    if (!build)
      throw new InputError(`page: there is no ${entries[0]}. Build it first, or name its HTML file.`);
    if (entries.length === 0)
      throw new InputError(`page: ${written} is outside the repository, so no commit builds it.`);
    const [subject, file] = [
      build.dirty ? 'the working tree' : shortCommit(build.commit),
      relative(build.dir, entries[0]),
    ];
    throw new EnvironmentError(
      build.isStatic
        ? `There is no ${file} in ${subject}, and no "build" script to make it. Name the command with --build-command.`
        : `The build of ${subject} left no ${file}.`,
    );
  }
  return entry;
}
