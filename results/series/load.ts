/** Reading the points of series. */
import { groupBy } from '../../system/collections.ts';
import { LATEST_START_MS } from '../database/dialects.ts';
import type { Store } from '../database/store.ts';
import {
  OWN_SCALE,
  type EnvironmentChange,
  type Point,
  type PointFacts,
  type Series,
  type Track,
} from './format.ts';
import { readTracks, type TrackFilter } from './list.ts';
import { environmentChanges, headingOf, seriesId, splitSeriesId } from './names.ts';

const ALL = 2 ** 31 - 1;

export interface SeriesDetail extends Series {
  /** `index` is the first point after the change. */
  environmentChanges: (EnvironmentChange & { index: number })[];
}

/** A link may name a track that has since become part of another. */
export async function currentTrackId(store: Store, id: string): Promise<string> {
  const alias = await store.query((db) =>
    db.selectFrom('track_aliases').select('track_id').where('id', '=', id).executeTakeFirst(),
  );
  return alias?.track_id ?? id;
}

export async function currentSeriesId(store: Store, id: string): Promise<string> {
  const { trackId, metric } = splitSeriesId(id);
  return seriesId(await currentTrackId(store, trackId), metric);
}

/** With `last`, only what the track's newest runs gave. */
export async function loadSeries(store: Store, id: string, last = ALL): Promise<SeriesDetail | undefined> {
  const { trackId, metric } = splitSeriesId(await currentSeriesId(store, id));
  const [track] = await readTracks(store, { trackId });
  const series = track && (await loadTrackSeries(store, track, last)).find((each) => each.metric === metric);
  if (!series) return undefined;
  const changes = series.points
    .slice(1)
    .flatMap((point, at) =>
      environmentChanges(series.points[at], point).map((change) => ({ ...change, index: at + 1 })),
    );
  return { ...series, environmentChanges: changes };
}

/** One track's series at a time, since a lab's year is too much to hold at once. */
export async function* eachTrackSeries(store: Store, filter: TrackFilter = {}): AsyncGenerator<Series[]> {
  for (const track of await readTracks(store, filter)) yield loadTrackSeries(store, track);
}

export async function loadTrackSeries(store: Store, track: Track, last = ALL): Promise<Series[]> {
  const rows = await store.query((db) =>
    db
      .selectFrom('points')
      .innerJoin('series_runs', 'series_runs.run_id', 'points.run_id')
      .select(['points.run_id as runId', 'cell_id as cellId', 'commit_id as commit', 'points.started_ms'])
      .select(['suite', 'browser', 'os', 'driver', 'facts', 'body'])
      .where('track_id', '=', track.id)
      .where('points.started_ms', '<=', LATEST_START_MS)
      .orderBy('points.started_ms', 'desc')
      .orderBy('points.run_id', 'desc')
      .limit(last)
      .execute(),
  );
  const byMetric = new Map<string, Series>();
  const facts = new Map<string, PointFacts>();
  for (const { body, facts: pointFacts, started_ms, ...origin } of rows.reverse()) {
    const known: PointFacts = JSON.parse(pointFacts);
    const { method = 1, hasLook, textureFormat } = known;
    const startedAt = new Date(Number(started_ms)).toISOString();
    const point: Point = { ...origin, startedAt, ...(textureFormat && { textureFormat }) };
    facts.set(point.runId, known);
    const timed = { ...point, method: String(method) };
    const scored = { ...point, scale: hasLook ? 'best of its look' : OWN_SCALE };
    for (const [metric, value] of Object.entries<number>(JSON.parse(body))) {
      const series = byMetric.get(metric) ?? { ...headingOf(track, metric), values: [], points: [], facts };
      byMetric.set(metric, series);
      series.values.push(value);
      series.points.push(metric.startsWith('quality.') ? scored : series.exact ? point : timed);
    }
  }
  return [...byMetric.values()];
}

/** For sparklines: by series ID, the values of its track's newest `count` runs, oldest first. */
export async function latestValues(
  store: Store,
  ids: string[],
  count = 30,
): Promise<Record<string, number[]>> {
  const latest: Record<string, number[]> = {};
  for (const [trackId, wanted] of groupBy(ids.map(splitSeriesId), (each) => each.trackId)) {
    const rows = await store.query((db) =>
      db
        .selectFrom('points')
        .select('body')
        .where('track_id', '=', trackId)
        .where('started_ms', '<=', LATEST_START_MS)
        .orderBy('started_ms', 'desc')
        .orderBy('run_id', 'desc')
        .limit(count)
        .execute(),
    );
    const points = rows.reverse().map(({ body }) => JSON.parse(body) as Record<string, unknown>);
    for (const { metric } of wanted) {
      const values = points.map((values) => values[metric]);
      latest[seriesId(trackId, metric)] = values.filter((value) => typeof value === 'number');
    }
  }
  return latest;
}

/** By cell ID, the track that each of a run's cells joined. Empty for a run that joined none. */
export async function tracksOfRun(store: Store, runId: string): Promise<Record<string, string>> {
  const rows = await store.query((db) =>
    db.selectFrom('points').select(['cell_id', 'track_id']).where('run_id', '=', runId).execute(),
  );
  return Object.fromEntries(rows.map((row) => [row.cell_id, row.track_id]));
}

export interface RunPoint {
  values: Record<string, number>;
  facts: PointFacts;
  /** Its track has no earlier point. */
  isFirst: boolean;
}

/** By cell ID, what each of a run's cells gave its track. */
export async function pointsOfRun(store: Store, runId: string): Promise<Map<string, RunPoint>> {
  const rows = await store.query((db) =>
    db
      .selectFrom('points')
      .select(['cell_id', 'started_ms', 'facts', 'body'])
      .select((eb) =>
        eb
          .selectFrom('points as all')
          .select(({ fn }) => fn.min('all.started_ms').as('ms'))
          .whereRef('all.track_id', '=', 'points.track_id')
          .as('first_ms'),
      )
      .where('run_id', '=', runId)
      .execute(),
  );
  return new Map(
    rows.map(({ cell_id, started_ms, first_ms, facts, body }) => [
      cell_id,
      {
        values: JSON.parse(body),
        facts: JSON.parse(facts),
        isFirst: Number(first_ms) === Number(started_ms),
      },
    ]),
  );
}
