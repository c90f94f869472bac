about: The whole Delta Force pipeline from corner to corner on both APIs, for hitches and growing memory.
scenarios: [crossing]
configs:
  - delta-force
  - { name: delta-force webgl2, preset: delta-force, api: webgl2 }
modes: [saturated]
size: 2400x1080
trials: 2
