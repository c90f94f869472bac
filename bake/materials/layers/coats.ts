// Layers that cover the whole ground, each in one pass.
import { addressOf, kernels, put } from '../../simd/kernels.ts';
import { rampTable, type Ramp } from '../colour.ts';
import type { Pieces } from '../fields/cells.ts';
import { add, type Field, type Range } from '../fields/field.ts';
import type { Ground } from '../ground.ts';

export interface Coat {
  colours: Ramp;
  /** Picks the colour: the ramp spans -2.5 to 2.5. */
  tone: Field;
  roughness: number;
}

/** Replaces the whole surface. */
export function base({ surface }: Ground, { colours, tone, roughness }: Coat): void {
  kernels.base(addressOf(surface), put(rampTable(colours)), addressOf(tone), tone.length, roughness);
}

export function raise(ground: Ground, field: Field, byM: number): void {
  add(ground.heightM, field, byM);
}

/** Brightens the surface by `amount` for each unit of a field. */
export function shade({ surface }: Ground, field: Field, amount: number): void {
  kernels.shade(addressOf(surface), addressOf(field), field.length, amount);
}

export interface Stain extends Coat {
  where: Field;
  /** The values of `where` at which the stain starts and is whole. They may fall. */
  over: Range;
  opacity?: number;
  thicknessM?: number;
}

/** Lichen, moss, damp, rust or dust. */
export function stain({ surface, heightM }: Ground, options: Stain): void {
  const { colours, tone, roughness, where, over, opacity = 1, thicknessM = 0 } = options;
  const addresses = [...[surface, heightM, tone, where].map(addressOf), put(rampTable(colours))];
  kernels.stain(...addresses, tone.length, roughness, over[0], 1 / (over[1] - over[0]), opacity, thicknessM);
}

export interface Fill extends Coat {
  levelM: number;
  /** How far the level follows `tone`. */
  reliefM?: number;
  /** The depth at which it hides what is under it. */
  opaqueM: number;
}

/** Soil or water that settles in everything below a level. */
export function fill({ surface, heightM }: Ground, options: Fill): void {
  const { colours, tone, roughness, levelM, reliefM = 0, opaqueM } = options;
  const addresses = [...[surface, heightM, tone].map(addressOf), put(rampTable(colours))];
  kernels.fill(...addresses, tone.length, roughness, levelM, reliefM, 1 / opaqueM);
}

export interface Fracture {
  /** How far pieces stand out or sink. */
  stepM: number;
  /** Their steepest slope. */
  tilt: number;
  /** Edges are worn down by `depthM` over a width of `bevelM`. */
  bevelM: number;
  depthM: number;
  /** Where this is above 0 the joints open, and below 0 they close. */
  open?: Field;
}

/** Breaks the relief into pieces. */
export function fracture({ heightM }: Ground, { edgeM, tone, tiltM }: Pieces, options: Fracture): void {
  const { stepM, tilt, bevelM, depthM, open } = options;
  const addresses = [...[heightM, edgeM, tone, tiltM].map(addressOf), open ? addressOf(open) : 0];
  kernels.fracture(...addresses, heightM.length, stepM, tilt, 1 / bevelM, depthM);
}
