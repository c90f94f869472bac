/** What a run measures. A run knows its subject only by these interfaces. */
import type { Pixels } from '../../results/pictures/pixels.ts';
import type { Cell, Replay, Run } from '../../results/record/format.ts';
import type {
  Adapter,
  ReferencePicture,
  ReplayResult,
  Scene,
  SelfTestResult,
  SwitchValues,
} from '../../runtime/measure/protocol.ts';
import type { NamedConfig, Skipped } from '../../scenarios/configs.ts';
import type { Size } from '../../scenarios/input/fields.ts';
import type { Scenario } from '../../scenarios/scenario.ts';
import type { Suite } from '../../scenarios/suite.ts';
import type { Progress } from '../../system/progress.ts';
import type { Capability } from '../devices/device.ts';
import type { Build } from './builds/checkout.ts';
import type { Program } from './program.ts';
import type { PageWatch } from './watch.ts';

/** One suite's subject. It loads its servers and codecs only when they are used, so that `--plan` stays quick. */
export interface Subject {
  needs: Capability;
  /** Every load does exactly the same work, whatever the clock. */
  isScripted: boolean;
  /** Where the subject is built from the user's repository, and not from terralab's. */
  project?: {
    /** The suite's folder. */
    dir: string;
    /** The folders that a build may leave it in, from the root of this checkout. */
    outputsIn(checkout: string): string[];
    /** Its files are used as they were committed, so nothing is built unless a command is named. */
    isSource?: boolean;
  };
  /** What is known before it runs. */
  plan: {
    configOf(declared: SwitchValues): SwitchValues;
    /** To a device that has none of it yet. */
    transferMb?(suite: Suite): number;
    /** Without the render targets. */
    gpuMb?(declared: SwitchValues): number;
  };
  /** Throws if two commits could not differ. */
  checkComparable?(): void;
  /** For a stored suite: gives it back with what was kept out of the store, or says why it cannot. */
  restoreSuite?(): Suite | string;
  /** Without `build`, it opens the subject as it stands. */
  open(
    build: Build | undefined,
    controls: { progress: Progress; signal: AbortSignal },
  ): Promise<SubjectBuild>;
  /** Decides which configs the device will run: by default, of the suite's. */
  admit(selfTest: SelfTestResult, configs?: NamedConfig[]): Admission;
  /** Adds the picture's scores and signature to a first replay. */
  scoreReplay(first: Replayed, picture: Pixels, player: Player): Promise<Partial<Replay>>;
}

/** One build of a subject, ready to be launched. Several devices can share it. */
export interface SubjectBuild {
  readonly label: string;
  readonly warnings: string[];
  /** Runs the self-test. */
  readonly selfTest: Program;
  readonly watches: PageWatch[];
  info(): Run['build'];
  fingerprint(): string;
  stage(scenario: Scenario, size: Size): Promise<Staged>;
  /** Makes ahead of time what these configs are sure to load. */
  prepare?(suite: Suite, configs: AdmittedConfig[]): Promise<void>;
  /** Cells that are given the same object may be launched at once. */
  programFor(declared: SwitchValues, scenario: Cell['scenario']): Program;
  withDefaults(declared: SwitchValues): SwitchValues;
  /** Names a switch value that this build does not have. */
  unknownSetting?(declared: SwitchValues): string | undefined;
  close(): Promise<void>;
}

/** A scenario as it is stored, and as a program is told of it. */
export interface Staged {
  scenario: Cell['scenario'];
  scene: Scene;
}

export interface AdmittedConfig extends NamedConfig {
  /** What every replay and trial of the config must report. */
  adapter: Partial<Adapter>;
}

export interface Admission {
  configs: AdmittedConfig[];
  skipped: Skipped[];
  warnings: string[];
  /** What the device cannot measure or use. */
  lacks: string[];
}

/** What one load's replay returned. The terrain fills in the fields of `ReplayResult`, and a user's page those of `Replay`. */
export type Replayed = Omit<Replay, 'picture'> &
  Pick<ReplayResult, 'png' | 'nearbyPngs' | 'framePngs' | 'reference'>;

/** Loads a cell's program again. */
export interface Player {
  replay(load: number): Promise<Replayed>;
  /** Drawn once for all the cells of a scenario that have this look. */
  reference(look: SwitchValues): Promise<ReferencePicture[]>;
}
