import { randomUUID } from 'node:crypto';
import { cellKeyOf } from '../../results/record/cell-key.ts';
import { deviceLabel, isCalled } from '../../results/record/device-name.ts';
import { groupBy } from '../../system/collections.ts';
import type { Cell } from '../../results/record/format.ts';
import type { MeasuredTrial } from '../../results/measures/metrics.ts';
import { declarationOf } from '../../results/series/identity.ts';
import type { Scene } from '../../runtime/measure/protocol.ts';
import { budgetsFor } from '../../scenarios/budgets.ts';
import type { Scenario } from '../../scenarios/scenario.ts';
import type { Suite } from '../../scenarios/suite.ts';
import type { Program } from '../subjects/program.ts';
import type { AdmittedConfig, Staged, SubjectBuild } from '../subjects/subject.ts';
import type { Journal } from './journal.ts';
import type { SuiteCell } from './request.ts';

/** A scenario with its world loaded in one build. */
export interface Stage extends Staged {
  written: Scenario['written'];
  build: SubjectBuild;
}

/** A cell as it is stored, with what it takes to run it. */
export interface LiveCell {
  cell: Cell;
  program: Program;
  scene: Scene;
  adapter: AdmittedConfig['adapter'];
  /** The name of the config that the suite compares it with. */
  baselineName: string;
  /** Including excluded trials. */
  trials: MeasuredTrial[];
  /** The rounds that it has been through, and those that are planned for it. */
  done: Set<number>;
  due: Set<number>;
}

/** By scenario, then by build. */
export async function prepareStages({ scenarios, size }: Suite, builds: SubjectBuild[]): Promise<Stage[][]> {
  const stages: Stage[][] = [];
  for (const each of scenarios)
    stages.push(
      await Promise.all(
        builds.map(async (build) => ({ build, written: each.written, ...(await build.stage(each, size)) })),
      ),
    );
  return stages;
}

export function layOutCells(
  journal: Journal,
  suite: Suite,
  stages: Stage[][],
  configs: AdmittedConfig[],
  select: (key: SuiteCell) => boolean,
): LiveCell[] {
  const places = stages.flatMap((sides) =>
    suite.modes.flatMap((mode) =>
      configs.flatMap((config) => sides.map((stage) => ({ ...stage, mode, config, sides }))),
    ),
  );
  const protocol = Object.fromEntries(
    Object.entries(suite.protocol).filter(([key]) => suite.writtenProtocol?.includes(key)),
  );
  const { device } = journal.run;
  const ownBudgets = suite.budgets.filter(
    (budget) => budget.device?.some((word) => isCalled(device, word)) ?? true,
  );
  if (suite.budgets.some((budget) => budget.device) && !ownBudgets.some((budget) => budget.device))
    journal.warn(`Some budgets name devices, and none of them names ${deviceLabel(device)}.`);
  return places.flatMap(({ build, scenario, written, scene, mode, config, sides }, index): LiveCell[] => {
    const { name: configName, declared: declaredConfig, adapter, baseline } = config;
    if (!select({ scenario: scenario.name, mode, configName, declaredConfig })) return [];
    const unknown = build.unknownSetting?.(declaredConfig);
    if (unknown) {
      journal.skip(configName, `${build.label} has no ${unknown}`);
      return [];
    }
    // The device may have chosen the API.
    const switches = {
      ...(config.written ?? declaredConfig),
      ...(declaredConfig.api && { api: declaredConfig.api }),
    };
    const measured = build === sides.at(-1)?.build;
    const budgets = measured ? budgetsFor(ownBudgets, scenario.name, config, mode) : [];
    const cell: Cell = {
      id: randomUUID(),
      runId: journal.run.id,
      index,
      scenario,
      mode,
      configName,
      declaration: written && declarationOf(written, switches, protocol),
      declaredConfig,
      config: build.withDefaults(declaredConfig),
      replay: null,
      failure: null,
      ...(sides.length > 1 && { build: build.label }),
      ...(budgets.length > 0 && { budgets }),
    };
    const due = new Set(Array(suite.trials).keys());
    const baselineName = baseline ?? suite.baseline;
    return [
      {
        cell,
        program: build.programFor(declaredConfig, scenario),
        scene,
        adapter,
        baselineName,
        trials: [],
        done: new Set(),
        due,
      },
    ];
  });
}

export function keyOf(cell: Cell): SuiteCell {
  return { ...cellKeyOf(cell), declaredConfig: cell.declaredConfig };
}

export function labelOf({ configName, build, scenario }: Cell): string {
  return `${configName}${build === undefined ? '' : ` (${build})`}, ${scenario.name}`;
}

/** Splits cells by scenario and some more properties, keeping their order. */
export function groupCells(cells: LiveCell[], ...properties: (keyof Cell)[]): LiveCell[][] {
  const groupOf = ({ cell }: LiveCell): string =>
    JSON.stringify([cell.scenario.name, ...properties.map((property) => cell[property])]);
  return [...groupBy(cells, groupOf).values()];
}

/** If a baseline did not run, the first cell that was to be compared with it becomes the baseline. */
export function assignBaselines(journal: Journal, cells: LiveCell[]): void {
  for (const group of groupCells(cells, 'mode')) {
    const wish = (live: LiveCell): string =>
      live.cell.build === undefined ? live.baselineName : live.cell.configName;
    for (const [name, family] of groupBy(group, wish)) {
      const { cell: baseline } = group.find(({ cell }) => cell.configName === name) ?? family[0];
      for (const { cell } of family) cell.baselineId = baseline.id;
      if (baseline.configName === name) continue;
      if (family.length > 1)
        journal.warn(`The baseline "${name}" did not run, so "${baseline.configName}" takes its place.`);
      if (journal.run.baseline === name) journal.run.baseline = baseline.configName;
    }
  }
}
