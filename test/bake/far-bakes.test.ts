import { expect, test } from 'vitest';
import { DistantPages } from '../../bake/bakery/distant-pages.ts';
import { farBakedTile } from '../../bake/bakery/far-bakes.ts';
import { MATERIAL_MANIFEST } from '../../bake/materials/index.ts';
import { packTile } from '../../bake/tiles/stored.ts';
import { PAINT_SLOTS, TILE_TEXELS } from '../../runtime/world/format.ts';

const ADDRESSES = [0, 1, 2].flatMap((level) => [0, 1, 2, 3].map((x) => ({ level, x, z: 0 })));

/** The names in the cache of a flat world's bakes, after `edit` has had each of its tiles. */
async function namesOf(look, edit = () => {}) {
  const world = {
    layout: { landmarks: { poi: { xM: 0, zM: 0 } } },
    materials: { manifest: MATERIAL_MANIFEST },
    bakery: { material: async () => new Uint8Array(4) },
    async tile({ level, x, z }) {
      const slots = TILE_TEXELS * PAINT_SLOTS;
      const ground = { heightsM: new Float32Array(TILE_TEXELS), light: new Uint8Array(4 * TILE_TEXELS) };
      const paint = { materials: new Uint8Array(slots), weights: new Uint8Array(slots) };
      if (level === 0 && x === 3 && z === 0) edit({ ground, paint });
      return packTile({ ground, paint });
    },
  };
  world.distantPages = new DistantPages(world.bakery, world, []);
  return Promise.all(
    ADDRESSES.map((address) => farBakedTile({ derived: (name) => name }, world, { look }, address)),
  );
}

async function bakedAgain(look, edit) {
  const [before, after] = [await namesOf(look), await namesOf(look, edit)];
  return ADDRESSES.filter((_, index) => before[index] !== after[index]);
}

test('an edit bakes only the tiles that are made from what changed', async () => {
  const touched = [
    { level: 0, x: 3, z: 0 },
    { level: 1, x: 1, z: 0 },
  ];
  const raise = ({ ground }) => ground.heightsM.fill(1, 0, 1);
  expect(await bakedAgain([], ({ paint }) => paint.materials.fill(7, 0, 1))).toEqual(touched);
  expect(await bakedAgain(['cliffs'], raise)).toEqual(touched);
  expect(await bakedAgain([], raise)).toEqual([]);
});
