import type { Pixels } from '../../../results/pictures/pixels.ts';
import { LOADS, signatureOf, type Load } from '../../../results/pictures/signature.ts';
import { LIMITS, type Replay } from '../../../results/record/format.ts';
import { uniqueBy } from '../../../system/collections.ts';
import { decodePng } from '../png.ts';
import type { Player, Replayed } from '../subject.ts';

/** Learns how much a user's page differs from one load to the next. */
export async function scoreReplay(
  first: Replayed,
  _picture: Pixels,
  player: Player,
): Promise<Partial<Replay>> {
  const loads = [first];
  const wanted = (): number => (loads.every(({ png }) => png === first.png) ? LOADS.alike : LOADS.differing);
  while (loads.length < wanted()) loads.push(await player.replay(loads.length));

  const varies = (name: string): boolean =>
    loads.some(({ counters, inexact }) => counters[name] !== first.counters[name] || inexact?.includes(name));
  const errors = uniqueBy(
    loads.flatMap((load) => load.errors ?? []),
    ({ kind, message }) => `${kind} ${message}`,
  );
  return {
    inexact: Object.keys(first.counters).filter(varies),
    errors: first.errors && errors.slice(0, LIMITS.mapKeys),
    quality: { ...first.quality, flip: null },
    missing: { ...first.missing, flip: 'a page of your own has no reference picture' },
    signature: signatureOf(await Promise.all(loads.map(decodeLoad))),
  };
}

async function decodeLoad({ png, nearbyPngs = [] }: Replayed): Promise<Load> {
  const [picture, ...nearby] = await Promise.all([png, ...nearbyPngs].map(decodePng));
  return { picture, nearby };
}
