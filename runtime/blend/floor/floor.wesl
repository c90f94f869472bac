fn blendSurface(point: BlendPoint) -> Surface {
  return material(point.ground, 0u);
}
