/** Follows an app's frames through SurfaceFlinger. Its times are on the phone's wall clock, as the log's are. */
import type { AppHost } from '../../devices/device.ts';
import { parseSurfaceLatency } from '../../probes/parsers/sf-latency.ts';
import { parseAppLayers } from '../../probes/parsers/sf-layers.ts';
import { parseTimeStats } from '../../probes/parsers/sf-timestats.ts';
import { latencyScript, LIST_LAYERS } from '../../probes/presented-frames.ts';
import { QUICK_DUMPSYS } from '../../probes/probe.ts';
import { FrameLog, type Window } from './frame-log.ts';

export const PHONE_CLOCK = 'echo $EPOCHREALTIME';
const TIME_STATS = `${QUICK_DUMPSYS} SurfaceFlinger --timestats`;
const MOST_LAYERS = 8;
/** Some phones list a layer's frames nowhere but in the time stats, which are tried after this long. */
const PATIENCE_MS = 3000;

/** Runs scripts in one round trip, and gives what each printed. */
export type Ask = (scripts: string[]) => Promise<string[]>;

export class Compositor {
  /** The phone's time at the last poll. */
  nowMs = NaN;
  periodNs = NaN;
  hasLayer = false;
  readonly #host: AppHost;
  readonly #ask: Ask;
  readonly #isOwn: (layer: string) => boolean;
  readonly #log = new FrameLog();
  /** The newest frame of each layer that has been asked. */
  readonly #newestNs = new Map<string, number>();
  #layer?: string;
  /** How far the wall clock is ahead of the frames' clock. A frame is shown before it is read, so the least is nearest. */
  #aheadMs = Infinity;
  #listedMs?: number;
  #stats?: { firstMs?: number; lastMs?: number; frames: number; counts: [atMs: number, frames: number][] };

  constructor(host: AppHost, ask: Ask, name: string) {
    this.#host = host;
    this.#ask = ask;
    this.#isOwn = (layer) => layer.split(/[ [\]]/).some((word) => word.startsWith(`${name}/`));
  }

  get usesTimeStats(): boolean {
    return this.#log.firstMs === undefined && this.#stats?.firstMs !== undefined;
  }

  get firstFrameMs(): number | undefined {
    return this.usesTimeStats ? this.#stats?.firstMs : this.#onWallClock(this.#log.firstMs);
  }

  get lastFrameMs(): number | undefined {
    return this.usesTimeStats ? this.#stats?.lastMs : this.#onWallClock(this.#log.lastMs);
  }

  #onWallClock(ms?: number): number | undefined {
    return ms === undefined ? undefined : ms + this.#aheadMs;
  }

  /** While the layer in hand stands still, the others are asked too: a surface can be remade under another name. */
  async poll(): Promise<void> {
    if (this.#layer !== undefined && (await this.#read([this.#layer]))) return;
    const [list] = await this.#ask([LIST_LAYERS]);
    const layers = parseAppLayers(list).layers.filter(this.#isOwn);
    this.hasLayer = layers.length > 0;
    // A game's window draws its overlays, which are not its frames.
    const surfaces = layers.filter((layer) => layer.includes('SurfaceView'));
    await this.#read((surfaces.length > 0 ? surfaces : layers).slice(0, MOST_LAYERS));
    if (this.hasLayer) this.#listedMs ??= this.nowMs;
    if (this.#log.firstMs === undefined && this.nowMs - Number(this.#listedMs) > PATIENCE_MS)
      await this.#count();
  }

  /** Takes the layer that has drawn most since it was last asked, and says whether any has. */
  async #read(layers: string[]): Promise<boolean> {
    const answers = await this.#ask([...layers.map(latencyScript), PHONE_CLOCK]);
    this.nowMs = 1000 * Number(answers.pop());
    const histories = answers.map(parseSurfaceLatency).map((history, at) => {
      const [layer, sinceNs] = [layers[at], this.#newestNs.get(layers[at])];
      const newestNs = Math.max(0, ...history.presentNs);
      this.#newestNs.set(layer, newestNs);
      return {
        ...history,
        layer,
        newestNs,
        drawn: sinceNs === undefined ? 0 : history.presentNs.filter((ns) => ns > sinceNs).length,
      };
    });
    const [busiest] = histories.sort((a, b) => b.drawn - a.drawn);
    this.periodNs = busiest?.refreshPeriodNs || this.periodNs;
    if (!busiest?.drawn) return false;
    this.#layer = busiest.layer;
    this.#log.add(busiest.presentNs, this.periodNs);
    this.#aheadMs = Math.min(this.#aheadMs, this.nowMs - busiest.newestNs / 1e6);
    return true;
  }

  async #count(): Promise<void> {
    if (!this.#stats) {
      await this.#host.undoWith("SurfaceFlinger's time stats", `${TIME_STATS} -disable`);
      await this.#ask([`${TIME_STATS} -clear -enable`]);
      this.#stats = { frames: 0, counts: [] };
    }
    const [dump, clock] = await this.#ask([`${TIME_STATS} -dump`, PHONE_CLOCK]);
    this.nowMs = 1000 * Number(clock);
    const own = parseTimeStats(dump).layers.filter(({ name }) => this.#isOwn(name));
    const [stats, frames] = [this.#stats, Math.max(0, ...own.map((layer) => layer.frames))];
    if (frames <= stats.frames) return;
    Object.assign(stats, { frames, firstMs: stats.firstMs ?? this.nowMs, lastMs: this.nowMs });
    stats.counts.push([this.nowMs, frames]);
  }

  /** From the time stats, every frame has the mean time. */
  between(fromMs: number, toMs: number): Window {
    if (!this.usesTimeStats) return this.#log.between(fromMs - this.#aheadMs, toMs - this.#aheadMs);
    const counts = this.#stats?.counts ?? [];
    const [startMs, before] = counts.findLast(([atMs]) => atMs <= fromMs) ?? counts[0];
    const [endMs, after] = counts.find(([atMs]) => atMs >= toMs) ?? counts[counts.length - 1];
    return {
      frameMs: Array(after - before).fill((endMs - startMs) / (after - before)),
      missingMs: Math.round(Math.max(0, startMs - fromMs) + Math.max(0, toMs - endMs)),
    };
  }

  async close(): Promise<void> {
    if (this.#stats) await this.#ask([`${TIME_STATS} -disable`]);
  }
}
