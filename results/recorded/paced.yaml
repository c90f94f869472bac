name: paced
scenarios: [poi-walk]
configs: [splat, triangle-id, delta-force-bare]
modes: [paced]
size: 2400x1080
seconds: 3
trials: 2
