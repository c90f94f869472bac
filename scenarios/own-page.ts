/** The keys of a suite that measures the user's own page in place of the built-in runtime. */
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { MODES, SCRIPT_HZ, type SwitchValues } from '../runtime/measure/protocol.ts';
import { maskAddress } from '../system/addresses.ts';
import { keepAddress } from '../system/known-addresses.ts';
import type { NamedConfig, SuiteConfigs } from './configs.ts';
import { ScenarioError } from './errors.ts';
import { duration, list, mapping, name, note, oneOf, seconds, text } from './input/fields.ts';
import { choices, quote } from './input/wording.ts';
import type { YamlFile } from './input/yaml-file.ts';
import { SCENARIO_DEFAULTS, type Scenario } from './scenario.ts';

export interface OwnPage {
  /** Every page that a config names, as the suite wrote it, but with a URL's query values masked. */
  pages: string[];
  /** The suite's folder, which paths start from. */
  dir: string;
  /** The suite's file, where a resumed run finds the masked values. */
  file?: string;
  warmUpS: number;
  drawLimitS: number;
}

const LONGEST = 1000;

export function isWebAddress(page: string): boolean {
  return /^https?:\/\//i.test(page);
}

function readPage(given: string): string | undefined {
  if (given === '' || given.length > LONGEST) return undefined;
  if (isWebAddress(given))
    return URL.canParse(given) && maskAddress(given).length <= LONGEST ? given : undefined;
  return /^(\w{2,}:\/\/|localhost:\d)/.test(given) ? undefined : given.replaceAll('\\', '/');
}

function masked(page: string): string {
  return isWebAddress(page) ? keepAddress(page) : page;
}

const page = text('a folder, an HTML file, or a URL that starts with http:// or https://', readPage).refine(
  (given) => !/^https?:\/\/[^/?#]*@/i.test(given),
  'a URL is stored with the results, so it must not hold a name or a password.',
);

const query = text(
  `a query string such as "shadows=1&lod=2", with no # and up to ${LONGEST} characters`,
  (given) => (given.length <= LONGEST && !given.includes('#') ? given.replace(/^\?/, '') : undefined),
);

export const ownPageShape = {
  page: page.describe(
    'The page to measure. A folder needs an `index.html`, and a path is relative to the suite.',
  ),
  scenarios: list(
    mapping({ name, about: note.optional(), query: query.optional(), seconds: seconds.optional() }),
    'scenarios',
  )
    .optional()
    .describe(
      'Mappings with a `name`, and optionally a `query` and `seconds`. The default is one, called `page`.',
    ),
  configs: list(mapping({ name, page: page.optional(), query: query.optional() }), 'configs')
    .optional()
    .describe(
      'Mappings with a `name`, and optionally a `query` and another `page`. The default is one, called `default`. A key in a config’s query replaces the scenario’s, which replaces the URL’s.',
    ),
  modes: list(oneOf(MODES), 'modes')
    .default(['paced'])
    .describe('`saturated` needs a page that registers `drawFrame`.'),
  warmUp: duration('0s', '2m')
    .prefault('2s')
    .describe('How long the page draws before it is measured. Make it outlast any loading.'),
  drawLimit: duration('1s', '10m')
    .prefault('60s')
    .describe('How long the page may take to be ready and draw, or go without drawing.'),
};

type Written = z.infer<z.ZodObject<typeof ownPageShape>> & { seconds?: number; baseline?: string };

export function namesOwnPage(file: YamlFile): boolean {
  return Object.hasOwn(Object(file.parse(z.unknown())), 'page');
}

export function framesOf(lengthS: number | undefined): number {
  return lengthS === undefined ? SCENARIO_DEFAULTS.frames : Math.max(1, Math.round(lengthS * SCRIPT_HZ));
}

/** What a page's suite and an app's have in common. Gives the baseline. */
export function checkNames(
  file: YamlFile,
  written: { scenarios?: { name: string }[]; configs?: { name: string }[]; baseline?: string },
  { set = {}, world }: { set?: SwitchValues; world?: unknown },
  subject: string,
): string {
  const flag = world ? '--world' : Object.keys(set).length > 0 && '--set';
  if (flag)
    throw new ScenarioError(`${flag} is for the built-in runtime, and ${file.path} names ${subject}.`);
  for (const key of ['scenarios', 'configs'] as const) {
    const names = (written[key] ?? []).map((entry) => entry.name);
    const repeat = names.findIndex((each, index) => names.indexOf(each) < index);
    if (repeat >= 0)
      file.fail([key, repeat], `two ${key} are called ${quote(names[repeat])}. Give one its own name.`);
  }
  const names = written.configs?.map((config) => config.name) ?? ['default'];
  const baseline = written.baseline?.normalize() ?? names[0];
  if (names.includes(baseline)) return baseline;
  return file.fail(
    ['baseline'],
    `${quote(baseline)} is not a config that this suite runs. ${choices(baseline, names)}`,
  );
}

export function readOwnPage(
  file: YamlFile,
  written: Written,
  overrides: { set?: SwitchValues; world?: unknown },
): SuiteConfigs & { scenarios: Scenario[]; ownPage: OwnPage } {
  const baseline = checkNames(file, written, overrides, 'a page of its own');
  const scenarios = (written.scenarios ?? [{ name: 'page' }]).map((entry): Scenario => {
    const lengthS = entry.seconds ?? written.seconds;
    const frames = framesOf(lengthS);
    const query = entry.query ?? '';
    return { ...SCENARIO_DEFAULTS, name: entry.name, frames, query, written: { query, seconds: lengthS } };
  });
  const configs = (written.configs ?? [{ name: 'default' }]).map((entry): NamedConfig => ({
    name: entry.name,
    declared: { page: masked(entry.page ?? written.page), ...(entry.query && { query: entry.query }) },
  }));
  const ownPage = {
    pages: [...new Set(configs.map(({ declared }) => String(declared.page)))],
    dir: resolve(dirname(file.path)),
    file: resolve(file.path),
    warmUpS: written.warmUp,
    drawLimitS: written.drawLimit,
  };
  return { scenarios, configs, skipped: [], baseline, ownPage };
}
