/** Limits on a suite's figures. Counters are an open map, so only a run can tell whether a figure exists. */
import { z } from 'zod';
import { MODES, type Mode } from '../runtime/measure/protocol.ts';
import { AMOUNT, readAmount } from '../system/amounts.ts';
import type { NamedConfig, SuiteConfigs } from './configs.ts';
import { list, mapping, name, oneOf, refuse, text } from './input/fields.ts';
import { choices, quote } from './input/wording.ts';
import type { YamlFile } from './input/yaml-file.ts';

const amount = text('a number, with or without a unit', (given) => given, {
  type: ['number', 'string'],
  pattern: AMOUNT.source,
});

const limits = z
  .record(name, amount, {
    error: ({ input }) => refuse(input, 'a mapping of figures to limits, such as { frameMs: 16.7 }'),
  })
  .transform((written, context) => {
    const read = Object.entries(written).map(([figure, given]) => {
      const limit = readAmount(figure, given);
      if (typeof limit === 'string')
        context.addIssue({ code: 'custom', message: `${limit}.`, path: [figure] });
      return [figure, Number(limit)] as const;
    });
    return Object.fromEntries(read);
  });

const entry = mapping({
  scenario: list(name, 'scenarios').optional().describe('The scenarios that it applies to; all by default.'),
  config: list(z.string().normalize(), 'configs')
    .optional()
    .describe('The configs that it applies to; all by default. A name covers all its points of the matrix.'),
  mode: list(oneOf(MODES), 'modes').optional().describe('The modes that it applies to; all by default.'),
  device: list(name, 'devices')
    .optional()
    .describe(
      'The devices that it applies to; all by default. Each is part of a device’s name or SoC, its kind, or its ID.',
    ),
  min: limits.optional().describe('Figures and their lower limits, such as `{ psnrDb: 30 }`.'),
  max: limits
    .optional()
    .describe('Figures and their upper limits, such as `{ frameMs: 16.7, gpuBytes: 100MB }`.'),
});

export const budgetsField = list(entry, 'budgets');

/** A key that is left out matches every scenario, config, mode or device. */
export type SuiteBudget = z.infer<typeof entry>;

interface Known extends SuiteConfigs {
  scenarios: { name: string }[];
  modes: Mode[];
}

/** A budget that could never apply would always pass, so it is refused. */
export function readBudgets(file: YamlFile, budgets: SuiteBudget[], known: Known): SuiteBudget[] {
  const names = {
    scenario: known.scenarios.map((scenario) => scenario.name),
    config: [...new Set(known.configs.flatMap(namesOf))],
    mode: known.modes,
  };
  for (const [index, budget] of budgets.entries()) {
    if (Object.keys({ ...budget.min, ...budget.max }).length === 0)
      file.fail(['budgets', index], 'give it a "max" or a "min", such as max: { frameMs: 16.7 }.');
    for (const key of ['scenario', 'config', 'mode'] as const) {
      const allowed: string[] = names[key];
      const stray = budget[key]?.find((given) => !allowed.includes(given));
      if (stray === undefined) continue;
      file.fail(
        ['budgets', index, key],
        `${quote(stray)} is not a ${key} of this suite. ${choices(stray, allowed)}`,
      );
    }
  }
  return budgets;
}

export function budgetsFor(
  budgets: SuiteBudget[],
  scenario: string,
  config: NamedConfig,
  mode: Mode,
): { figure: string; bound: 'min' | 'max'; limit: number }[] {
  return budgets
    .filter((budget) => budget.scenario?.includes(scenario) ?? true)
    .filter((budget) => budget.config?.some((given) => namesOf(config).includes(given)) ?? true)
    .filter((budget) => budget.mode?.includes(mode) ?? true)
    .flatMap((budget) =>
      (['min', 'max'] as const).flatMap((bound) =>
        Object.entries(budget[bound] ?? {}).map(([figure, limit]) => ({ figure, bound, limit })),
      ),
    );
}

/** An entry's own name stands for all its points of the matrix. */
function namesOf({ name, entry }: NamedConfig): string[] {
  return entry ? [entry, name] : [name];
}
