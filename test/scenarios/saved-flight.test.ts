import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flightScenario } from '../../runtime/live/flight.ts';
import type { Keyframe } from '../../runtime/measure/protocol.ts';
import { loadScenarioConfigs } from '../../scenarios/scenario.ts';
import { loadSuite } from '../../scenarios/suite.ts';
import { scratchDir } from '../support/scratch.ts';

const ROUTE: Keyframe[] = [
  [0, 10, 20, 30, 0, -8],
  [2, 15, 20, 30, 0, -8],
];
const SIDES = [{ blend: 'splat', variants: ['layer-count'], vt: 'on' }, {}];

function load(name: string, suite = '', configs = SIDES) {
  const dir = scratchDir({ 'flight.yaml': flightScenario(ROUTE, '1', configs), 'suite.yaml': suite });
  return { dir, suite: loadSuite(join(dir, name)) };
}
const declared = ({ configs }) => configs.map((config) => config.declared);

test('a saved flight runs as it is, with the switches of each side', () => {
  const { dir, suite } = load('flight.yaml');
  expect(suite.scenarios).toMatchObject([{ name: 'flight', frames: 120, camera: { route: ROUTE } }]);
  expect(declared(suite)).toEqual(SIDES);
  expect(loadScenarioConfigs(join(dir, 'flight.yaml')).configs[0].declared).toEqual(SIDES[0]);
  expect(declared(load('flight.yaml', '', [{}, {}]).suite)).toEqual([{}]);
});

test('a suite that names it takes those switches unless it has configs of its own', () => {
  expect(declared(load('suite.yaml', 'scenarios: [flight.yaml]').suite)).toEqual(SIDES);
  const own = load('suite.yaml', 'scenarios: [flight.yaml]\nconfigs: [{ blend: floor }]');
  expect(declared(own.suite)).toEqual([{ blend: 'floor' }]);
});
