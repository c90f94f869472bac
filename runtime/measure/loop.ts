import { type Gpu, SCREEN_FRAMES_IN_FLIGHT } from '../gpu/gpu.ts';
import { type Pace, runPaced } from './paced.ts';
import { batchFramesFor, runSaturated, type FrameTimes, type Reach } from './saturated.ts';

export interface LoopOptions {
  /** The cost of a frame, as far as it is known. */
  estimateMs: number;
  /** How many frames one call of `draw` may submit. */
  framesPerDraw?: number;
  /** Given for the timed frames, and called just before the first. */
  onStart?(): void;
  reach?: Reach;
  mostBatchFrames?: number;
}

export type Loop = (
  draw: (frame: number) => void,
  frames: number,
  options: LoopOptions,
) => Promise<FrameTimes>;

/** Without a `pace`, the loop is saturated. */
export function loopOn(gpu: Gpu, pace?: Pace): Loop {
  return async (
    drawFrame,
    frames,
    { estimateMs, framesPerDraw = 1, onStart, reach, mostBatchFrames = Infinity },
  ) => {
    const batchFrames = Math.min(batchFramesFor(estimateMs), mostBatchFrames);
    gpu.allowFramesInFlight(pace ? SCREEN_FRAMES_IN_FLIGHT : 2 * batchFrames * framesPerDraw);
    if (onStart && !pace) await gpu.fence();
    onStart?.();
    if (pace) return runPaced(drawFrame, frames, pace.refreshHz, pace.pacedHz, requestAnimationFrame, reach);
    const fence = (isLast: boolean): Promise<void> => gpu.fence(isLast && onStart !== undefined);
    return runSaturated({ drawFrame, fence, reach }, frames, batchFrames);
  };
}
