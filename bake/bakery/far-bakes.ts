import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import { indexById } from '../../runtime/surface/format.ts';
import type { TileAddress } from '../../runtime/world/format.ts';
import { codeKey } from '../keys/code-key.ts';
import { shortHash } from '../keys/hash.ts';
import { jobFile } from '../keys/job-file.ts';
import { unpackPaint } from '../tiles/stored.ts';
import type { BakedWorld, Bakery } from './bakery.ts';
import type { DistantPages } from './distant-pages.ts';

const CODE = codeKey(jobFile('far-bake'), 'bake/bakery/far-bakes.js', 'bake/bakery/distant-pages.js');

/**
 * One tile of `vt=far-bake`. It is kept under a hash of what it is made from, and not under its world, so a new version
 * of a world bakes only the tiles that differ.
 */
export async function farBakedTile(
  bakery: Bakery,
  world: BakedWorld & { distantPages: DistantPages },
  kind: StreamedKind,
  address: TileAddress,
): Promise<Uint8Array> {
  const [own, page] = await Promise.all([world.tile(address), world.distantPages.order(kind, address)]);
  const { id, materials } = world.materials.manifest;
  const { poi, sources } = page;
  const paint = unpackPaint(own);

  // Heights and slopes matter only to cliffs, and the point of interest only to provinces.
  const shapes = kind.look.includes('cliffs')
    ? sources.flatMap(({ heightsM, light }) => [heightsM, light])
    : [];
  const key = shortHash(
    JSON.stringify([CODE, id, kind, address, page.ecology?.level, kind.look.includes('regional') && poi]),
    ...[paint, ...sources].flatMap((tile) => [tile.materials, tile.weights]),
    ...shapes,
    page.ecology?.texels ?? '',
  );
  const colours = indexById(materials).map(({ colour }) => colour);
  return bakery.derived(`far-bakes/${key}`, () => ({
    kind: 'far-bake',
    order: { ...page, kind, colours, paint },
  }));
}
