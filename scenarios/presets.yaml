# The baseline: weight maps, with each patch sampling only its own layers.
splat: { blend: splat, variants: layer-count }
square-id: { blend: square-id }
triangle-id: { blend: triangle-id }
floor: { blend: floor }
splat-vt: { blend: splat, vt: on, variants: layer-count }
square-id-vt: { blend: square-id, vt: on, variants: layer-count }
triangle-id-vt: { blend: triangle-id, vt: on, variants: layer-count }
splat-skip-zero: { blend: splat, variants: layer-count+skip-zero }
# The baseline of the Delta Force talk, after Call of Duty: Mobile.
codm: { blend: splat, variants: layer-count, geometry: cdlod }
unity-splat: { blend: splat, splatLayers: 4 }
ghost-recon: { blend: square-id, variants: cliff-region, cliffs: biplanar }
unreal-landscape: { blend: splat, variants: layer-count, geometry: components }
vertex-id: { blend: vertex-id, geometry: components }
# The terrain alone, without plants or 3D decals.
delta-force-bare: &bare
  blend: triangle-id
  variants: layer-count+distance+cliff-region
  controlMaps: clipmap
  vt: on
  distantPages: streamed
  pool: half
  pageDemand: lazy
  pageCompression: on
  pageGradients: implicit
  mesh: coarse
  materialArray: adaptive
  heightBlend: on
  farTiling: on
  cliffs: stochastic
  ecology: on
  decals: on
  combine: on
  overdraw: early-z+skip-covered+skip-depth
delta-force: { <<: *bare, decals3d: on, plants: grass+trees }
sanmou:
  blend: block-id
  variants: layer-count
  vt: chunks
  pageCompression: on
  decals: on
  combine: off
  decals3d: on
rdr2: { geometry: tiles, blend: splat, splatLayers: 4, variants: layer-count, vt: far-bake }
nanite: { geometry: clusters, blend: splat, vt: on, variants: layer-count }
