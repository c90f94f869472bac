name: apis
scenarios: [poi-static]
configs: [splat, square-id, triangle-id, triangle-id-vt, floor]
matrix:
  api: [webgpu, webgl2]
  tier: [high, low]
modes: [saturated]
size: 2400x1080
seconds: 1
trials: 1
