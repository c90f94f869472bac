import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { builtInNames } from '../../scenarios/library.ts';
import { loadScenario } from '../../scenarios/scenario.ts';
import { loadSuite, type SuiteOverrides } from '../../scenarios/suite.ts';
import { scratchDir } from '../support/scratch.ts';

const suiteOf = (text: string, overrides?: SuiteOverrides, files = {}) =>
  loadSuite(join(scratchDir({ 'my suite.yaml': text, ...files }), 'my suite.yaml'), overrides);
const namesOf = (items: { name: string }[]) => items.map(({ name }) => name);

describe('built-ins', () => {
  it('has eight scenarios of ten seconds on the alpine world, and two long ones', () => {
    const scenarios = builtInNames('scenario')
      .filter((name) => name !== 'long-walk' && name !== 'crossing')
      .map(loadScenario);
    expect(loadScenario('long-walk').frames).toBe(11 * 60 * 60);
    expect(namesOf(scenarios)).toEqual([
      'cliff',
      'craters',
      'flyover',
      'poi-static',
      'poi-walk',
      'spin',
      'typical',
      'vista',
    ]);
    for (const scenario of scenarios) expect(scenario).toMatchObject({ frames: 600, world: { seed: 1 } });
    expect(loadScenario('poi-walk').camera).toEqual({
      at: 'poi',
      heightM: 1.7,
      headingDeg: 0,
      pitchDeg: -8,
      fovDeg: 50,
      speedMps: 6,
      turnDegPerS: 14,
    });
  });

  it.each([
    ['quick', 4],
    ['blend', 24],
    ['matrix', 56],
  ])('%s has %i cells, against splat with layer-count', (name, cells) => {
    const { scenarios, configs, modes, baseline, skipped } = loadSuite(name);
    expect(scenarios.length * configs.length * modes.length).toBe(cells);
    expect(skipped).toEqual([]);
    const declared = configs.find((config) => config.name === baseline)?.declared;
    expect(declared).toMatchObject({ blend: 'splat', variants: ['layer-count'] });
  });
});

describe('scenarios in a suite', () => {
  it('takes names, files and inline entries, with paths relative to the file that wrote them', () => {
    const { name, scenarios } = suiteOf(
      `configs: splat
scenarios:
  - vista
  - routes\\山 path.yaml
  - { from: poi-walk, name: Käfer, camera: { speedMps: 12 } }
  - { name: 1.10, world: 7, seconds: 11m, camera: { at: [10, 20.5] } }`,
      {},
      { 'routes/山 path.yaml': 'world: my world\nseconds: 30s', 'routes/my world/world.json': '{}' },
    );
    expect(name).toBe('my suite');
    expect(namesOf(scenarios)).toEqual(['vista', '山 path', 'Käfer', '1.10']);
    expect(scenarios[1]).toMatchObject({
      frames: 1800,
      world: { dir: expect.stringMatching(/routes.my world$/) },
    });
    expect(scenarios[2].camera).toMatchObject({ speedMps: 12, turnDegPerS: 14 });
    expect(scenarios[3]).toMatchObject({
      frames: 39_600,
      world: { seed: 7 },
      camera: { at: [10, 20.5], fovDeg: 50 },
    });
  });

  it('lets an entry win over the suite, the suite over the scenario, and a flag over all', () => {
    const text =
      'configs: splat\nworld: 5\nseconds: 2\nscenarios: [vista, { from: spin, seconds: 1, world: 6 }]';
    expect(suiteOf(text).scenarios).toMatchObject([
      { frames: 120, world: { seed: 5 } },
      { frames: 60, world: { seed: 6 } },
    ]);
    const flagged = suiteOf(text, { world: { seed: 9 }, trials: 2, mode: 'paced' });
    expect(flagged).toMatchObject({
      trials: 2,
      modes: ['paced'],
      scenarios: [{ world: { seed: 9 } }, { world: { seed: 9 } }],
    });
  });
});

describe('configs', () => {
  it('keeps only what was declared, and names an entry after what it says', () => {
    const { configs } = suiteOf(
      'scenarios: vista\nconfigs: [floor, { preset: splat, variants: none }, { name: mine, vt: on }]',
    );
    expect(configs.map(({ name, declared }) => ({ name, declared }))).toEqual([
      { name: 'floor', declared: { blend: 'floor' } },
      { name: 'splat variants=none', declared: { blend: 'splat', variants: [] } },
      { name: 'mine', declared: { vt: 'on' } },
    ]);
  });

  it('skips the refused points of a matrix and says why', () => {
    const { configs, skipped, baseline } = suiteOf(
      'scenarios: vista\nmatrix: { blend: [floor, splat], variants: [layer-count, none] }',
    );
    expect(namesOf(configs)).toEqual([
      'blend=floor,variants=none',
      'blend=splat,variants=layer-count',
      'blend=splat,variants=none',
    ]);
    expect(skipped).toEqual([
      { configName: 'blend=floor,variants=layer-count', reason: expect.stringContaining('one material') },
    ]);
    expect(baseline).toBe('blend=floor,variants=none');
  });

  it('folds a matrix axis that --set names, and moves the baseline with it', () => {
    const { configs, baseline } = loadSuite('matrix', { set: { api: 'webgl2' } });
    expect(configs).toHaveLength(14);
    expect(configs.every(({ declared }) => declared.api === 'webgl2')).toBe(true);
    expect(baseline).toBe('splat api=webgl2,tier=high');
  });

  it('renames a config only where --set contradicts it', () => {
    const { configs } = loadSuite('quick', { set: { vt: 'off', tier: 'low' } });
    expect(namesOf(configs)).toEqual(['splat', 'square-id', 'triangle-id', 'triangle-id-vt vt=off']);
    expect(configs[0].declared.tier).toBe('low');
  });
});

describe('a wrong suite', () => {
  const START = 'scenarios: [vista]\nconfigs: [splat]\n';
  const many = (count: number) =>
    Array.from({ length: count }, (_, index) => `{ name: n${index} }`).join(', ');

  it.each([
    [`${START}trails: 3`, ':3: trails: unknown key. Did you mean "trials"? Allowed: name, about, scenarios,'],
    ['senarios: [vista]\nconfigs: [splat]', ':1: senarios: unknown key. Did you mean "scenarios"?'],
    ['configs: [splat]', ':1: scenarios: missing.'],
    ['scenarios: [vista]', ':1: configs: missing.'],
    ['scenarios: []\nconfigs: [splat]', ':1: scenarios: the list is empty.'],
    [
      'configs: [splat]\nscenarios:\n  - vista\n  - poi-wlak',
      ':4: scenarios[1]: "poi-wlak" is neither a built-in scenario nor a file. Did you mean "poi-walk"?',
    ],
    ['configs: [splat]\nscenarios:\n  - gone.yaml', 'gone.yaml does not exist.'],
    [
      'configs: [splat]\nscenarios:\n  - vista\n  - vista',
      ':4: scenarios[1]: two scenarios are called "vista".',
    ],
    ['configs: [splat]\nscenarios:\n  - seconds: 1', ':3: scenarios[0]: give it a "name"'],
    [
      'configs: [splat]\nscenarios:\n  - from: vista\n    camera:\n      fovDeg: 500',
      ':5: scenarios[0].camera.fovDeg: "500" is not a number from 10 to 120.',
    ],
    [
      'configs: [splat]\nscenarios:\n  - from: vista\n    camera: { at: center }',
      'camera.at: "center" is not a place. Did you mean "centre"?',
    ],
    [
      'configs: [splat]\nscenarios:\n  - from: vista\n    camera: { at: [1, -2] }',
      ':4: scenarios[0].camera.at',
    ],
    [
      'scenarios: [vista]\nconfigs:\n  - splat\n  - blend: triangle',
      ':4: configs[1].blend: "triangle" is not allowed. Did you mean "triangle-id"? Allowed: ',
    ],
    [
      'scenarios: [vista]\nconfigs:\n  - vt: true',
      ':3: configs[0].vt: "true" is not allowed. Allowed: off, on',
    ],
    [
      'scenarios: [vista]\nconfigs:\n  - splt',
      ':3: configs[0]: "splt" is not allowed. Did you mean "splat"?',
    ],
    ['scenarios: [vista]\nconfigs:\n  - splat\n  - splat', ':4: configs[1]: two configs are called "splat".'],
    [
      'scenarios: [vista]\nconfigs:\n  - { preset: floor, variants: layer-count }',
      ':3: configs[0]: blend=floor always draws one material',
    ],
    [`${START}matrix:\n  api: [webgpu, webgpu]`, ':4: matrix.api[1]: api=webgpu is listed twice.'],
    [
      `${START}baseline: splatt`,
      ':3: baseline: "splatt" is not a config that this suite runs. Did you mean "splat"? Allowed: splat.',
    ],
    [`${START}modes: [fast]`, ':3: modes[0]: "fast" is not allowed. Allowed: paced, saturated.'],
    [
      `${START}size: 8192x1080`,
      ':3: size: "8192x1080" is not a size such as 2400x1080, with sides from 16 to 4096.',
    ],
    [`${START}trials: 2.5`, ':3: trials: "2.5" is not a whole number from 1 to 100.'],
    [`${START}trials:`, ':3: trials: an empty value is not a whole number'],
    [`${START}seconds: 2h`, ':3: seconds: "2h" is not a length above 0 and up to 30m'],
    [`${START}seconds: 1,5`, ':3: seconds: "1,5" is not a length'],
    [`${START}world: nowhere`, ':3: world: "nowhere" is not alpine, a seed'],
    [`${START}name: "a\\e[2Jb"`, ':3: name: "a\\u001b[2Jb" is not a name'],
    [`scenarios: [${many(40)}]\nconfigs: [${many(40)}]`, '40 × 40 × 1 = 1600 cells. The limit is 1000.'],
  ])('%# says where and what is allowed', (text, message) => {
    expect(() => suiteOf(text)).toThrow(message);
    expect(() => suiteOf(text)).toThrow(/my suite\.yaml:\d+: /);
  });

  it("blames a scenario's own file for what is wrong in it", () => {
    const load = () => suiteOf('configs: splat\nscenarios: a.yaml', {}, { 'a.yaml': 'camera:\n  height: 3' });
    expect(load).toThrow('a.yaml:2: camera.height: unknown key. Did you mean "heightM"?');
  });
});
