uniform sampler2DArray terrainColours; // sRGB albedo, and height in alpha
uniform sampler2DArray terrainNormals; // tangent-space normal with green to the north, and roughness in alpha

struct TerrainSurface {
  vec3 albedo;
  float roughness;
  vec2 bump; // the normal's east and south parts
};

// Adds one material by its weight. The gradients are given, since the next pixel may draw another material.
void addMaterial(inout TerrainSurface sum, int id, float weight, vec2 positionM, vec2 stepXM, vec2 stepYM) {
  float repeats = TERRAIN_REPEATS_PER_M[id];
  vec3 place = vec3(positionM * repeats, TERRAIN_LAYER_OF[id]);
  vec4 colour = textureGrad(terrainColours, place, stepXM * repeats, stepYM * repeats);
  vec4 detail = textureGrad(terrainNormals, place, stepXM * repeats, stepYM * repeats);
  sum.albedo += weight * colour.rgb;
  sum.roughness += weight * detail.a;
  sum.bump += weight * vec2(2.0 * detail.r - 1.0, 1.0 - 2.0 * detail.g);
}

// `positionM` is in metres east and south of the north-west corner of the maps.
TerrainSurface terrainSurface(vec2 positionM) {
  vec2 stepXM = dFdx(positionM);
  vec2 stepYM = dFdy(positionM);
  vec2 cells = clamp(positionM / TERRAIN_CELL_M, vec2(0.0, 0.0), TERRAIN_CELLS - 0.001);
  TerrainSurface sum;
  sum.albedo = vec3(0.0, 0.0, 0.0);
  sum.roughness = 0.0;
  sum.bump = vec2(0.0, 0.0);

  // BLEND
  return sum;
}
