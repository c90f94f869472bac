import { imageOf } from '../../results/pictures/codec.ts';
import type { Pixels } from '../../results/pictures/pixels.ts';
import type { Replay } from '../../results/record/format.ts';
import type { Store } from '../../results/store/store.ts';
import { decodePng } from '../subjects/png.ts';
import type { Player, Subject } from '../subjects/subject.ts';

const THUMBNAIL_WIDTH_PX = 480;

/** Plays a replay, has the subject score it and stores its picture. */
export async function replayOf(
  store: Store,
  subject: Pick<Subject, 'scoreReplay'>,
  player: Player,
  thumbnailOnly = false,
): Promise<Replay> {
  const first = await player.replay(0);
  const picture = await decodePng(first.png);
  return {
    ...first,
    ...(await subject.scoreReplay(first, picture, player)),
    picture: await storePicture(store, picture, thumbnailOnly),
  };
}

/** The full picture is lossless, since schemes are told apart by fine detail. */
async function storePicture(
  store: Store,
  picture: Pixels,
  thumbnailOnly: boolean,
): Promise<Replay['picture']> {
  const [full, thumbnail] = await Promise.all([
    thumbnailOnly ? null : imageOf(picture).webp({ lossless: true, effort: 1 }).toBuffer(),
    imageOf(picture)
      .resize({ width: THUMBNAIL_WIDTH_PX, withoutEnlargement: true })
      .webp({ quality: 80 })
      .toBuffer(),
  ]);
  return { full: full && (await store.putBlob(full)), thumbnail: await store.putBlob(thumbnail) };
}
