import type { Suite } from '../../scenarios/suite.ts';
import { appSubject } from './app/index.ts';
import type { BuildOptions } from './builds/build.ts';
import { pageSubject } from './page/index.ts';
import type { Subject } from './subject.ts';
import { terrainSubject } from './terrain/index.ts';

/** A suite that names no other subject measures the terrain. */
export function subjectOf(suite: Suite): Subject {
  return appSubject(suite) ?? pageSubject(suite) ?? terrainSubject(suite);
}

/** How the commits that these suites measure are built. */
export function buildKindOf(suites: Suite[]): Pick<BuildOptions, 'isUsers' | 'isSource'> {
  const projects = suites.map((suite) => subjectOf(suite).project);
  return { isUsers: projects.every(Boolean), isSource: projects.every((project) => project?.isSource) };
}
