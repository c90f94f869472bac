import { formatSwitches } from '../../scenarios/switches.ts';
import { kindOf } from '../devices/connect.ts';
import { ASSUMED } from '../run/estimates.ts';
import type { Plan } from '../run/plan.ts';

export function formatPlan(plan: Plan): string {
  const section = (title: string, rows: string[]): string[] =>
    rows.length === 0 ? [] : ['', title, ...new Set(rows.map((row) => `  ${row}`))];
  return [
    `Suite ${plan.suite}${plan.widthPx > 0 ? ` at ${plan.widthPx}x${plan.heightPx}` : ''}, against ${plan.baseline}`,
    ...section(
      'Scenarios',
      plan.cells.map((cell) => `${cell.scenario}: ${cell.frames} frames`),
    ),
    ...section(
      'By class of device, which the self-test finds',
      plan.byDevice.map(
        (fit) => `${fit.deviceClass}: ${fit.widthPx}x${fit.heightPx}, ${fit.frames.join(', ')} frames`,
      ),
    ),
    ...section(
      'Configs',
      plan.cells.map((cell) => `${cell.configName}: ${formatSwitches(cell.config)}`),
    ),
    ...section(
      'Modes',
      plan.cells.map((cell) => cell.mode),
    ),
    ...section(
      'Skipped',
      plan.skipped.map(({ configName, reason }) => `${configName}: ${reason}`),
    ),
    '',
    `Cells: ${plan.cells.length * plan.builds}. Rounds: ${plan.rounds}. Trials: ${plan.trials}. Untimed replays: ${plan.replays}.`,
    ...section(`Estimates for ${kindOf(plan).isPhone ? 'each phone' : 'a desktop'}`, estimateLines(plan)),
    '',
    `These assume ${assumptions(plan).join(', ')}.`,
  ].join('\n');
}

function estimateLines(plan: Plan): string[] {
  const { atMost, roundsByDeadline: fitting, chargePct, protocol } = plan;
  const time = (hours: number): string =>
    `${hours.toFixed(hours < 1 ? 2 : 1)} hours${hours < 1 ? ` (${Math.ceil(hours * 60)} min)` : ''}`;
  const recharges = (chargePct ?? 0) > 100 - protocol.minChargePct;
  return [
    `Time: ${time(plan.hours)}${plan.coolingHours > 0 ? `, of which cool-downs take ${time(plan.coolingHours)}` : ''}`,
    chargePct !== null &&
      `Charge: ${Math.ceil(chargePct)}% of a battery${recharges ? ', so it needs a cable, or more time to recharge' : ''}`,
    `Megabytes: ${plan.transferMb === null ? '' : `${Math.ceil(plan.transferMb)} MB to the device, once; `}${Math.ceil(plan.storedMb)} MB stored here`,
    atMost.rounds > plan.rounds &&
      `If verdicts stay open: up to ${atMost.rounds} rounds, ${atMost.trials} trials and ${time(atMost.hours)}`,
    fitting !== null && `Whole rounds before the deadline: ${fitting}`,
  ].filter((line) => line !== false);
}

function assumptions(plan: Plan): string[] {
  const { isPhone, assumed } = kindOf(plan);
  return [
    'frames at the target rate',
    `${assumed.loadS} s to load each page`,
    plan.coolingHours > 0 && `${ASSUMED.coolingRatio} s of cooling for each second of drawing`,
    isPhone && `${ASSUMED.drawingW} W from a ${ASSUMED.batteryWh} Wh battery`,
    'and no retries or baking',
  ].filter((phrase) => phrase !== false);
}
