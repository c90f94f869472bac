import type { DeviceInfo, Mode, PageErrorReport, Scenario, SwitchValues } from '../record/format.ts';

/** One cell on one device, followed from run to run. Each of its metrics is a series. */
export interface Track {
  id: string;
  ref: string;
  device: Pick<DeviceInfo, 'id' | 'kind' | 'name' | 'standIn'>;
  software: boolean;
  invented?: boolean;
  scenario: Scenario;
  mode: Mode;
  /** This and `suite` are the newest run's. Renaming either splits nothing. */
  configName: string;
  suite: string;
  declaredConfig: SwitchValues;
  /** Every metric that has had a value. */
  metrics: string[];
}

/** What can move a series when the code has not changed. */
export interface Environment {
  browser: string;
  os: string;
  /** The adapter's name, with the driver's version where the browser tells it. Null if no trial ran. */
  driver: string | null;
  /** The trials' timing method. Only the points of noisy series have one. */
  method?: string;
  /** What pictures were scored against. Only the points of scores have one. */
  scale?: string;
  textureFormat?: string;
}

export interface EnvironmentChange {
  what: keyof Environment;
  from: string;
  to: string;
}

/** Where a value came from. */
export interface Point extends Environment {
  runId: string;
  cellId: string;
  suite: string;
  startedAt: string;
  commit: string;
}

/** What a point has besides its figures. */
export interface PointFacts {
  worldId: string;
  worldContent?: string;
  /** A hash of the scenario, config and protocol with terralab's defaults and presets filled in. */
  setup: string;
  /** Its trials' timing method; 1 if absent. */
  method?: number;
  /** Whether its scores are against the best picture of its look. */
  hasLook?: boolean;
  textureFormat?: string;
  /** Why its picture could not be compared with the track's earlier ones. */
  pictureUnknown?: string;
  errors?: PageErrorReport[];
}

export interface SeriesHeading {
  /** `TRACK:METRIC`. */
  id: string;
  /** Device, scenario, mode, config and metric, in words. */
  name: string;
  track: Track;
  /** Such as `frameMs`, `gpuMs.pages`, `counters.drawCalls` or `quality.psnrDb`. */
  metric: string;
  /** A counter or a picture's score, which carries no noise. */
  exact: boolean;
}

export interface Series extends SeriesHeading {
  /** Oldest first, one for each of `points`. */
  values: number[];
  points: Point[];
  /** By run ID. The series of one track share it. */
  facts: Map<string, PointFacts>;
}

export const OWN_SCALE = 'own tier and mesh';
