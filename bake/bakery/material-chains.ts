import {
  chainBytes,
  MATERIAL_MAPS,
  type MaterialImage,
  PAINTED_SIZE_PX,
} from '../../runtime/surface/format.ts';
import type { Job } from '../jobs/job.ts';
import { MATERIAL_MANIFEST } from '../materials/index.ts';
import { variationWithId } from '../materials/variations.ts';
import type { WorldMaterials } from '../materials/world-materials.ts';

/** One map's mip chain, from its step down. A material is painted once, and every format and size is made from that. */
export async function materialChain(
  derived: (name: string, job: () => Job | Promise<Job>) => Promise<Uint8Array>,
  { format, sizePx: fullPx, material, map, step = 0 }: MaterialImage,
  set: WorldMaterials,
): Promise<Uint8Array> {
  const sizePx = fullPx >> step;
  const original = variationWithId(material)?.variationOf ?? material;
  const own = set.own.get(original);
  const folder = `materials/${own?.key ?? MATERIAL_MANIFEST.id}`;
  const raw = async (): Promise<Uint8Array> => {
    const maps = await derived(`${folder}/raw-${original}`, () => ({
      kind: 'material',
      material: original,
      texels: own?.texels,
    }));
    const end = (MATERIAL_MAPS.indexOf(map) + 1) * chainBytes(PAINTED_SIZE_PX, 'raw');
    // A copy, or a job would carry both whole chains to its worker.
    return new Uint8Array(maps.subarray(end - chainBytes(sizePx, 'raw'), end));
  };
  if (original !== material && map === 'colour') {
    const name = `${folder}/${format}-${sizePx}-${material}-colour`;
    return derived(name, async () => ({ kind: 'variation', raw: await raw(), material, format, sizePx }));
  }
  if (format === 'raw') return raw();
  const name = `${folder}/${format}-${sizePx}-${original}-${map}`;
  return derived(name, async () => ({ kind: 'compressed', raw: await raw(), map, format, sizePx }));
}
