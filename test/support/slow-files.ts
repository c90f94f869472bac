/** These take minutes. They start first, in this order, so that a run does not end waiting for one of them. */
export const LONGEST_FILES = [
  'test/harness/devices/android/run-faults.test.ts',
  'test/package/installed.test.ts',
  'test/harness/devices/link/engines.test.ts',
  'test/harness/devices/link/link.test.ts',
  'test/dashboard/viewer.test.ts',
  'test/harness/automation/lab/stand-ins.test.ts',
  'test/harness/automation/nightly/week.test.ts',
  'test/harness/automation/nightly/end-to-end.test.ts',
  'test/harness/subjects/page/own-page-slow.test.ts',
  'test/harness/subjects/page/same-work.test.ts',
];

/** `npm test` leaves these out whole. It keeps one or two files for each of the browser, the phone and the lab. */
export const SLOW_FILES = [
  ...LONGEST_FILES,
  'test/bake/{keys,world/paint}.test.ts',
  'test/dashboard/{changes,choosing,lab-page,links,one-judge,presses}.test.ts',
  'test/harness/automation/lab/{faults,nightly}.test.ts',
  'test/harness/automation/nightly/{commands,nightly}.test.ts',
  'test/harness/cli/{postgres-commands,commands/import,commands/world,commands/export,commands/tune,own-blend}.test.ts',
  'test/harness/devices/android/{app-nightly,doctor,faults,own-page,remote-appium,run,session}.test.ts',
  'test/harness/run/interrupt.test.ts',
  'test/harness/subjects/scale.test.ts',
  'test/harness/subjects/builds/working-tree.test.ts',
  'test/harness/subjects/page/{page-token,watches}.test.ts',
  'test/harness/subjects/page/meter/{errors,hold,picture,workers}.test.ts',
  'test/results/commands.test.ts',
  'test/runtime/{downloads,odd-worlds}.test.ts',
  'test/runtime/geometry/baked-drawing.test.ts',
  'test/runtime/pipeline/{caches,crossing,decals,ecology,half,legs,materials,pages,surface}.test.ts',
  'test/runtime/systems/every-system.test.ts',
];
