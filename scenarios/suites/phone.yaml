about: Every scheme on both tiers and in both precisions, standing and moving, paced and saturated, each trial from a cool phone.
scenarios: [poi-static, poi-walk]
configs: [splat, square-id, triangle-id, splat-vt, square-id-vt, triangle-id-vt]
matrix:
  tier: [high, low]
  precision: [full, half]
baseline: splat
baselinePer: [tier]
modes: [paced, saturated]
size: 2400x1080
seconds: 10
trials: 3
maxTrials: 12
timeLimit: 6h
