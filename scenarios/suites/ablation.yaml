about: The Delta Force pipeline with each optimisation turned off in turn. Walking, since most act only on new pages.
scenarios: [poi-walk]
configs:
  - &all { name: delta-force-bare, preset: delta-force-bare }
  - { <<: *all, name: no layer-count, variants: distance+cliff-region }
  - { <<: *all, name: no distance, variants: layer-count+cliff-region }
  - { <<: *all, name: no cliff-region, variants: layer-count+distance }
  - { <<: *all, name: triplanar cliffs, cliffs: triplanar }
  - { <<: *all, name: no combine, combine: off }
  - { <<: *all, name: no early-z, overdraw: skip-covered }
  - { <<: *all, name: no skip-covered, overdraw: early-z+skip-depth }
  - { <<: *all, name: no skip-depth, overdraw: early-z+skip-covered }
  - { <<: *all, name: no compression, pageCompression: off }
  - { <<: *all, name: explicit gradients, pageGradients: explicit }
  - { <<: *all, name: full array, materialArray: full }
  - { <<: *all, name: no ID clipmap, controlMaps: atlas }
  - { <<: *all, name: full pool, pool: full }
  - { <<: *all, name: eager demand, pageDemand: eager }
  - { <<: *all, name: 'no streaming, fine mesh', distantPages: drawn, mesh: fine }
modes: [saturated]
size: 2400x1080
seconds: 3
trials: 3
maxTrials: 12
