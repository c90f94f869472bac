import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writeOutputFile } from '../../results/archive/output-file.ts';
import { describeSystemError } from '../../results/record/errors.ts';
import type { SwitchValues } from '../../runtime/measure/protocol.ts';
import { withDefaults } from '../../scenarios/switches.ts';
import { ALPINE, worldFromFlag } from '../../scenarios/world.ts';
import { InputError } from '../../system/errors.ts';
import { deviceConnector } from '../devices/connect.ts';
import { type ConfigFlags, declaredConfig } from './declared-config.ts';
import { withSession } from './with-session.ts';

export interface ShadersFlags extends ConfigFlags {
  out: string;
  world?: string;
}

export async function writeShaders(flags: ShadersFlags): Promise<{ files: string[]; config: SwitchValues }> {
  const { declared, blends } = declaredConfig(flags);
  const config = withDefaults(declared);
  const source = flags.world === undefined ? ALPINE : worldFromFlag(flags.world);
  await mkdir(flags.out, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`--out: "${flags.out}" cannot be used as a folder: ${describeSystemError(error)}.`);
  });

  return withSession(deviceConnector('desktop'), async ({ session, progress }) => {
    progress.step('Preparing the world');
    await session.addBlends(blends);
    const world = await session.addWorld(source);
    progress.step('Linking the shaders');
    const texts = await session.runJob({ kind: 'shaders', config, worldId: world.id });
    const names = Object.keys(texts).sort();
    for (const name of names) await writeOutputFile(join(flags.out, name), Buffer.from(texts[name]));
    return { files: names.map((name) => join(flags.out, name)), config };
  });
}
