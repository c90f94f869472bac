// Each tile of 64 cells has its own palette of layers, and 65 texels of each weight map.
ivec2 tile = ivec2(cells / 64.0);
vec2 uv = (cells + vec2(tile) + 0.5) / (TERRAIN_CELLS * (65.0 / 64.0));
for (int map = 0; map < TERRAIN_WEIGHT_MAPS; map++) {
  vec4 ids = round(255.0 * texelFetch(palettes, ivec2(TERRAIN_WEIGHT_MAPS * tile.x + map, tile.y), 0));
  vec4 weights = map == 0 ? textureLod(firstWeights, uv, 0.0) : textureLod(SECOND_MAP, uv, 0.0);
  for (int layer = 0; layer < 4; layer++)
    if (weights[layer] > 0.0) addMaterial(sum, int(ids[layer]), weights[layer], positionM, stepXM, stepYM);
}
