about: The schemes on typical ground and below a cliff, and each way to project materials onto that cliff.
scenarios: [typical, cliff]
configs:
  - splat
  - triangle-id
  - delta-force-bare
  - { name: triplanar, blend: triangle-id, variants: cliff-region, cliffs: triplanar }
  - { name: biplanar, blend: triangle-id, variants: cliff-region, cliffs: biplanar }
  - { name: stochastic, blend: triangle-id, variants: cliff-region, cliffs: stochastic }
  - { name: lazy, blend: triangle-id, variants: cliff-region, cliffs: lazy }
modes: [saturated]
size: 2400x1080
seconds: 1.5
trials: 3
maxTrials: 8
