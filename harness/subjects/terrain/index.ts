import type { Suite } from '../../../scenarios/suite.ts';
import { withDefaults } from '../../../scenarios/switches.ts';
import type { Subject } from '../subject.ts';
import { admit } from './admit.ts';
import { gpuMb, transferMb } from './estimates.ts';

/** The built-in runtime. */
export function terrainSubject(suite: Suite): Subject {
  const { blends } = suite;
  return {
    ...(blends && { project: { dir: blends[0].dir, outputsIn: () => [], isSource: true } }),
    needs: 'browser',
    isScripted: true,
    plan: { configOf: withDefaults, transferMb, gpuMb },
    async open(build, { progress }) {
      const { TerrainBuild } = await import('./build.ts');
      return blends ? TerrainBuild.withBlends(progress, blends, build) : TerrainBuild.open(progress, build);
    },
    admit: (selfTest, configs = suite.configs) => admit({ ...suite, configs }, selfTest),
    scoreReplay: async (...played) => (await import('./score.ts')).scoreReplay(...played),
  };
}
