import { SUN_DIRECTION } from '../world/format.ts';

/** The conditions of lighting.wesl. */
export type Lighting = Record<'PLAIN_LIGHT' | 'VERTEX_LIGHT' | 'MIRROR_SKY', boolean>;

/** The light and air of every world, in linear colour. The shaders and the CPU reference both read these. */
export const LOOK = {
  SUN_DIRECTION,
  SUN_COLOUR: [3.1, 2.62, 2.15],
  SKY_LIGHT: [0.36, 0.45, 0.68],
  GROUND_LIGHT: [0.2, 0.18, 0.14],
  ZENITH: [0.07, 0.22, 0.7],
  HORIZON: [0.95, 1.15, 1.45],
  SUN_GLOW: [0.9, 0.65, 0.3],
  CLOUD: [2.3, 2.25, 2.25],
  /** Optical depth per metre at the eye's height. */
  HAZE_PER_M: 0.00004,
  /** Thin haze is blue: each channel's share of that depth in the light that the air adds. */
  HAZE_TINT: [0.42, 0.56, 0.85],
  /** The haze thins by a factor of e over this height. */
  HAZE_HEIGHT_M: 1800,
  /** Ground smoother than this reflects the sky, where a coat lays water. */
  MIRROR_ROUGHNESS: 0.3,
  /** The whole sky under `lighting=plain`. */
  PLAIN_SKY: [0.36, 0.52, 0.74],
  SATURATION: 0.84,
  /** The roughness of everything on a tier without normal maps. */
  PLAIN_ROUGHNESS: 0.9,
} as const;
