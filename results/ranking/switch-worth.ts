import type { SwitchValues } from '../record/format.ts';
import type { Row } from './rows.ts';

/** What each of a config's switches buys, from the configs beside it that lack the switch. */

export interface SwitchWorth {
  /** Such as `vt=on`. */
  setting: string;
  /** The nearest config without it, and all the switches in which that differs. */
  without: Row;
  differences: string[];
}

export function differingSwitches(a: SwitchValues, b: SwitchValues): string[] {
  return Object.keys({ ...a, ...b }).filter((key) => String(a[key]) !== String(b[key]));
}

/** A config that differs in more than this says little of any one switch. */
const MOST_DIFFERENCES = 6;

export function worthOfSwitches(winner: Row, rows: Row[]): SwitchWorth[] {
  return Object.entries(winner.declaredConfig).flatMap(([key, value]) => {
    const [nearest] = rows
      .map((without) => ({
        without,
        differences: differingSwitches(winner.declaredConfig, without.declaredConfig).filter(
          (name) => String(winner.config[name]) !== String(without.config[name]),
        ),
      }))
      .filter(({ differences }) => differences.includes(key) && differences.length <= MOST_DIFFERENCES)
      .sort((a, b) => a.differences.length - b.differences.length);
    return nearest ? [{ setting: `${key}=${[value].flat().join('+')}`, ...nearest }] : [];
  });
}
