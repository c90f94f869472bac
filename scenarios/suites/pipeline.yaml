about: The Delta Force pipeline against its published baseline, without grass, trees or 3D decals.
scenarios: [poi-static, poi-walk]
configs:
  - codm
  - { name: codm low, preset: codm, tier: low }
  - splat-skip-zero
  - delta-force-bare
  - { name: delta-force-bare webgl2, preset: delta-force-bare, api: webgl2 }
  - { name: delta-force-bare small pool, preset: delta-force-bare, pool: small }
  - { name: floor coarse, preset: floor, mesh: coarse }
baseline: codm
modes: [saturated]
size: 2400x1080
seconds: 3
trials: 3
maxTrials: 12
