name: crossing-memory
scenarios: [crossing]
configs:
  - delta-force
  - { name: delta-force webgl2, preset: delta-force, api: webgl2 }
modes: [paced]
size: 2400x1080
trials: 1
protocol: { soakFrom: 1m, memoryEvery: 1s }
