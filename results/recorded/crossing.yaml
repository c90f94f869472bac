name: crossing
scenarios: [crossing]
configs: [delta-force]
modes: [saturated]
size: 2400x1080
