/** Measures a device's noise floor and what the probes cost, from identical short trials. */
import { detectableChange } from '../../../results/alerts/sensitivity.ts';
import { geometricMean, mean, type Interval } from '../../../results/statistics/describe.ts';
import { noiseFloor, type Estimate, type NoiseFloor } from '../../../results/statistics/noise-floor.ts';
import type { SelfTestResult } from '../../../runtime/measure/protocol.ts';
import type { Size } from '../../../scenarios/input/fields.ts';
import { fitSuite } from '../../../scenarios/by-device.ts';
import { loadSuite, type Suite } from '../../../scenarios/suite.ts';
import { withDefaults } from '../../../scenarios/switches.ts';
import { EnvironmentError } from '../../../system/errors.ts';
import type { Progress } from '../../../system/progress.ts';
import { PAIR_TRIALS } from '../../automation/nightly/pair.ts';
import type { Device } from '../../devices/device.ts';
import { sampledProbe } from '../../probes/periodic.ts';
import { ProbeSession } from '../../probes/session.ts';
import { admit } from '../../subjects/terrain/admit.ts';
import type { TerrainSession } from '../../subjects/terrain/session.ts';
import { classify } from '../../run/device-class.ts';
import { sceneOf } from '../../subjects/terrain/scene.ts';

export const DEFAULT_SUITE = 'nightly';
/** A round is one trial with the probes and one without. No round beyond the fewest starts after `limitMs`. */
const ROUNDS = { fewest: 3, most: 6, limitMs: 60_000 };
const TRIAL_MS = 2000;
/** The first trial fills the caches, and gives the frame time by which the others' length is chosen. */
const FIRST_FRAMES = 4;
/** At a phone's size, a software GPU takes seconds for each frame. */
const SOFTWARE_SIZE: Size = { widthPx: 384, heightPx: 216 };

export interface Noise extends NoiseFloor, Size {
  standIn: boolean;
  software: boolean;
  scenario: string;
  config: string;
  trials: number;
  frames: number;
  frameMs: number;
  /** The slowdown that a night of `suite` finds. Its interval follows from that of `trialNoise`. */
  detectableChange: Estimate;
  suite: string;
}

interface Setup {
  session: TerrainSession;
  device: Device;
  selfTest: SelfTestResult;
  suite: Suite;
  progress: Progress;
}

/** Draws the suite's first scenario and config. For a suite of a user's page, it draws those of the default suite. */
export async function measureNoise({ session, device, selfTest, suite, progress }: Setup): Promise<Noise> {
  const terrain = suite.ownPage || suite.app ? loadSuite(DEFAULT_SUITE) : suite;
  const [{ name, declared, adapter }] = admit(terrain, selfTest).configs;
  const software = adapter.software === true;
  const fitted = fitSuite(terrain, await classify(device, selfTest, software));
  const [scenario] = fitted.scenarios;
  const size = software && fitted.size.widthPx > SOFTWARE_SIZE.widthPx ? SOFTWARE_SIZE : fitted.size;
  progress.step('Preparing the world');
  const scene = sceneOf(scenario, await session.addWorld(scenario.world), size);

  async function timeFrames(frames: number, probed: boolean): Promise<number> {
    const sampled = sampledProbe(() => device.sample(), suite.protocol.sampleEvery * 1000);
    const probes = new ProbeSession(probed ? [sampled, ...device.probes] : [], { paced: false });
    const job = { kind: 'trial', mode: 'saturated', targetHz: suite.targetHz } as const;
    const { frameMs, lostForeground } = await session.withPage((driver) =>
      driver
        .run({ ...job, config: withDefaults(declared), scene: { ...scene, frames } }, { probes })
        .finally(() => probes.stop()),
    );
    if (lostForeground) throw new EnvironmentError('Something covered the page during a trial. Try again.');
    if (!(mean(frameMs) > 0)) throw new EnvironmentError('The page timed no frames.');
    return mean(frameMs);
  }

  progress.step(`Measuring noise on ${device.info.name}`);
  const fitting = Math.ceil(TRIAL_MS / (await timeFrames(Math.min(FIRST_FRAMES, scene.frames), false)));
  const frames = Math.min(Math.max(fitting, FIRST_FRAMES), scene.frames);
  const [withProbes, without]: number[][] = [[], []];
  const endMs = performance.now() + ROUNDS.limitMs;
  for (let round = 0; round < ROUNDS.most && (round < ROUNDS.fewest || performance.now() < endMs); round++) {
    progress.detail(`round ${round + 1} of up to ${ROUNDS.most}`);
    // The order alternates, so that a warming device is not taken for the probes' cost.
    for (const probed of round % 2 === 0 ? [true, false] : [false, true])
      (probed ? withProbes : without).push(await timeFrames(frames, probed));
  }

  const floor = noiseFloor(withProbes, without);
  const { trials, maxTrials, sameWithin } = suite;
  const confirmRounds = {
    least: Math.max(trials, PAIR_TRIALS.least),
    most: Math.max(maxTrials, PAIR_TRIALS.most),
  };
  const changeAt = (noise: number): number => detectableChange(noise, { trials, confirmRounds, sameWithin });
  const { value, interval } = floor.trialNoise;
  return {
    standIn: device.info.standIn,
    software,
    suite: suite.name,
    scenario: scenario.name,
    config: name,
    ...size,
    trials: 2 * without.length,
    frames,
    frameMs: geometricMean(withProbes),
    ...floor,
    detectableChange: { value: changeAt(value), interval: interval.map(changeAt) as Interval },
  };
}
