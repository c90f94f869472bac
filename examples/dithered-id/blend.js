// A stochastic blend. Each pixel draws one material, chosen with the odds of its painted weight, so a frame costs one
// control fetch and one material whatever is painted. The price is grain, which a game's temporal filter would smooth.

const SIDE = 69;
const APRON = 2;
const SLOTS = 4;

/** Gives the side that a number from 0 to 1 falls on, and that number spread over 0 to 1 again. */
function choose(noise, share) {
  return noise < share ? [1, noise / share] : [0, (noise - share) / (1 - share)];
}

export default {
  layers: 1,
  // Each channel has a material in its low byte, and in its high byte the sum of the weights so far.
  maps: [{ name: 'odds', format: 'rgba16uint' }],

  encode({ materials, weights }) {
    const odds = new Uint16Array(materials.length);
    for (let slot = 0, sum = 0; slot < odds.length; slot++) {
      sum = (slot % SLOTS === 0 ? 0 : sum) + weights[slot];
      odds[slot] = materials[slot] | (sum << 8);
    }
    return { maps: [odds] };
  },

  mixAt({ maps: [odds] }, cellX, cellZ, noise) {
    const [column, row] = [Math.floor(cellX), Math.floor(cellZ)];
    const [east, rest] = choose(noise, cellX - column);
    const [south, last] = choose(rest, cellZ - row);
    let slot = SLOTS * ((row + south + APRON) * SIDE + column + east + APRON);
    while (Math.min(Math.floor(255 * last), 254) >= odds[slot] >> 8) slot++;
    return [[odds[slot] & 255, 1]];
  },
};
