import { dirname } from 'node:path';
import type { z } from 'zod';
import type { BlendFolder } from '../runtime/blend/own.ts';
import { SCRIPT_HZ, type CameraScript, type CraterScript } from '../runtime/measure/protocol.ts';
import { MAX_WORLD_SIZE_M } from '../runtime/world/format.ts';
import { blendsField, blendsIn } from './blends.ts';
import { cameraSchema, DEFAULT_CAMERA } from './camera.ts';
import { configsShape, expandConfigs, shapeWith, type NamedConfig } from './configs.ts';
import { craterScripts, cratersSchema } from './craters.ts';
import { ScenarioError } from './errors.ts';
import { mapping, name, note, number, seconds } from './input/fields.ts';
import { YamlFile, type KeyPath } from './input/yaml-file.ts';
import { locate, nameOfFile } from './library.ts';
import { LIMITS } from './limits.ts';
import { ALPINE, declaredFolder, resolveWorld, worldField, type WorldSource } from './world.ts';

export interface Scenario {
  name: string;
  world: WorldSource;
  frames: number;
  camera: CameraScript;
  craters?: CraterScript[];
  /** The side of the smallest world that the camera's script suits as it is. */
  needsM?: number;
  /** For a page of the user's own, which takes this in place of the world and the camera. */
  query?: string;
  /** An app's launch arguments. */
  launch?: Record<string, string>;
  /** What the user's own files say of it. A built-in scenario is here by its name alone. */
  written?: { from?: string; query?: string } & z.infer<typeof scenarioSchema>;
}

export const SCENARIO_DEFAULTS = { world: ALPINE, frames: 10 * SCRIPT_HZ, camera: DEFAULT_CAMERA };

export const scenarioShape = {
  name: name.optional().describe('What results call the scenario. The default is the file’s name.'),
  about: note.optional().describe('A note for the reader.'),
  world: worldField
    .optional()
    .describe(
      'The default is `alpine`, which is seed 1. A folder is relative to this file; write `./7` for one called `7`.',
    ),
  seconds: seconds
    .optional()
    .describe(
      `Scripted time, 10 by default. Each second is ${SCRIPT_HZ} frames, however long a device takes to draw them.`,
    ),
  camera: cameraSchema.optional().describe('Where the camera starts and how it moves.'),
  craters: cratersSchema
    .optional()
    .describe(`Up to ${LIMITS.craters} craters to dig, with \`geometry=cdlod\`.`),
  needsM: number(0, MAX_WORLD_SIZE_M)
    .optional()
    .describe(
      'On a world whose shorter side is below this many metres, `camera.at`, the speed and any height above 1.7 m shrink in proportion.',
    ),
};

export const scenarioSchema = mapping(scenarioShape);

export const scenarioFileSchema = mapping({
  ...scenarioShape,
  blends: blendsField,
  configs: configsShape.configs.describe(
    'What to draw it with, as the viewer saves it. `run FILE` and a suite with no configs use them all, and `shot` the first.',
  ),
});

/** Lays what `file` says at `keys` over `base`. */
export function override(
  base: Scenario,
  written: z.infer<typeof scenarioSchema>,
  file: YamlFile,
  keys: KeyPath,
): Scenario {
  const failWorld = (message: string): never => file.fail([...keys, 'world'], message);
  const world =
    written.world === undefined ? base.world : resolveWorld(written.world, dirname(file.path), failWorld);
  return {
    name: written.name ?? base.name,
    world,
    frames:
      written.seconds === undefined ? base.frames : Math.max(1, Math.round(written.seconds * SCRIPT_HZ)),
    camera: { ...base.camera, ...written.camera },
    craters: written.craters ? craterScripts(written.craters) : base.craters,
    needsM: written.needsM ?? base.needsM,
    written: {
      from: base.written?.from,
      world: 'dir' in world ? declaredFolder(world) : (written.world ?? base.written?.world),
      seconds: written.seconds ?? base.written?.seconds,
      camera: { ...base.written?.camera, ...written.camera },
      craters: written.craters ?? base.written?.craters,
    },
  };
}

export function readScenarioFile(path: string): Scenario {
  const file = new YamlFile(path);
  return override({ ...SCENARIO_DEFAULTS, name: nameOfFile(path) }, parseScenarioFile(file), file, []);
}

function locateScenario(reference: string): string {
  return locate('scenario', reference, '.', (message) => {
    throw new ScenarioError(message);
  });
}

/** `reference` is a built-in scenario's name or a file's path. */
export function loadScenario(reference: string): Scenario {
  return readScenarioFile(locateScenario(reference));
}

/** The configs that a scenario file lists, if any. */
export function loadScenarioConfigs(reference: string): { configs: NamedConfig[]; blends: BlendFolder[] } {
  const file = new YamlFile(locateScenario(reference));
  const blends = blendsIn(file);
  const { configs } = parseScenarioFile(file);
  const names = blends.map((blend) => blend.name);
  return { blends, configs: configs ? expandConfigs(file, { configs }, {}, false, names).configs : [] };
}

export function parseScenarioFile(file: YamlFile): z.infer<typeof scenarioFileSchema> {
  const { configs } = shapeWith(blendsIn(file).map((blend) => blend.name));
  return file.parse(mapping({ ...scenarioFileSchema.shape, configs }));
}
