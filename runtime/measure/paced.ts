import type { Job } from './protocol.ts';
import type { FrameTimes, Reach } from './saturated.ts';

const IDLE_REFRESHES = 30;

/** `requestAnimationFrame`, or a stand-in for a display. */
export type Refresh = (callback: (nowMs: number) => void) => unknown;

/** The mean of the middle half of the intervals between idle refreshes, which ignores stalls and clock steps alike. */
export async function measureRefreshHz(onRefresh: Refresh): Promise<number> {
  const times: number[] = [];
  while (times.length <= IDLE_REFRESHES) times.push(await new Promise<number>(onRefresh));
  const intervals = times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b);
  const middle = intervals.slice(IDLE_REFRESHES / 4, -IDLE_REFRESHES / 4);
  return (1000 * middle.length) / middle.reduce((sum, ms) => sum + ms, 0);
}

/** A frame can only last whole refreshes: 60 on a 90 Hz panel would be judder, so it gets 90 or 45, the nearer. */
export function pacedRateHz(refreshHz: number, targetHz: number): number {
  const fewer = Math.max(Math.floor(refreshHz / targetHz), 1);
  const [faster, slower] = [refreshHz / fewer, refreshHz / (fewer + 1)];
  return faster - targetHz <= targetHz - slower ? faster : slower;
}

export interface Pace {
  refreshHz: number;
  pacedHz: number;
}

/** Undefined in saturated mode. Call it while the display is idle. */
export async function measurePace({ mode, targetHz }: Job<'trial'>): Promise<Pace | undefined> {
  if (mode !== 'paced') return undefined;
  const refreshHz = await measureRefreshHz(requestAnimationFrame);
  return { refreshHz, pacedHz: pacedRateHz(refreshHz, targetHz) };
}

/** Draws one frame on each refresh that is due, and records the interval until the next one drawn. */
export function runPaced(
  drawFrame: (frame: number) => void,
  frames: number,
  refreshHz: number,
  pacedHz: number,
  onRefresh: Refresh,
  reach?: Reach,
): Promise<FrameTimes> {
  const frameMs = new Array<number>(frames).fill(0);
  const cpuMs = new Array<number>(frames).fill(0);
  const dueAfterMs = 1000 / pacedHz - 500 / refreshHz;
  let frame = 0;
  let startedAtMs = 0;
  let drawnAt = -Infinity;
  let hasWaited = false;
  const waitsMs: number[] = [];

  return new Promise((resolve, reject) => {
    const refresh = (nowMs: number): unknown => {
      if (nowMs - drawnAt < dueAfterMs) return onRefresh(refresh);
      if (frame === 0) startedAtMs = nowMs;
      else if (hasWaited) waitsMs.push(nowMs - drawnAt - frameMs[frame - 1]);
      else frameMs[frame - 1] = nowMs - drawnAt;
      if (frame === frames)
        return resolve({ startedAtMs, frameMs, cpuMs, ...(waitsMs.length > 0 && { waitsMs }) });
      const arrival = reach?.(frame);
      hasWaited = arrival !== undefined;
      if (arrival) return arrival.then(() => onRefresh(refresh), reject);
      drawnAt = nowMs;
      const start = performance.now();
      try {
        drawFrame(frame);
      } catch (error) {
        return reject(error);
      }
      cpuMs[frame++] = performance.now() - start;
      return onRefresh(refresh);
    };
    onRefresh(refresh);
  });
}
