/** What timed trials give, and how a picture is scored. */
import { figure, fixed, tally } from '../text/format.ts';
import { CELSIUS, COUNT, DECIBELS, defineAll, FPS, KIB, measuredIn, MS, SHARE, WATTS } from './figure.ts';

const better = 'higher';

export const SPEED = defineAll('metric', [
  ['frameMs', 'frame time', 'The mean frame time.', MS, { head: 'Frame', brief: 'ms' }],
  ['fps', 'frame rate', '1000 ÷ `frameMs`.', FPS, { better, head: 'Rate', brief: 'fps' }],
  [
    'cpuMs',
    'CPU time',
    'The mean time that the page’s script takes to issue a frame.',
    MS,
    { head: 'CPU', brief: 'CPU ms' },
  ],
]);

export const PACING = defineAll('metric', [
  ['p50Ms', 'median frame time', 'The median frame time, by nearest rank.', MS, { head: 'Median' }],
  [
    'p95Ms',
    '95th percentile frame time',
    'The 95th percentile of the frame times, by nearest rank.',
    MS,
    { head: 'p95', brief: 'p95 ms' },
  ],
  [
    'p99Ms',
    '99th percentile frame time',
    'The 99th percentile of the frame times, by nearest rank.',
    MS,
    { head: 'p99', brief: 'p99 ms' },
  ],
  [
    'low1Fps',
    '1% low',
    '1000 ÷ the mean of the slowest 1% of frames, their number rounded up.',
    FPS,
    { better },
  ],
  [
    'lateFrameShare',
    'late frames',
    'Frames that took over 1.5 periods of `pacedHz`.',
    SHARE,
    { head: 'Late', sub: '% of frames', brief: 'late %' },
  ],
  [
    'missedRefreshes',
    'missed refreshes',
    'The refreshes by which frames were late, summed. At 60 Hz, a 50 ms frame misses two.',
    COUNT,
    { head: 'Missed', sub: 'refreshes' },
  ],
  [
    'janks',
    'janks',
    'PerfDog’s jank: frames over 83.3 ms (two frames of film) and over twice the mean of the three before.',
    COUNT,
    { head: 'Jank', sub: 'frames' },
  ],
  [
    'bigJanks',
    'big janks',
    'PerfDog’s big jank: janks over 125 ms (three frames of film).',
    COUNT,
    { head: 'Big jank', sub: 'frames' },
  ],
  [
    'stutterShare',
    'stutter',
    'PerfDog’s stutter: the janks’ total time ÷ the time of all frames.',
    SHARE,
    { sub: '% of time' },
  ],
  [
    'presentedFps',
    'rate on screen',
    'The rate of the last frames that SurfaceFlinger put on screen (127 or 64, by Android version), as a check on the page’s times.',
    FPS,
    { better, head: 'On screen' },
  ],
]);

/** These are in exports and budgets, but in no table. */
export const RATES = defineAll('metric', [
  [
    'presentedShare',
    'frames on screen',
    '`presentedFps` ÷ the page’s own rate over as many frames. Below 1, frames were drawn but never shown.',
    SHARE,
    { better },
  ],
  [
    'pacedHz',
    'paced rate',
    'The whole fraction of `refreshHz` nearest to `targetHz`: 45 for a target of 60 on a 90 Hz panel.',
    measuredIn('Hz', tally),
    { better: 'none' },
  ],
  [
    'refreshHz',
    'refresh rate',
    'The rate at which the idle page is offered frames, measured before the trial.',
    measuredIn('Hz', tally),
    { better: 'none' },
  ],
]);

export const SOAK = defineAll('metric', [
  [
    'timeToThrottleS',
    'time to throttle',
    'From the first timed frame to the first sign of throttling: a thermal status above 0, a lower clock cap, or slower frames that the scene cannot explain. Null if there is none.',
    measuredIn('s', tally),
    { better, head: 'Throttles after', brief: 'throttles at s' },
  ],
  [
    'peakFps',
    'peak rate',
    'The best of 20 equal parts of the trial.',
    FPS,
    { better, head: 'Peak', brief: 'peak fps' },
  ],
  [
    'sustainedFps',
    'sustained rate',
    'The rate over the last fifth of the trial.',
    FPS,
    { better, head: 'Sustained', brief: 'sustained fps' },
  ],
  [
    'sustainedShare',
    'sustained share of peak',
    '`sustainedFps` ÷ `peakFps`.',
    SHARE,
    { better, head: 'Sustained', sub: '% of peak', brief: 'of peak %' },
  ],
  [
    'temperatureRiseC',
    'temperature rise',
    'The mean of the last five samples minus the reading before the trial: of the CPU, or else the skin or battery.',
    CELSIUS,
    { brief: 'rise °C' },
  ],
  [
    'memorySlopeKbPerMin',
    'memory growth',
    'The least-squares slope of `pssKb`.',
    { ...KIB, unit: 'MB a minute', storedUnit: 'KiB a minute', format: figure },
    { brief: 'growth MB/min' },
  ],
]);

export const ENERGY = defineAll('metric', [
  [
    'mjPerFrame',
    'energy per frame',
    '`watts` × the mean frame time. It includes the screen and the radios.',
    measuredIn('mJ'),
    { head: 'Energy', sub: 'mJ a frame', brief: 'mJ/frame' },
  ],
  ['watts', 'power', 'The mean of the `powerW` samples within the timed frames.', WATTS, { brief: 'W' }],
]);

export const BROWSER_MEMORY = defineAll('metric', [
  [
    'pssKb',
    'browser memory',
    'PSS of all the browser’s processes, your own tabs included. From `dumpsys meminfo --package`; also read on a Linux desktop.',
    KIB,
    { head: 'PSS', brief: 'PSS MB' },
  ],
  [
    'graphicsKb',
    'graphics memory',
    'The graphics part of `pssKb`, on a phone.',
    KIB,
    { head: 'Graphics', brief: 'graphics MB' },
  ],
  [
    'gpuMemoryKb',
    'GPU driver memory',
    'What the driver charges to Chrome’s GPU process, from `dumpsys gpu --gpumem`.',
    KIB,
    { head: 'GPU driver' },
  ],
  ['jsHeapKb', 'JS heap', 'The heap of the page’s process, with array buffers and uncollected garbage.', KIB],
]);

const NUMBERED = measuredIn('', (value) => `no. ${value}`);
const SCORE = measuredIn('', (value) => fixed(value, 4));

export const QUALITY = defineAll('quality', [
  [
    'psnrDb',
    'picture PSNR',
    'From the mean squared error of red, green and blue. Identical pictures score 99, the cap.',
    DECIBELS,
    { better, head: 'PSNR', brief: 'PSNR' },
  ],
  [
    'ssim',
    'picture SSIM',
    'Structural similarity of the luma, in 11 × 11 windows of equal weights. 1 if identical; null for a picture smaller than a window.',
    SCORE,
    { better, head: 'SSIM', sub: '0 to 1', brief: 'SSIM' },
  ],
  [
    'flip',
    'picture FLIP',
    'The difference that a viewer would see when flipping between two pictures, from 0 (identical) to 1.',
    SCORE,
    { head: 'FLIP', sub: '0 to 1', brief: 'FLIP' },
  ],
  [
    'shimmer',
    'shimmer',
    'Shimmer and popping: the root mean square of how much a pixel’s error changes from one frame to the next, in 8-bit steps. Only where something moves.',
    measuredIn('', (value) => fixed(value, 2)),
    { sub: 'of 255' },
  ],
  [
    'ownPsnrDb',
    'blend PSNR',
    'The middle frame’s PSNR against a reference with the config’s own tier, mesh and texture format: what its blend and cache lose.',
    DECIBELS,
    { better, head: 'Blend PSNR', brief: 'blend PSNR' },
  ],
]);

/** Whether a cell draws correctly, as a series records it. `picture` and `world` are identifiers. */
export const CHECKS = defineAll('quality', [
  [
    'wrongPicture',
    'wrong picture',
    '1 if the picture failed the correctness check.',
    measuredIn('', (value) => (value ? 'wrong' : 'right')),
  ],
  ['failed', 'failure', '1 if the cell failed.', measuredIn('', (value) => (value ? 'fails' : 'runs'))],
  [
    'pageErrors',
    'page errors',
    'The page’s distinct errors. A new one is a step even if another went away.',
    COUNT,
  ],
  [
    'picture',
    'picture',
    'Numbers each different picture that the cell has had. For the terrain, it follows the reference picture.',
    NUMBERED,
  ],
  ['world', 'world', 'Numbers each different world content that the cell has had.', NUMBERED],
]);
