import { WorldError } from '../../bake/errors.ts';
import { CacheError } from '../../bake/tiles/cache.ts';
import { ResultsError, StoreError } from '../../results/record/errors.ts';
import { SelectorError } from '../../results/lab/selector.ts';
import { BlendError } from '../../runtime/blend-error.ts';
import { ScenarioError } from '../../scenarios/errors.ts';
import { EnvironmentError, InputError } from '../../system/errors.ts';

export const REGRESSION = 1;
export const BAD_INPUT = 2;
export const ENVIRONMENT_FAILURE = 3;

const EXIT_CODES = [
  [InputError, BAD_INPUT],
  [ScenarioError, BAD_INPUT],
  [WorldError, BAD_INPUT],
  [BlendError, BAD_INPUT],
  [ResultsError, BAD_INPUT],
  [SelectorError, BAD_INPUT],
  [EnvironmentError, ENVIRONMENT_FAILURE],
  [CacheError, ENVIRONMENT_FAILURE],
  [StoreError, ENVIRONMENT_FAILURE],
] as const;

/** Undefined for an error that was not foreseen. */
export function exitCodeOf(error: unknown): number | undefined {
  return EXIT_CODES.find(([kind]) => error instanceof kind)?.[1];
}
