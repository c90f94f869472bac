import { BLEND_FAULT_STATUS, BlendError } from '../blend-error.ts';
import { progress } from '../progress.ts';
import { makeRoomFor } from './eviction.ts';

const PARALLEL_DOWNLOADS = 16;

export async function fetchOk(path: string): Promise<Response> {
  const response = await fetch(path, { cache: 'no-store' });
  if (response.status === BLEND_FAULT_STATUS) throw new BlendError((await response.json()).message);
  if (!response.ok)
    throw new Error(`${path} gave ${response.status} ${(await response.text()).slice(0, 300)}`);
  return response;
}

/** Files that never change under their path. Each travels to the device once and stays in its Cache Storage. */
export class Downloads {
  private static skipped = false;
  private readonly store: Cache | undefined;

  private constructor(store?: Cache) {
    this.store = store;
  }

  static async open(storeName: string): Promise<Downloads> {
    // The viewer may be opened over plain HTTP from another machine, where a page has no Cache Storage.
    if (!isSecureContext) return new Downloads();
    await makeRoomFor(storeName);
    return new Downloads(await caches.open(storeName));
  }

  /** For a page that will draw nothing: from now on `each` hands over no file, so none has to be baked. */
  static skipAll(): void {
    Downloads.skipped = true;
  }

  /** Calls `use` with each file as it arrives. */
  async each<Item>(
    items: Item[],
    pathOf: (item: Item) => string,
    use: (item: Item, bytes: ArrayBuffer) => void,
  ): Promise<void> {
    if (Downloads.skipped) return;
    const queue = items.values();
    const drain = async (): Promise<void> => {
      for (const item of queue) use(item, await this.get(pathOf(item)));
    };
    await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, drain));
  }

  private async get(path: string): Promise<ArrayBuffer> {
    progress.steps++;
    const { store } = this;
    const download = async (): Promise<ArrayBuffer> => (await fetchOk(path)).arrayBuffer();
    if (!store) return download();
    const stored = async (): Promise<ArrayBuffer | undefined> => (await store.match(path))?.arrayBuffer();
    const downloadAndKeep = async (): Promise<ArrayBuffer> => {
      const bytes = await download();
      await store.put(path, new Response(bytes));
      return bytes;
    };
    // Pages that replay at once share six connections, so only one of them asks for each file.
    return (
      (await stored()) ?? navigator.locks.request(path, async () => (await stored()) ?? downloadAndKeep())
    );
  }
}
