about: Standing below a cliff of alpine that fills the view, where the ways to project materials differ most.
world: alpine
seconds: 10
camera:
  at: [3200, 6621]
  headingDeg: 330
  heightM: 1.7
  pitchDeg: 20
