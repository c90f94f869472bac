/** Adds runs to their series. Call these in a transaction. A run can join again, and runs can join in any order. */
import { groupBy } from '../../system/collections.ts';
import { isFuture } from '../record/dates.ts';
import type { Cell } from '../record/format.ts';
import type { MeasuredRun, MeasuredTrial } from '../measures/metrics.ts';
import { findRun, readMeasuredRun } from '../database/read.ts';
import type { Database } from '../database/schema.ts';
import { errorsOf } from '../verdicts/errors.ts';
import type { PointFacts, Track } from './format.ts';
import { identityOf, type Identity } from './identity.ts';
import { sightLook } from './looks.ts';
import { valuesOf } from '../figures/followed.ts';
import { RECENT_POINTS, type SeriesTables } from '../database/tables/series.ts';
import { isTracked, trackIdFor, trackOf, type TrackedRun, type TrackState } from './track.ts';

/** Rows in one statement, to stay within the databases' limits on parameters. */
const BATCH = 500;

interface Arrival {
  track: Omit<Track, 'metrics'>;
  state: TrackState;
  values: Record<string, number>;
  point: SeriesTables['points'];
}

export async function joinStoredRun(db: Database, runId: string): Promise<void> {
  const run = await findRun(db, runId);
  if (run && isTracked(run)) await joinRun(db, await readMeasuredRun(db, runId));
}

export async function joinRun(db: Database, { run, cells, trials }: MeasuredRun): Promise<void> {
  if (!isTracked(run)) return;
  // The store corrects the start of a run whose host's clock is ahead.
  const row = await db.selectFrom('runs').select('started_ms').where('id', '=', run.id).executeTakeFirst();
  const where = { run_id: run.id, started_ms: row?.started_ms ?? Date.parse(run.startedAt) };
  const { browser, os, driver } = run.device;
  const joined = await db
    .selectFrom('points')
    .select(['cell_id', 'track_id'])
    .where('run_id', '=', run.id)
    .execute();
  const earlierIds = new Map(joined.map((row) => [row.cell_id, row.track_id]));
  await db.deleteFrom('points').where('run_id', '=', run.id).execute();
  await db.deleteFrom('series_runs').where('run_id', '=', run.id).execute();
  await db
    .insertInto('series_runs')
    .values({ ...where, ref: run.ref, suite: run.suite, commit_id: run.build.commit, browser, os })
    .execute();

  const states = await readStates(db, run);
  const byCell = groupBy(trials, (trial) => trial.cellId);
  const arrivals = new Map<string, Arrival>();
  for (const cell of cells) {
    const own = byCell.get(cell.id) ?? [];
    if (!cell.replay && cell.failure === null && own.length === 0) continue;
    const track = trackOf(run, cell, own);
    const identity = identityOf(track, { ...cell, protocol: run.protocol, commit: run.build.commit });
    const id = earlierIds.get(cell.id) ?? trackIdFor(identity, states);
    if (arrivals.has(id)) continue;
    const { state, values, facts } = await observe(db, cell, own, identity, states.get(id));
    if (Object.keys(values).length === 0) continue;
    const adapter = own.length > 0 ? [own[0].adapter.name, driver].filter(Boolean).join(', ') : null;
    const record = { facts: JSON.stringify(facts), body: JSON.stringify(values) };
    const point = { ...where, track_id: id, cell_id: cell.id, driver: adapter, ...record };
    states.set(id, state);
    arrivals.set(id, { track: { id, ...track }, state, values, point });
  }
  const all = [...arrivals.values()];
  for (let start = 0; start < all.length; start += BATCH) await insert(db, all.slice(start, start + BATCH));
}

async function readStates(db: Database, { ref, device }: TrackedRun): Promise<Map<string, TrackState>> {
  const rows = await db
    .selectFrom('tracks')
    .select(['id', 'state'])
    .where((eb) => eb.and({ ref, device_id: device.id }))
    .orderBy('newest_ms', 'desc')
    .orderBy('id')
    .execute();
  return new Map(rows.map(({ id, state }) => [id, JSON.parse(state)]));
}

/** A cell's figures, with its picture and its world numbered among those that the track has had. */
async function observe(
  db: Database,
  cell: Cell,
  trials: MeasuredTrial[],
  identity: Identity,
  earlier?: TrackState,
): Promise<Pick<Arrival, 'state' | 'values'> & { facts: PointFacts }> {
  const values = valuesOf(cell, trials);
  const { looks, number, unknown } = await sightLook(db, earlier?.looks ?? [], cell);
  if (number !== undefined) values.picture = number;
  const { id: worldId, content } = cell.scenario.world;
  const worlds = [...new Set([...(earlier?.worlds ?? []), ...(content ? [content] : [])])];
  if (content) values.world = worlds.indexOf(content) + 1;
  // A cell that had no trial has not shown that its errors are gone.
  const errors = trials.length > 0 || cell.failure !== null ? errorsOf(cell, trials) : null;
  if (errors) values.pageErrors = errors.length;
  const facts = {
    worldId,
    worldContent: content,
    setup: identity.setup,
    method: trials.at(-1)?.method,
    hasLook: cell.replay?.look && true,
    textureFormat: trials.at(-1)?.adapter.blockFormat,
    pictureUnknown: unknown,
    errors: errors ?? undefined,
  };
  return { state: { identity, looks, worlds }, values, facts };
}

async function insert(db: Database, arrivals: Arrival[]): Promise<void> {
  const ids = arrivals.map(({ track }) => track.id);
  const rows = await db.selectFrom('tracks').selectAll().where('id', 'in', ids).execute();
  const stored = new Map(rows.map((row) => [row.id, row]));
  await db
    .insertInto('tracks')
    .values(arrivals.map((arrival) => trackRow(arrival, stored.get(arrival.track.id))))
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet(({ ref }) => ({
        suite: ref('excluded.suite'),
        config_name: ref('excluded.config_name'),
        newest_ms: ref('excluded.newest_ms'),
        revision: ref('excluded.revision'),
        recent: ref('excluded.recent'),
        state: ref('excluded.state'),
        body: ref('excluded.body'),
      })),
    )
    .execute();
  await db
    .insertInto('points')
    .values(arrivals.map(({ point }) => point))
    .execute();
}

function trackRow(
  { track, state, values, point }: Arrival,
  stored?: SeriesTables['tracks'],
): SeriesTables['tracks'] {
  const earlier: Track | undefined = stored && JSON.parse(stored.body);
  const newestMs =
    stored && !isFuture(stored.newest_ms) ? Math.max(point.started_ms, stored.newest_ms) : point.started_ms;
  const isLate = stored && earlier && newestMs > point.started_ms;
  const newest = isLate ? earlier : track;
  const { identity }: TrackState = isLate ? JSON.parse(stored.state) : state;
  const metrics = [...new Set([...(earlier?.metrics ?? []), ...Object.keys(values)])].sort();
  const recent = new Map<number, number>(JSON.parse(stored?.recent ?? '[]'));
  if ('frameMs' in values) recent.set(point.started_ms, Number(values.frameMs.toPrecision(5)));
  else recent.delete(point.started_ms);
  return {
    id: track.id,
    ref: track.ref,
    device_id: track.device.id,
    suite: newest.suite,
    scenario: track.scenario.name,
    mode: track.mode,
    config_name: newest.configName,
    newest_ms: newestMs,
    revision: (stored?.revision ?? 0) + 1,
    reviewed: 0,
    recent: JSON.stringify([...recent].sort(([a], [b]) => a - b).slice(-RECENT_POINTS)),
    state: JSON.stringify({ ...state, identity }),
    body: JSON.stringify({ ...newest, metrics }),
  };
}
