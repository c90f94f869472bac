// Each sample has a bottom ID, a top ID and the top's weight in fourteenths, from the lowest bit of red onwards.
// A cell's diagonal runs from north-west to south-east.
vec2 within = fract(cells);
vec3 shares = vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
ivec2 middle = within.x > within.y ? ivec2(1, 0) : ivec2(0, 1);
ivec3 bottoms = ivec3(0, 0, 0);
ivec3 tops = ivec3(0, 0, 0);
vec3 topWeights = vec3(0.0, 0.0, 0.0);
for (int corner = 0; corner < 3; corner++) {
  ivec2 offset = corner == 1 ? middle : ivec2(corner / 2, corner / 2);
  ivec3 bytes = ivec3(round(255.0 * texelFetch(triangleIds, ivec2(cells) + offset, 0).rgb));
  int texel = bytes.r | (bytes.g << 8) | (bytes.b << 16);
  bottoms[corner] = texel & ((1 << TERRAIN_ID_BITS) - 1);
  tops[corner] = (texel >> TERRAIN_ID_BITS) & ((1 << TERRAIN_ID_BITS) - 1);
  topWeights[corner] = shares[corner] * float(texel >> (2 * TERRAIN_ID_BITS)) / 14.0;
}

// The six IDs name at most three materials. Each turn draws the least that is left.
int drawn = -1;
for (int layer = 0; layer < 3; layer++) {
  int id = 256;
  for (int at = 0; at < 3; at++)
    id = min(id, min(bottoms[at] > drawn ? bottoms[at] : 256, tops[at] > drawn ? tops[at] : 256));
  if (id == 256) break;
  float weight = 0.0;
  for (int from = 0; from < 3; from++)
    weight += (bottoms[from] == id ? shares[from] - topWeights[from] : 0.0) + (tops[from] == id ? topWeights[from] : 0.0);
  addMaterial(sum, id, weight, positionM, stepXM, stepYM);
  drawn = id;
}
