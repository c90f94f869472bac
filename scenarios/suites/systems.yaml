about: Every preset, standing and walking, at a phone's resolution.
scenarios: [poi-static, poi-walk]
configs:
  - splat
  - splat-skip-zero
  - splat-vt
  - codm
  - unity-splat
  - square-id
  - square-id-vt
  - ghost-recon
  - triangle-id
  - triangle-id-vt
  - delta-force-bare
  - delta-force
  - sanmou
  - vertex-id
  - unreal-landscape
  - rdr2
  - nanite
  - floor
baseline: splat
modes: [saturated]
size: 2400x1080
seconds: 3
trials: 3
maxTrials: 8
