import type { Document } from '../../../results/reports/document.ts';
import type { PageMessage } from '../messages.ts';

/** What the link's server and the page on the phone say to each other. */

/** Every other path is the measured page's. */
export const LINK_PATH = '/__link';
export const NAME_CHARS = 60;

/** A short fixed workload, and what else the idle page can tell. */
export interface Gauge {
  /** What one pass of the workload costs the GPU. Null without WebGL2. */
  gpuMs: number | null;
  cpuMs: number;
  refreshHz: number;
  /** The smallest step of `performance.now()`. */
  clockMs: number;
  renderer: string;
  platform: string;
  isSecure: boolean;
  isAwake: boolean;
}

export type Order =
  | { type: 'open'; path: string }
  | { type: 'send'; message: PageMessage }
  | { type: 'close' }
  | { type: 'gauge' }
  | { type: 'result'; report: Document };

export type Command = Order & { id: number };

export interface Status {
  /** The device's name. */
  name: string;
  /** Absent while no run has the device. */
  run?: { step: string; trialsDone: number; trialsPlanned: number; leftS: number | null };
}

/** The page asks for its next command with each poll, and may answer the last. */
export interface Poll {
  /** New with each load of the page. */
  tab: string;
  /** It takes the device over from any other tab. */
  isFirst?: boolean;
  isHidden: boolean;
  /** The command that it is carrying out. */
  busyWith?: number;
  answer?: { id: number; value?: unknown; error?: string };
  name?: string;
}

export interface PollReply {
  status: Status;
  command?: Command;
}

/** Another tab has taken over. */
export const SUPERSEDED = 409;
