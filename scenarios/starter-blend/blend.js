// The strongest material of each sample, blended between the four samples around a pixel.
// The guide is docs/guides/write-a-blend.md in the terralab package.

/** A tile has 65 × 65 samples, and an apron of two more on each side. */
const SIDE = 69;
const APRON = 2;
/** Each sample has four pairs of a material and its weight, strongest first. */
const SLOTS = 4;

export default {
  // The most materials that one pixel samples.
  layers: 4,

  // blend.wgsl has each map as a texture of its name.
  maps: [{ name: 'strongestIds', format: 'r8uint' }],

  // Turns one tile's paint into its maps.
  encode({ materials }) {
    const ids = new Uint8Array(SIDE * SIDE);
    for (let sample = 0; sample < ids.length; sample++) ids[sample] = materials[sample * SLOTS];
    return { maps: [ids] };
  },

  // Optional: what the shader must draw, as pairs of a material and its weight. Every run checks it.
  mixAt({ maps: [ids] }, cellX, cellZ) {
    const [column, row] = [Math.floor(cellX), Math.floor(cellZ)];
    const [east, south] = [cellX - column, cellZ - row];
    const first = (row + APRON) * SIDE + column + APRON;
    return [
      [ids[first], (1 - east) * (1 - south)],
      [ids[first + 1], east * (1 - south)],
      [ids[first + SIDE], (1 - east) * south],
      [ids[first + SIDE + 1], east * south],
    ];
  },
};
