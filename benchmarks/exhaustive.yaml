about: Every config of a grid that tune is held against.
scenarios: [poi-static]
configs:
  - { name: direct, variants: layer-count }
  - { name: pages, variants: layer-count, vt: on, pageGradients: implicit }
  - { name: compressed, variants: layer-count, vt: on, pageGradients: implicit, pageCompression: on }
  - {
      name: half pool,
      variants: layer-count,
      vt: on,
      pageGradients: implicit,
      pageCompression: on,
      pool: half,
    }
  - { name: small pool, variants: layer-count, vt: on, pageGradients: implicit, pool: small }
  - { name: chunks, variants: layer-count, vt: chunks, pageCompression: on, chunkLoading: visible }
matrix:
  blend: [splat, square-id, triangle-id, block-id, vertex-id]
  tier: [high, low]
  mesh: [coarse, normal]
  materialArray: [adaptive, full]
size: 1200x540
seconds: 0.5
trials: 1
