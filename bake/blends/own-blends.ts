import type { FastifyPluginAsync } from 'fastify';
import {
  blendFilesPath,
  OWN_PREFIX,
  ownBlendPath,
  type BlendFolder,
  type OwnBlend,
} from '../../runtime/blend/own.ts';
import { copyBlend, type BlendCopy } from './copy.ts';
import { withOwnBlend } from './load.ts';

/** The users' blends that a baker encodes and serves. */
export class OwnBlends {
  private readonly cacheDir: string;
  private readonly byName = new Map<string, () => Promise<BlendCopy>>();
  private readonly byId = new Map<string, BlendCopy>();

  constructor(cacheDir: string) {
    this.cacheDir = cacheDir;
  }

  /** As the folder is now, whatever is edited later. */
  async add(folder: BlendFolder): Promise<BlendCopy> {
    const copy = await this.read(folder);
    this.byName.set(folder.name, async () => copy);
    return copy;
  }

  /** As the folder is whenever a page asks. */
  follow(folder: BlendFolder): void {
    this.byName.set(folder.name, () => this.read(folder));
  }

  /** The blend whose control tiles are of this kind, if it is a user's. */
  encoderOf(kind: string): BlendCopy | undefined {
    return this.byId.get(kind.split(OWN_PREFIX)[1]);
  }

  readonly routes: FastifyPluginAsync = async (app) => {
    app.get<{ Params: { name: string } }>(ownBlendPath(':name'), async ({ params }, reply) => {
      const copy = await this.byName.get(params.name)?.();
      if (!copy) return reply.code(404).send({ message: 'No such blend.' });
      const { name, id, dir, shader } = copy;
      return { name, id, dir, shader } satisfies OwnBlend;
    });
    app.get<{ Params: { id: string; '*': string } }>(
      `${blendFilesPath(':id')}/*`,
      async ({ params }, reply) => {
        const files = this.byId.get(params.id)?.files ?? {};
        if (!Object.hasOwn(files, params['*'])) return reply.code(404).send({ message: 'No such file.' });
        return reply.type('text/javascript; charset=utf-8').send(files[params['*']]);
      },
    );
  };

  private async read(folder: BlendFolder): Promise<BlendCopy> {
    const copy = await copyBlend(folder, this.cacheDir);
    await withOwnBlend(copy, () => {});
    this.byId.set(copy.id, copy);
    return copy;
  }
}
