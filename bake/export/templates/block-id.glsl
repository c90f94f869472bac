// Each block of 16 cells has its own palette of four materials, and 32 texels of the weight map.
vec2 block = floor(cells / 16.0);
vec4 ids = round(255.0 * texelFetch(blockPalettes, ivec2(block), 0));
vec2 texel = 32.0 * block + 31.0 * (cells / 16.0 - block);
vec4 weights = textureLod(blockWeights, (texel + 0.5) / (2.0 * TERRAIN_CELLS), 0.0);
for (int layer = 0; layer < 4; layer++)
  if (weights[layer] > 0.0) addMaterial(sum, int(ids[layer]), weights[layer], positionM, stepXM, stepYM);
