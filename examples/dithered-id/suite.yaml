about: A stochastic blend beside ours, drawn directly and under the virtual texture.
blends: [.]
scenarios: [poi-static]
configs: [splat, triangle-id, dithered-id]
matrix: { vt: [off, on] }
size: 2400x1080
seconds: 3
