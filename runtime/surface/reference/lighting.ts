// The CPU twin of lighting.wesl and sky.wesl.
import { vec3n } from 'wgpu-matrix';
import type { Vec3 } from '../../world/view.ts';
import { type Lighting, LOOK } from '../look.ts';
import type { Facing } from './merged.ts';

const SUN = [...LOOK.SUN_DIRECTION];

function saturate(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function perChannel(valueOf: (channel: number) => number): Vec3 {
  return [valueOf(0), valueOf(1), valueOf(2)];
}

function airColour(direction: number[]): Vec3 {
  const glow = saturate(vec3n.dot(direction, SUN)) ** 3;
  return perChannel((channel) => LOOK.HORIZON[channel] + LOOK.SUN_GLOW[channel] * glow);
}

function clearSky(direction: number[]): Vec3 {
  const air = airColour(direction);
  const thinness = 1 - 2 ** (-8 * Math.max(direction[1], 0));
  return perChannel((channel) => mix(air[channel], LOOK.ZENITH[channel], thinness));
}

/** From 0 to 255. */
function display(colour: number): number {
  const lifted = colour * (0.72 + colour);
  return 255 * Math.sqrt(lifted / (lifted + 0.86));
}

function displayPlain(colour: number): number {
  return 255 * Math.sqrt(saturate(colour));
}

function cloudCover(direction: number[]): number {
  let [x, z] = [direction[0], direction[2]].map((axis) => (1.3 * axis) / (Math.max(direction[1], 0) + 0.14));
  let sum = 0;
  for (let octave = 0; octave < 6; octave++) {
    const [waveX, waveZ] = [Math.sin(x), Math.sin(z)];
    sum += 0.5 * 0.56 ** octave * waveX * waveZ;
    [x, z] = [1.6 * x - 1.2 * z + 1.1 * waveZ + 1.7, 1.2 * x + 1.6 * z + 1.1 * waveX + 1.7];
  }
  const density = saturate(sum / 0.55);
  return 0.75 * density * density * (3 - 2 * density) * saturate(7 * direction[1]);
}

export function skyPixel(ray: Vec3, { PLAIN_LIGHT }: Lighting): Vec3 {
  if (PLAIN_LIGHT) return perChannel((channel) => displayPlain(LOOK.PLAIN_SKY[channel]));
  const direction = vec3n.normalize(ray);
  const clear = clearSky(direction);
  const disc = saturate((vec3n.dot(direction, SUN) - 0.9997) * 6000);
  const cover = cloudCover(direction);
  return perChannel((channel) => {
    return display(mix(clear[channel], LOOK.CLOUD[channel], cover) + LOOK.SUN_COLOUR[channel] * 4 * disc);
  });
}

/** `slope` is the x and z of the ground's normal. */
export function bumpedNormal(
  surface: ArrayLike<number>,
  slope: ArrayLike<number>,
  normal = [0, 0, 0],
): number[] {
  const bumpX = 2 * surface[4] - 1;
  const bumpZ = 2 * surface[5] - 1;
  const upright = Math.sqrt(saturate(1 - slope[0] * slope[0] - slope[1] * slope[1]));
  normal[0] = slope[0] + bumpX * upright;
  normal[1] = upright - slope[0] * bumpX - slope[1] * bumpZ;
  normal[2] = slope[1] + bumpZ * upright;
  return vec3n.normalize(normal, normal);
}

/** `light` is a texel of `GroundTile.light`, from 0 to 1. */
export function groundPixel(
  { surface, normal }: Facing,
  light: number[],
  fromEyeM: Vec3,
  { PLAIN_LIGHT, MIRROR_SKY }: Lighting,
): Vec3 {
  const direction = vec3n.normalize(fromEyeM);

  const sunShare = saturate(vec3n.dot(normal, SUN)) * light[2];
  const skyShare = 0.5 + 0.5 * normal[1];
  const gloss = 2 ** (8 - 8 * surface[3]);
  const halfway = vec3n.normalize(vec3n.subtract(SUN, direction));
  const highlight = Math.max(vec3n.dot(normal, halfway), 0.0001) ** gloss * gloss * 0.005;

  const facing = -vec3n.dot(direction, normal);
  const mirrored = clearSky(vec3n.addScaled(direction, normal, 2 * facing));
  const fresnel = 0.03 + 0.97 * (1 - saturate(facing)) ** 5;
  const mirror = MIRROR_SKY ? fresnel * saturate(1 - surface[3] / LOOK.MIRROR_ROUGHNESS) : 0;

  const density = Math.exp((-0.5 * fromEyeM[1]) / LOOK.HAZE_HEIGHT_M);
  const depth = LOOK.HAZE_PER_M * vec3n.length(fromEyeM) * density;
  const air = airColour(direction);
  return perChannel((channel) => {
    const sun = LOOK.SUN_COLOUR[channel] * sunShare;
    const ambient = mix(LOOK.GROUND_LIGHT[channel], LOOK.SKY_LIGHT[channel], skyShare) * light[3];
    if (PLAIN_LIGHT) return displayPlain(surface[channel] * (sun + ambient));
    const albedo = mix((surface[0] + surface[1] + surface[2]) / 3, surface[channel], LOOK.SATURATION);
    const lit = mix(albedo * (sun + ambient), mirrored[channel] * light[3], mirror) + sun * highlight;
    return display(lit * Math.exp(-depth) + air[channel] * (1 - Math.exp(-depth * LOOK.HAZE_TINT[channel])));
  });
}
