/** Whether an app's frames sit at a limit on their rate, which hides what they cost. */
import { mean } from '../statistics/describe.ts';

const HELD_WITHIN = 0.02;

/** What displays, and the games on them, are usually held to. */
export const COMMON_CAPS_HZ = [20, 24, 25, 30, 36, 40, 45, 48, 50, 60, 72, 75, 80, 90, 120, 144, 165, 240];

/** A display shows a steady game at a whole fraction of its own rate. */
export function fractionsOf(refreshHz: number): number[] {
  return [1, 2, 3, 4, 5, 6].map((refreshes) => refreshHz / refreshes);
}

export function capOf(frameMs: number[], ratesHz: number[]): number | undefined {
  const meanMs = mean(frameMs);
  return ratesHz.find((hz) => Math.abs((meanMs * hz) / 1000 - 1) <= HELD_WITHIN);
}
