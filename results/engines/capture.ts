/** What the readers of engines' own result files give. */
import type { Trial } from '../record/format.ts';

/** One trial. */
export interface Iteration extends Pick<
  Trial,
  'frameMs' | 'cpuMs' | 'countsByFrame' | 'gpuMsByPass' | 'appFigures' | 'events' | 'marks'
> {
  /** The test's name, where a file can hold several. */
  test?: string;
  failure?: string;
}

export interface Capture {
  engine: 'Unreal' | 'Unity' | 'Macrobenchmark';
  device: { name?: string; os?: string; gpu?: string };
  dateMs?: number;
  size?: { widthPx: number; heightPx: number };
  iterations: Iteration[];
  warnings: string[];
}
