import { SWITCHES } from '../../runtime/config.ts';
import type { Adapter, Counters, SwitchValues } from '../../runtime/measure/protocol.ts';
import { size as sizeField, wholeNumber, type Size } from '../../scenarios/input/fields.ts';
import { parseFlag } from '../../scenarios/input/flag.ts';
import { loadScenario, loadScenarioConfigs } from '../../scenarios/scenario.ts';
import { formatSwitches, refusalOf, withDefaults } from '../../scenarios/switches.ts';
import { worldFromFlag } from '../../scenarios/world.ts';
import { deviceConnector } from '../devices/connect.ts';
import { InputError } from '../../system/errors.ts';
import { UnsupportedError } from '../subjects/program.ts';
import { type ConfigFlags, declaredConfig } from './declared-config.ts';
import { prepareOutput, writeOutput } from './png-output.ts';
import { sceneOf } from '../subjects/terrain/scene.ts';
import { withSession } from './with-session.ts';

export interface ShotFlags extends ConfigFlags {
  output: string;
  world?: string;
  size: string;
  frame: string;
  device: string;
}

export interface Shot extends Size {
  file: string;
  scenario: string;
  world: { id: string; name: string };
  frame: number;
  config: SwitchValues;
  adapter: Adapter;
  counters: Counters;
}

export async function takeShot(reference: string, flags: ShotFlags): Promise<Shot> {
  const scenario = loadScenario(reference);
  const saved = loadScenarioConfigs(reference);
  const { declared, blends } = declaredConfig(flags, { ...saved, declared: saved.configs[0]?.declared });
  const refusal = refusalOf(declared, scenario.craters !== undefined);
  if (refusal) throw new InputError(`Scenario "${scenario.name}": ${refusal}.`);
  const size = parseFlag('--size', sizeField, flags.size);
  const frame = parseFlag('--frame', wholeNumber(0, scenario.frames - 1), flags.frame);
  const source = flags.world === undefined ? scenario.world : worldFromFlag(flags.world);
  const connect = deviceConnector(flags.device);
  await prepareOutput(flags.output);

  return withSession(connect, async ({ session, progress }) => {
    progress.step('Preparing the world');
    await session.addBlends(blends);
    const world = await session.addWorld(source);
    const scene = sceneOf(scenario, world, size);
    progress.step(`Drawing frame ${frame} of ${scenario.name}`);
    let config = withDefaults(declared);
    const { png, adapter, counters } = await session
      .runJob({ kind: 'shot', config, scene, frame })
      .catch((error: unknown) => {
        const other = SWITCHES.api.values.find((api) => api !== config.api);
        if (!(error instanceof UnsupportedError) || declared.api || !other) throw error;
        progress.note(`Using ${other}, since ${config.api} is not available: ${error.message}`);
        config = { ...config, api: other };
        return session.runJob({ kind: 'shot', config, scene, frame });
      });
    await writeOutput(flags.output, Buffer.from(png, 'base64'));
    const { id, name } = world;
    return {
      file: flags.output,
      scenario: scenario.name,
      world: { id, name },
      frame,
      ...size,
      config,
      adapter,
      counters,
    };
  });
}

export function formatShot({ file, widthPx, heightPx, config, adapter, counters }: Shot): string {
  const nameWidth = Math.max(...Object.keys(counters).map((name) => name.length));
  return [
    `Wrote ${file}: ${widthPx}x${heightPx}, ${formatSwitches(config)}`,
    `Drawn by ${adapter.name}${adapter.software ? ' (a software GPU)' : ''}`,
    ...Object.entries(counters).map(
      ([name, value]) =>
        `  ${name.padEnd(nameWidth)}  ${value.toLocaleString('en', { maximumFractionDigits: 2 })}`,
    ),
  ].join('\n');
}
