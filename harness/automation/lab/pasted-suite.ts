/** A suite from the dashboard, which must not name any file or address on the server or on an agent. */
import { writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { namesApp } from '../../../scenarios/app.ts';
import { namesBlends } from '../../../scenarios/blends.ts';
import { ScenarioError } from '../../../scenarios/errors.ts';
import { choices, quote } from '../../../scenarios/input/wording.ts';
import { YamlFile, type KeyPath } from '../../../scenarios/input/yaml-file.ts';
import { builtInNames } from '../../../scenarios/library.ts';
import { namesOwnPage } from '../../../scenarios/own-page.ts';
import { loadSuite, suiteSchema, type Suite } from '../../../scenarios/suite.ts';
import { generatedWorld } from '../../../scenarios/world.ts';
import { makeScratchDir, removeScratchDir } from '../../../system/scratch.ts';

export function builtInSuite(name: string): Suite {
  const names = builtInNames('suite');
  if (names.includes(name)) return loadSuite(name);
  throw new ScenarioError(`${quote(name)} is not a built-in suite. ${choices(name, names)}`);
}

export function pastedSuite(yaml: string): Suite {
  const dir = makeScratchDir('suite');
  try {
    const path = join(dir, 'pasted.yaml');
    writeFileSync(path, yaml);
    refuseFiles(new YamlFile(path));
    return loadSuite(path);
  } catch (error) {
    throw error instanceof ScenarioError ? new ScenarioError(error.message.replaceAll(dir + sep, '')) : error;
  } finally {
    removeScratchDir(dir);
  }
}

function refuseFiles(file: YamlFile): void {
  const refuse = (keys: KeyPath, allowed: string): never =>
    file.fail(keys, `a suite from the dashboard takes only ${allowed}.`);
  if (namesApp(file)) refuse(['app'], 'the built-in runtime');
  if (namesOwnPage(file)) refuse(['page'], 'the built-in runtime');
  if (namesBlends(file)) refuse(['blends'], 'the built-in blends, since a blend is code');
  const checkWorld = (keys: KeyPath, world?: string): void => {
    if (world !== undefined && !generatedWorld(world))
      refuse(keys, 'alpine or a seed. "terralab run --lab" can send a folder');
  };
  const { world, scenarios } = file.parse(suiteSchema);
  checkWorld(['world'], world);
  const names = builtInNames('scenario');
  for (const [index, entry] of scenarios.entries()) {
    checkWorld(['scenarios', index, 'world'], entry.world);
    if (entry.from !== undefined && !names.includes(entry.from))
      refuse(['scenarios', index, 'from'], `the built-in scenarios: ${names.join(', ')}`);
  }
}
