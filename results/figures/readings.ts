/** What the probes read around a trial. Their memory readings are metrics too, and are listed there. */
import { tally } from '../text/format.ts';
import { CELSIUS, COUNT, defineAll, KIB, measuredIn, MS, WATTS } from './figure.ts';

const better = 'none';
const MHZ = measuredIn('MHz', tally);
const PERCENT = measuredIn('%', tally);

export const READINGS = defineAll('reading', [
  [
    'cpuC',
    'CPU temperature',
    'The hottest CPU sensor: from the live section of `dumpsys thermalservice`, or else sysfs thermal zones. On a Linux desktop, from hwmon.',
    CELSIUS,
    { head: 'CPU' },
  ],
  [
    'gpuC',
    'GPU temperature',
    'The hottest GPU sensor, from the same sources. On a desktop, from `nvidia-smi`.',
    CELSIUS,
    { head: 'GPU' },
  ],
  ['skinC', 'skin temperature', 'The hottest skin sensor, from the same sources.', CELSIUS, { head: 'Skin' }],
  [
    'batteryC',
    'battery temperature',
    'From the same sources, or else `dumpsys battery`.',
    CELSIUS,
    { head: 'Battery' },
  ],
  [
    'thermalStatus',
    'throttling status',
    '0 (not throttling) to 6: the worse of the thermal service’s own status and its live skin sensor’s. It is `null` where it cannot move, as on thermal HAL 1.0.',
    COUNT,
    { sub: '(0 is cool)' },
  ],
  [
    'gaugeGpuMs',
    'fixed GPU workload',
    'On a link: one pass of a fixed shader, before and after each trial. It rises when the phone throttles.',
    MS,
    { better },
  ],
  ['gaugeCpuMs', 'fixed CPU workload', 'The same for a fixed loop of script.', MS, { better }],
  [
    'cpuCapPct',
    'CPU clock cap',
    'The clocks that the CPU is allowed, as a share of its top clocks: `scaling_max_freq` over `cpuinfo_max_freq`, each summed over the clusters. Some phones are below 100% even when cool.',
    PERCENT,
    { better },
  ],
  [
    'gpuCapMhz',
    'GPU clock cap',
    'The highest clock that the GPU is allowed, from the sysfs nodes of Adreno, Mali and Samsung.',
    MHZ,
    { better },
  ],
  [
    'coolingState',
    'cooling steps',
    'The states of the cooling devices that slow the CPU or the GPU, summed: from sysfs, or else `dumpsys thermalservice`.',
    COUNT,
    { sub: '(0 is none)' },
  ],
  [
    'batterySaver',
    'Battery Saver',
    '1 while Battery Saver is on, from the setting `low_power`.',
    COUNT,
    { better, sub: '(1 is on)' },
  ],
  [
    'cpuMhz',
    'CPU clock',
    'The fastest cluster’s clock, from sysfs cpufreq. Also read on a Linux desktop.',
    MHZ,
    { better },
  ],
  [
    'gpuMhz',
    'GPU clock',
    'From the sysfs nodes of Adreno, Mali, Samsung and MediaTek, which many vendors withhold. On a desktop, from `nvidia-smi`.',
    MHZ,
    { better },
  ],
  ['gpuBusyPct', 'GPU load', 'The GPU’s load, from the same sources.', PERCENT],
  [
    'batteryPct',
    'charge',
    'From `dumpsys battery`, unless `unplug` or `set` has frozen it.',
    PERCENT,
    { better },
  ],
  [
    'plugged',
    'charger',
    '1 on a charger, from the same source.',
    COUNT,
    { better, sub: '(1 is plugged in)' },
  ],
  [
    'powerW',
    'power',
    'What the whole phone draws, on battery only: from the battery’s sysfs current and voltage, or else `dumpsys battery`.',
    WATTS,
  ],
  [
    'gpuPowerW',
    'GPU power',
    'On a desktop that draws on an NVIDIA GPU, from `nvidia-smi`. Of several cards, the busiest is read.',
    WATTS,
  ],
  [
    'displayHz',
    'display rate',
    'The rate at which Chrome is drawn: its frame rate override or the `renderFrameRate` of `dumpsys display`, or before Android 14 the period of `dumpsys SurfaceFlinger --latency`.',
    measuredIn('Hz', tally),
    { better },
  ],
  [
    'rssKb',
    'resident memory',
    'In place of `pssKb` on desktops other than Linux. It counts shared pages more than once.',
    KIB,
    { head: 'RSS' },
  ],
]);
