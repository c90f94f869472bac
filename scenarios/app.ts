/** The keys of a suite that measures a native Android app. */
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import type { SwitchValues } from '../runtime/measure/protocol.ts';
import type { NamedConfig, SuiteConfigs } from './configs.ts';
import { ScenarioError } from './errors.ts';
import { name, duration, list, mapping, note, seconds, text, yesOrNo } from './input/fields.ts';
import type { YamlFile } from './input/yaml-file.ts';
import { checkNames, framesOf } from './own-page.ts';
import { SCENARIO_DEFAULTS, type Scenario } from './scenario.ts';

export interface OwnApp {
  /** Every APK or package that a config names, as the suite wrote it. */
  apps: string[];
  /** The suite's folder, which paths start from. */
  dir: string;
  /** In a lab's job: each APK's path from the root of the repository. */
  places?: Record<string, string>;
  activity?: string;
  warmUpS: number;
  drawLimitS: number;
  marks?: { from: string; to?: string };
  results?: string;
  reinstall: boolean;
  clearData: boolean;
}

const LONGEST = 1000;
export const PACKAGE_NAME = /^[A-Za-z]\w*(\.[A-Za-z]\w*)+$/;
export const EXTRA = 'extras.';

export function isApk(app: string): boolean {
  return /\.apk$/i.test(app);
}

const line = (what: string, pattern = /./): z.ZodType<string> =>
  text(`${what}, on one line of up to ${LONGEST} characters`, (given) =>
    given.length <= LONGEST && pattern.test(given) && !/\p{Cc}/u.test(given) ? given : undefined,
  );

const app = text('an .apk file, or an installed package such as com.studio.game', (given) =>
  given.length <= LONGEST && (isApk(given) || (PACKAGE_NAME.test(given) && !/\.aab$/i.test(given)))
    ? given.replaceAll('\\', '/')
    : undefined,
);

const launchShape = {
  unity: line("Unity's command line").optional(),
  unreal: line("Unreal's command line").optional(),
  godot: line("Godot's command line").optional(),
  gameLoop: line("the number of one of Firebase's game loops", /^\d{1,4}$/).optional(),
  extras: z.record(name, line('text', /^/)).optional(),
};
type Launch = z.infer<z.ZodObject<typeof launchShape>>;

export const appShape = {
  app: app.describe('An APK, relative to the suite, or the name of an installed package.'),
  activity: line('an activity such as .MainActivity', /^[\w.$]+$/)
    .optional()
    .describe('The activity to start. The default is the one that the launcher starts.'),
  scenarios: list(
    mapping({ name, about: note.optional(), seconds: seconds.optional(), ...launchShape }),
    'scenarios',
  )
    .optional()
    .describe(
      'Mappings with a `name`, and optionally `seconds` and launch arguments: `unity`, `unreal`, `godot`, `gameLoop` and `extras`. The default is one, called `app`.',
    ),
  configs: list(mapping({ name, app: app.optional(), ...launchShape }), 'configs')
    .optional()
    .describe(
      'Mappings with a `name`, and optionally launch arguments and another `app`. A config’s command line follows the scenario’s, and its extras replace those of the same name.',
    ),
  warmUp: duration('0s', '10m')
    .prefault('5s')
    .describe('From the app’s first frame to the measured window, unless `marks` are given.'),
  marks: mapping({ from: line('text that the app logs'), to: line('text that the app logs').optional() })
    .optional()
    .describe(
      '`from` and `to`: text in the log lines that open and close the window. Without `to`, it lasts `seconds`.',
    ),
  drawLimit: duration('1s', '30m')
    .prefault('2m')
    .describe(
      'How long to wait for a frame, for `from`, for `to` beyond `seconds`, and for the result file.',
    ),
  results: line('a path on the phone that starts with /', /^\//)
    .optional()
    .describe(
      'The engine’s own result file on the phone, with `*` for any part of its name. It is read after each trial.',
    ),
  reinstall: yesOrNo
    .default(false)
    .describe('Uninstall the app, and so delete its data, if the APK cannot replace it.'),
  clearData: yesOrNo.default(false).describe('Delete the app’s data before each launch.'),
};

type Written = z.infer<z.ZodObject<typeof appShape>> & { seconds?: number; baseline?: string };

export function namesApp(file: YamlFile): boolean {
  return Object.hasOwn(Object(file.parse(z.unknown())), 'app');
}

function switchesOf({ unity, unreal, godot, gameLoop, extras = {} }: Launch): Record<string, string> {
  const given = [
    ...Object.entries({ unity, unreal, godot, gameLoop }),
    ...Object.entries(extras).map(([key, value]) => [EXTRA + key, value]),
  ];
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

export function readApp(
  file: YamlFile,
  written: Written,
  overrides: { set?: SwitchValues; world?: unknown; size?: unknown; mode?: string },
): SuiteConfigs & { scenarios: Scenario[]; app: OwnApp } {
  const flag = overrides.size ? '--size' : overrides.mode === 'saturated' && '--mode saturated';
  if (flag) throw new ScenarioError(`${flag} does not apply to an app, which sets its own size and pace.`);
  const baseline = checkNames(file, written, overrides, 'an app');
  const scenarios = (written.scenarios ?? [{ name: 'app' }]).map((entry): Scenario => {
    const [lengthS, launch] = [entry.seconds ?? written.seconds, switchesOf(entry)];
    return {
      ...SCENARIO_DEFAULTS,
      name: entry.name,
      frames: framesOf(lengthS),
      launch,
      written: { query: JSON.stringify([launch, written.marks ?? written.warmUp]), seconds: lengthS },
    };
  });
  const configs = (written.configs ?? [{ name: 'default' }]).map((entry): NamedConfig => ({
    name: entry.name,
    declared: { app: entry.app ?? written.app, ...switchesOf(entry) },
  }));
  const { activity, warmUp: warmUpS, drawLimit: drawLimitS, marks, results, reinstall, clearData } = written;
  const apps = [...new Set(configs.map(({ declared }) => String(declared.app)))];
  const app = {
    apps,
    dir: resolve(dirname(file.path)),
    activity,
    warmUpS,
    drawLimitS,
    marks,
    results,
    reinstall,
    clearData,
  };
  return { scenarios, configs, skipped: [], baseline, app };
}
