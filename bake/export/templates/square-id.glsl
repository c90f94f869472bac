// Each sample has one material, and a cell blends its four corners.
vec2 within = fract(cells);
for (int corner = 0; corner < 4; corner++) {
  ivec2 offset = ivec2(corner & 1, corner >> 1);
  vec2 shares = mix(1.0 - within, within, vec2(offset));
  int id = int(round(255.0 * texelFetch(squareIds, ivec2(cells) + offset, 0).r));
  addMaterial(sum, id, shares.x * shares.y, positionM, stepXM, stepYM);
}
