about: Standing on typical ground of alpine. Splat makes 13 fetches a pixel here, 18 at poi, and a median of 12 at 15 places spread over the world.
world: alpine
seconds: 10
camera:
  at: [3100, 1575]
  headingDeg: 137
  heightM: 1.7
  pitchDeg: -8
