/** The keys of suite and scenario files, the switches, and the built-in files. */
import { planSuite } from '../../harness/run/plan.ts';
import { SWITCHES } from '../../runtime/config.ts';
import { SCRIPT_HZ } from '../../runtime/measure/protocol.ts';
import type { Switch } from '../../runtime/switch.ts';
import { appShape } from '../../scenarios/app.ts';
import { toJsonSchema, type Form } from '../../scenarios/input/editor.ts';
import { mapping } from '../../scenarios/input/fields.ts';
import { YamlFile } from '../../scenarios/input/yaml-file.ts';
import { jsonSchemas } from '../../scenarios/json-schemas.ts';
import { builtInNames, locate } from '../../scenarios/library.ts';
import { ownPageShape } from '../../scenarios/own-page.ts';
import { PRESETS } from '../../scenarios/presets.ts';
import { loadScenario, scenarioSchema } from '../../scenarios/scenario.ts';
import { loadSuite, suiteSchema } from '../../scenarios/suite.ts';
import { formatSwitches } from '../../scenarios/switches.ts';
import { code, definitions, table } from './markdown.ts';

/** The keys of a mapping, or of the mappings in a list. */
function keysOf(form: Form): Record<string, Form> {
  const inner = (form.anyOf?.[0] ?? form.items) as Form | undefined;
  return inner ? keysOf(inner) : (form.properties as Record<string, Form>);
}

/** `path` is such as `suite` or `suite.protocol`. */
export function keys(path: string): string {
  const files = {
    ...jsonSchemas(),
    page: toJsonSchema(mapping(ownPageShape), 'page'),
    app: toJsonSchema(mapping(appShape), 'app'),
  };
  const form = path.split('.').reduce<Form>((outer, key) => keysOf(outer)[key], { properties: files });
  return definitions(
    Object.entries(keysOf(form)).map(([term, { description, default: value, enum: words, $comment }]) => {
      if (!description || description === $comment) throw new Error(`${path}.${term} needs a description.`);
      const takes = words && !$comment ? ` Takes ${words.map(String).map(code).join(', ')}.` : '';
      const notes = value === undefined ? [] : [`default ${code(String(value))}`];
      return { term, notes, meaning: description + takes };
    }),
  );
}

export function switches(): string {
  return definitions(
    Object.entries<Switch>(SWITCHES).map(([term, spec]) => {
      const values = spec.values.map((value) =>
        spec.kind === 'choice' && value === spec.default ? `**${code(value)}**` : code(value),
      );
      const notes = [`${spec.kind === 'list' ? 'any of ' : ''}${values.join(', ')}`];
      return { term, notes, meaning: `${spec.about}.` };
    }),
  );
}

export function presets(): string {
  return definitions(
    Object.entries(PRESETS).map(([term, preset]) => ({
      term,
      meaning: formatSwitches(preset).split(',').map(code).join(', '),
    })),
  );
}

function builtInFile(kind: 'suite' | 'scenario', name: string): YamlFile {
  return new YamlFile(
    locate(kind, name, '.', (message) => {
      throw new Error(message);
    }),
  );
}

export function builtInScenarios(): string {
  return table(
    [
      'Name',
      'Purpose',
      'Seconds',
      '`at`',
      '`heightM`',
      '`pitchDeg`',
      '`speedMps`',
      '`turnDegPerS`',
      '`needsM`',
    ],
    builtInNames('scenario').map((name) => {
      const { frames, camera, needsM = '' } = loadScenario(name);
      const { about = '' } = builtInFile('scenario', name).parse(scenarioSchema);
      const { at, heightM, pitchDeg, speedMps, turnDegPerS } = camera;
      return [
        code(name),
        about,
        frames / SCRIPT_HZ,
        String(at),
        heightM,
        pitchDeg,
        speedMps,
        turnDegPerS,
        needsM,
      ];
    }),
  );
}

export function builtInSuites(): string {
  return table(
    ['Name', 'Purpose', 'Cells', 'Trials', 'Hours on a phone'],
    builtInNames('suite').map((name) => {
      const suite = loadSuite(name);
      const { about = '' } = builtInFile('suite', name).parse(suiteSchema);
      const { cells, hours } = planSuite(suite, { kind: 'android', builds: 1 });
      const trials = [...new Set([suite.trials, suite.maxTrials])].join(' to ');
      const link = `[${code(name)}](../../scenarios/suites/${name}.yaml)`;
      return [link, about, cells.length, trials, hours.toFixed(1)];
    }),
  );
}
