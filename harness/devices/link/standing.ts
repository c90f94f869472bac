import { deviceLabel } from '../../../results/record/device-name.ts';
import { pause } from '../../../system/pause.ts';
import { isPortClaimed } from '../claims.ts';
import { addressOf } from './address.ts';
import { LinkHub } from './hub.ts';
import type { LinkSettings } from './settings.ts';

const POLL_MS = 500;

/** The link that a dashboard keeps open, so that phones can be paired and left waiting. */
export interface StandingLink {
  describe(): Promise<{ url: string; waiting: string[]; isInUse: boolean }>;
  close(): Promise<void>;
}

/** It gives its port up to any run on this machine that asks for it. Pages move over by themselves. */
export async function openStandingLink(settings: LinkSettings): Promise<StandingLink> {
  const address = await addressOf(settings);
  const first = await LinkHub.open(address);
  const stop = new AbortController();
  let hub: LinkHub | undefined = first;
  const following = (async () => {
    while (
      await pause(POLL_MS, stop.signal).then(
        () => true,
        () => false,
      )
    ) {
      if (await isPortClaimed(address.port)) hub = await hub?.close().then(() => undefined);
      else hub ??= await LinkHub.open(address).catch(() => undefined);
    }
    await hub?.close();
  })();
  return {
    describe: async () => ({
      url: (await first.invitation()).url,
      waiting: hub?.present().map(({ id, label }) => deviceLabel({ id, name: label })) ?? [],
      isInUse: hub === undefined,
    }),
    close: () => (stop.abort(), following),
  };
}
