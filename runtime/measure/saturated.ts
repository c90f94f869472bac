/** Much longer than a fence's latency, and far below the 200 ms at which a phone's GPU watchdog may fire. */
const BATCH_MS = 30;
const MAX_BATCH_FRAMES = 64;

/** Gives a promise if a frame cannot be drawn yet. The wait is no part of any frame's time. */
export type Reach = (frame: number) => Promise<void> | undefined;

export interface Workload {
  drawFrame(frame: number): void;
  /** May resolve a little late, unless it is `exact`. */
  fence(exact: boolean): Promise<void>;
  reach?: Reach;
}

export interface FrameTimes {
  startedAtMs: number;
  frameMs: number[];
  cpuMs: number[];
  waitsMs?: number[];
}

export function batchFramesFor(frameMs: number): number {
  return Math.min(Math.max(Math.floor(BATCH_MS / frameMs), 1), MAX_BATCH_FRAMES);
}

export function totalMs({ frameMs }: FrameTimes): number {
  return frameMs.reduce((sum, ms) => sum + ms, 0);
}

/**
 * Draws frames back to back from an idle GPU, keeping two batches in flight so that it never waits for the page.
 * A batch's time runs from the end of the one before to its own end, so the times add up to the total, and
 * only the last fence needs to be exact.
 */
export async function runSaturated(
  workload: Workload,
  frames: number,
  batchFrames: number,
): Promise<FrameTimes> {
  const frameMs = new Array<number>(frames).fill(0);
  const cpuMs = new Array<number>(frames).fill(0);
  const inFlight: Promise<void>[] = [];
  const startedAtMs = performance.now();
  const waitsMs: number[] = [];
  let lastEnd = startedAtMs;

  for (let first = 0; first < frames; first += batchFrames) {
    const end = Math.min(first + batchFrames, frames);
    const arrival = workload.reach?.(end - 1);
    if (arrival) {
      await Promise.all([arrival, ...inFlight.splice(0)]);
      const now = performance.now();
      waitsMs.push(now - lastEnd);
      lastEnd = now;
    }
    for (let frame = first; frame < end; frame++) {
      const start = performance.now();
      workload.drawFrame(frame);
      cpuMs[frame] = performance.now() - start;
    }
    const finished = Promise.all([inFlight.at(-1), workload.fence(end === frames)]).then(() => {
      const now = performance.now();
      frameMs.fill((now - lastEnd) / (end - first), first, end);
      lastEnd = now;
    });
    if (inFlight.push(finished) === 2) await inFlight.shift();
  }
  await Promise.all(inFlight);
  return { startedAtMs, frameMs, cpuMs, ...(waitsMs.length > 0 && { waitsMs }) };
}
