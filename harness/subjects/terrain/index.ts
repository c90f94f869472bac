import type { Suite } from '../../../scenarios/suite.ts';
import { withDefaults } from '../../../scenarios/switches.ts';
import type { Subject } from '../subject.ts';
import { admit } from './admit.ts';
import { gpuMb, transferMb } from './estimates.ts';

/** The built-in runtime. */
export function terrainSubject(suite: Suite): Subject {
  return {
    needs: 'browser',
    isScripted: true,
    plan: { configOf: withDefaults, transferMb, gpuMb },
    open: async (build, { progress }) => (await import('./build.ts')).TerrainBuild.open(progress, build),
    admit: (selfTest) => admit(suite, selfTest),
    scoreReplay: async (...played) => (await import('./score.ts')).scoreReplay(...played),
  };
}
