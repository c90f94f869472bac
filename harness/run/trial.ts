/** The last step of a run: one cell's trial in one round. */
import { frameMsByTenth } from '../../results/measures/drift.ts';
import { measureTrial } from '../../results/measures/metrics.ts';
import { countedTrials, keepsThrottling, throttledTrials } from '../../results/record/standing.ts';
import { percentile } from '../../results/statistics/describe.ts';
import { trialSchema, type Reading, type Trial } from '../../results/record/format.ts';
import { SCRIPT_HZ, type TrialResult } from '../../runtime/measure/protocol.ts';
import { sampledProbe } from '../probes/periodic.ts';
import { ProbeSession } from '../probes/session.ts';
import { PageError } from '../subjects/program.ts';
import { labelOf, type LiveCell } from './cells.ts';
import { checkAdapter, checkRecord } from './checks.ts';
import type { TrialStart } from './conditions/index.ts';
import type { RunContext } from './context.ts';
import { judgeTrial } from './marks.ts';
import { withRetries } from './retry.ts';
import { alignSamples } from './align-samples.ts';
import { GPU_TIMES, knownWorkOf, otherWork, workOf } from './work.ts';

/** After this many rounds in a row with no trial that counts, trying harder is a waste of the night. */
const HOPELESS_ROUNDS = 2;

const drawnSchema = trialSchema.pick({
  method: true,
  adapter: true,
  frameMs: true,
  cpuMs: true,
  countsByFrame: true,
  gpuMsByPass: true,
  refreshHz: true,
  pacedHz: true,
  errors: true,
});

const foundSchema = trialSchema
  .pick({ appFigures: true, capHz: true, marks: true, gpuMsByPass: true })
  .partial();

/** One cell's turn in one round: a trial, and more while they are left out. Each is stored at once. */
export async function measureCell(
  context: RunContext,
  live: LiveCell,
  round: number,
  all: LiveCell[],
): Promise<void> {
  const { store, progress, journal, timetable, conditions, suite } = context;
  const { cell, trials } = live;
  const { trialsDone, trialsPlanned } = timetable.count(all);
  const label = `Trial ${trialsDone + 1}/${trialsPlanned}: ${labelOf(cell)}, ${cell.mode}`;
  const hopeless = (): boolean => lostRounds(live) >= HOPELESS_ROUNDS;
  const retries = hopeless() && keepsThrottling(trials) ? 0 : suite.protocol.retries;
  let tookMs = 0;
  let last: Trial | undefined;

  for (let left = retries; left >= 0 && (!last || last.excluded); left--) {
    await conditions.charge();
    const startMs = performance.now();
    const outcome = await withRetries(context, label, () =>
      runTrial(context, live, round, usualRefreshHz(all)),
    );
    tookMs += performance.now() - startMs;
    if (outcome instanceof PageError)
      return fail(context, live, `The trial of round ${round + 1} failed: ${outcome.message}`);
    last = outcome;
    trials.push(measureTrial(last, cell.mode));
    await store.addTrial(last);
    if (last.coolDown?.cooled === false)
      journal.warn('Some trials began before the device had cooled. They are marked "not-cooled".');
    if (last.excluded)
      progress.note(`${label} is left out${left > 0 ? ' and will be tried again' : ''}: ${why(last)}`);
  }
  live.done.add(round);
  timetable.record(live, tookMs);
  const spent = hopeless() || (countedTrials(trials).length === 0 && live.done.size >= suite.maxTrials);
  if (last?.excluded && spent && throttledTrials([last]).length === 0)
    await fail(context, live, `Its trials kept being left out: ${why(last)}.`);
}

/** One fresh launch and a cool-down. Only light samples are taken during the timed frames, except in a soak. */
async function runTrial(
  { subject, session, device, conditions, progress, canHold, suite: { protocol, targetHz } }: RunContext,
  { cell, program, scene, adapter, trials }: LiveCell,
  round: number,
  usualRefreshHz: number,
): Promise<Trial> {
  const settings = await conditions.beforeLoad();
  // Starting, loading and compiling heat a phone, so it cools after them if its screen will stay on that long.
  const hold = canHold && protocol.keepScreenOn && !settings?.keepScreenOn?.refused;
  let start: TrialStart | undefined;
  const coolDown = async (): Promise<void> => {
    start = await conditions.startTrial();
    // The cool-down's last reading would otherwise stand for the whole trial.
    progress.detail(`${hold ? '' : 'loading and '}drawing ${scene.frames} frames`);
  };
  if (!hold) await coolDown();
  const soak = scene.frames / SCRIPT_HZ >= protocol.soakFrom;
  const attempt = trials.filter((trial) => trial.round === round).length;
  const bytesBefore = session.bytesSent();

  return session.launch(program, async (instance) => {
    const probes = new ProbeSession(
      [
        sampledProbe(() => device.sample(), protocol.sampleEvery * 1000),
        ...(instance.probes ?? device.probes),
      ],
      { paced: cell.mode === 'paced', memoryEveryMs: soak ? protocol.memoryEvery * 1000 : undefined },
    );
    const job = { kind: 'trial', config: cell.config, scene, mode: cell.mode, targetHz, hold } as const;
    const result = await instance.run(job, { probes, whileHeld: coolDown }).finally(() => probes.stop());
    const isRounded = device.ignoresFlags?.() ?? false;
    if (!start) throw new PageError('The page did not wait for the cool-down.');
    const drawn = checkRecord(drawnSchema, isRounded ? withoutGpuTimes(result) : result);
    checkAdapter(drawn.adapter, adapter);
    if (drawn.frameMs.length === 0) throw new PageError('The page timed no frames.');

    const gauged = await device.gauge?.();
    const probed = await probes.results();
    Object.assign(probed.after, gauged);
    const timeline = await alignSamples(probed.samples, instance, result);
    const { marks = [], ...found } = checkRecord(foundSchema, (await instance.finish?.()) ?? {});
    const work = workOf(drawn.countsByFrame);
    const unlike = otherWork(
      { ...drawn, work },
      { replay: cell.replay, trials, isScripted: subject.isScripted },
    );
    const canDrift = conditions.isPhone && !drawn.adapter.software;
    const knownWork = canDrift ? knownWorkOf(scene, work, trials, subject.isScripted) : undefined;
    return {
      // Derived, so that the store cannot hold one try twice.
      id: `${cell.id}.${round}.${attempt}`,
      cellId: cell.id,
      round,
      attempt,
      startedAt: start.startedAt,
      ...drawn,
      ...found,
      work,
      ...timeline,
      ...judgeTrial({
        result,
        soak,
        start,
        probed,
        samples: timeline.samples,
        knownWork,
        usualRefreshHz,
        otherWork: unlike,
        ownMarks: marks,
      }),
      telemetry: { before: start.before, after: { ...probed.after, jsHeapKb: heapOf(result, isRounded) } },
      transferredBytes: session.bytesSent() - bytesBefore,
      protocol,
      settings,
      coolDown: start.coolDown,
      coolLimits: start.coolLimits,
      frameMsByTenth: knownWork && frameMsByTenth(drawn.frameMs),
      soak,
      presented: probed.presented,
    };
  });
}

function withoutGpuTimes(result: TrialResult): TrialResult {
  const counts = Object.entries(result.countsByFrame ?? {}).filter(([key]) => !key.startsWith(GPU_TIMES));
  return { ...result, gpuMsByPass: null, countsByFrame: Object.fromEntries(counts) };
}

async function fail({ store, progress }: RunContext, { cell }: LiveCell, failure: string): Promise<void> {
  cell.failure = failure;
  progress.note(`${labelOf(cell)}, ${cell.mode}: ${failure}`);
  await store.saveCell(cell);
}

/** How many of its latest rounds, in a row, have no trial that counts. */
function lostRounds({ done, trials }: LiveCell): number {
  const latestCounted = Math.max(-1, ...countedTrials(trials).map(({ round }) => round));
  return [...done].filter((round) => round > latestCounted).length;
}

/** Left-out trials vote too, so that one odd first trial does not condemn all the rest. */
function usualRefreshHz(all: LiveCell[]): number {
  const rates = all.flatMap(({ trials }) => trials.flatMap(({ refreshHz }) => refreshHz ?? []));
  return rates.length > 0 ? percentile(rates, 50) : NaN;
}

function why({ marks = [] }: Trial): string {
  return marks.map(({ detail }) => detail).join('; ');
}

function heapOf({ jsHeapBytes }: TrialResult, isRounded: boolean): Reading {
  if (isRounded)
    return { value: null, reason: 'the browser ignores its flags, and so rounds the size of its heap' };
  return typeof jsHeapBytes === 'number'
    ? { value: Math.round(jsHeapBytes / 1024) }
    : { value: null, reason: 'the browser does not report its heap' };
}
