// Imports an Unreal profile of 200,000 frames and 300 columns.
// npm run bench:import-capture

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { importFiles } from '../harness/cli/import.ts';
import { makeScratchDir, removeScratchDir } from '../system/scratch.ts';

const [FRAMES, COLUMNS, PASSES] = [200_000, 300, 40];
const GOALS = { seconds: 15, megabytes: 500 };

const dir = makeScratchDir('capture');
const file = join(dir, 'profile.csv');
const stats = Array.from(
  { length: COLUMNS - 4 },
  (_, at) => `${at < PASSES ? 'GPU' : 'Exclusive'}/Stat${at}`,
);
const header = ['EVENTS', 'FrameTime', 'GameThreadTime', 'GPUTime', ...stats].join();
const rowOf = (frame: number): string =>
  ['', ...Array.from({ length: COLUMNS - 1 }, (_, at) => (9 + Math.sin(frame + at)).toFixed(4))].join();
const block = `${Array.from({ length: 1000 }, (_, frame) => rowOf(frame)).join('\n')}\n`;
appendFileSync(file, `${header}\n`);
for (let frame = 0; frame < FRAMES; frame += 1000) appendFileSync(file, block);
appendFileSync(file, `${header}\n[HasHeaderRowAtEnd],1\n`);

const startMs = performance.now();
await importFiles([file], { data: join(dir, 'data'), device: 'Made up' });
const took = {
  seconds: (performance.now() - startMs) / 1000,
  megabytes: process.resourceUsage().maxRSS * 1.024e-3,
};
removeScratchDir(dir);
console.log(took);
process.exitCode = took.seconds <= GOALS.seconds && took.megabytes <= GOALS.megabytes ? 0 : 1;
