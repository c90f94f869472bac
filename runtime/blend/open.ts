import { BlendError } from '../blend-error.ts';
import { UnsupportedError } from '../gpu/backend.ts';
import type { Material } from '../surface/format.ts';
import type { Config } from '../switches.ts';
import { fetchOk } from '../world/download.ts';
import type { Blend } from './blend.ts';
import {
  blendFilesPath,
  defineOwnBlend,
  ENCODER_FILE,
  inOwnFiles,
  ownBlendPath,
  type OwnBlend,
} from './own.ts';
import { blendOf, BLENDS, holdsIds } from './registry.ts';

/** The own blend that this page last opened. */
let opened: OwnBlend | undefined;

export async function fetchOwnBlend(name: string): Promise<OwnBlend> {
  return (await fetchOk(ownBlendPath(name))).json();
}

/** One of ours, or else the user's of that name. */
export async function openBlend(config: Config, materials: Material[]): Promise<Blend> {
  if (Object.hasOwn(BLENDS, config.blend)) return blendOf(config, materials);
  const own = (opened = await fetchOwnBlend(config.blend));
  const module = await import(/* @vite-ignore */ `${blendFilesPath(own.id)}/${ENCODER_FILE}`);
  const blend = defineOwnBlend(own, module.default);
  if (holdsIds(blend, materials)) return blend;
  throw new UnsupportedError(`${own.name} holds IDs up to ${blend.greatestId}, so it needs materials=32`);
}

/** The same error in terms of the user's files, if it arose in them. */
export function blendFault(error: unknown): BlendError | undefined {
  return error instanceof BlendError ? error : opened && inOwnFiles(error, opened);
}
