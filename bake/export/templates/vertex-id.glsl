// Each vertex has one material, and a triangle blends its corners. A cell's diagonal runs from north-west to south-east.
// The scheme keeps these IDs in the vertices. They are read from the map here, so that any mesh will do.
vec2 within = fract(cells);
vec3 shares = vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
ivec2 middle = within.x > within.y ? ivec2(1, 0) : ivec2(0, 1);
for (int corner = 0; corner < 3; corner++) {
  ivec2 offset = corner == 1 ? middle : ivec2(corner / 2, corner / 2);
  int id = int(round(255.0 * texelFetch(vertexIds, ivec2(cells) + offset, 0).r));
  addMaterial(sum, id, shares[corner], positionM, stepXM, stepYM);
}
