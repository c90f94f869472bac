import type { BlendFolder } from '../blend/own.ts';
import type { Keyframe, SwitchValues } from '../measure/protocol.ts';
import { MAX_KEYFRAMES, poseAt } from '../world/route.ts';
import { FOV_DEG, type Pose } from './free-camera.ts';

/** A route may stray this far from the flight, in metres or in degrees, where it has keyframes to spare. */
const TOLERANCE = 0.05;
const SHORTEST_S = 0.1;

export function keyframeOf(seconds: number, { xM, yM, zM, headingDeg, pitchDeg }: Pose): Keyframe {
  return [seconds, xM, yM, zM, headingDeg, pitchDeg];
}

interface Span {
  first: number;
  last: number;
  /** The sample between them that lies farthest from the straight line. */
  worst: number;
  error: number;
}

function spanOf(samples: Keyframe[], first: number, last: number): Span {
  const span = { first, last, worst: first, error: 0 };
  const line = [samples[first], samples[last]];
  const pose: Keyframe = [0, 0, 0, 0, 0, 0];
  for (let index = first + 1; index < last; index++) {
    const sample = samples[index];
    const error = Math.hypot(...poseAt(line, sample[0], pose).map((value, part) => value - sample[part]));
    if (error > span.error) Object.assign(span, { worst: index, error });
  }
  return span;
}

/** Douglas and Peucker's method, splitting the worst span first, so that it can stop at `limit` keyframes. */
export function thinFlight(samples: Keyframe[], limit = MAX_KEYFRAMES): Keyframe[] {
  if (samples.length <= 2) return samples;
  const spans = [spanOf(samples, 0, samples.length - 1)];
  while (spans.length + 1 < limit) {
    const span = spans.reduce((worst, other) => (other.error > worst.error ? other : worst));
    if (span.error <= TOLERANCE) break;
    spans.splice(
      spans.indexOf(span),
      1,
      spanOf(samples, span.first, span.worst),
      spanOf(samples, span.worst, span.last),
    );
  }
  return [samples[0], ...spans.map(({ last }) => samples[last])];
}

function yamlPair([key, value]: [string, SwitchValues[string]]): string {
  return `${key}: ${Array.isArray(value) ? `[${value.join(', ')}]` : value}`;
}

/** A scenario file that flies the samples again with `configs`. `world` is as a scenario names it. */
export function flightScenario(
  samples: Keyframe[],
  world: string,
  configs: SwitchValues[],
  blends: BlendFolder[] = [],
): string {
  const folders = blends
    .filter(({ name }) => configs.some(({ blend }) => blend === name))
    .map(({ dir }) => dir);
  const route = thinFlight(samples).map((keyframe) => keyframe.map((value) => Number(value.toFixed(3))));
  return [
    'about: A flight saved from the viewer.',
    `world: ${JSON.stringify(world)}`,
    `seconds: ${Math.max(route[route.length - 1][0], SHORTEST_S)}`,
    ...(folders.length > 0 ? [`blends: ${JSON.stringify(folders)}`] : []),
    'configs:',
    ...new Set(configs.map((config) => `  - { ${Object.entries(config).map(yamlPair).join(', ')} }`)),
    'camera:',
    `  fovDeg: ${FOV_DEG}`,
    '  # seconds, x, y and z in metres, heading and pitch in degrees',
    '  route:',
    ...route.map((keyframe) => `    - [${keyframe.join(', ')}]`),
    '',
  ].join('\n');
}
