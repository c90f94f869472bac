name: craters
scenarios: [craters]
configs:
  - triangle-id
  - { name: pages with cliffs, preset: triangle-id-vt, cliffs: stochastic }
modes: [saturated]
size: 2400x1080
