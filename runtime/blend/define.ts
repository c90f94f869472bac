import type { BlendShader } from '../gpu/shaders/request.ts';
import type { Blend, BlendSpec, ShaderClass, TwinnedBlend } from './blend.ts';
import { countBits } from './cells.ts';
import { OWN_REPEATS } from './needs.ts';

type Source = Omit<BlendShader, 'maps'>;

const FIRST_MAP_CHANNELS = 0x0f;

/** The class whose shader samples `layers` materials: `LAYERS_2` to `LAYERS_<layers>` hold in it. */
function layerClass(layers: number, conditions: Record<string, boolean>): ShaderClass {
  const reached = Array.from({ length: layers - 1 }, (_, index) => [`LAYERS_${index + 2}`, true]);
  return { layers, conditions: { ...Object.fromEntries(reached), ...conditions } };
}

/**
 * Gives a blend its shader classes: each number of layers, with and without the base repeat throughout, and with and
 * without channels beyond the fourth.
 */
export function defineBlend(
  name: string,
  source: Source,
  spec: BlendSpec & Pick<TwinnedBlend, 'mixAt'>,
): TwinnedBlend;
export function defineBlend(name: string, source: Source, spec: BlendSpec): Blend;
export function defineBlend(name: string, source: Source, spec: BlendSpec): Blend {
  const { layers: most, maps, sameMaterials: SAME_MATERIAL = false, conditions } = spec;
  const counts = Array.from({ length: most }, (_, index) => index + 1);
  return {
    ...spec,
    name,
    shader: { ...source, maps, constants: spec.constants },
    classes: (most > 4 ? [false, true] : [false]).flatMap((SECOND_MAP) =>
      [true, false].flatMap((BASE_REPEAT) =>
        counts.map((layers) => layerClass(layers, { SAME_MATERIAL, SECOND_MAP, BASE_REPEAT, ...conditions })),
      ),
    ),
    classOf(needs: number): number {
      const bits = needs & ~OWN_REPEATS;
      const layers = countBits(bits);
      return (
        layers -
        1 +
        most * (Number(needs >= OWN_REPEATS) + 2 * Number(layers > 1 && bits > FIRST_MAP_CHANNELS))
      );
    },
  };
}
