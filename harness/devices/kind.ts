import type { DeviceInfo } from '../../results/record/format.ts';
import type { Capability, Device, DeviceOptions } from './device.ts';
import type { DeviceListing } from './listing.ts';

type Log = (message: string) => void;

/** What is known of a kind of device without connecting to one. Its other modules load only when they are used. */
export interface DeviceKind {
  /** The `--device` value, and `info.kind`. */
  name: DeviceInfo['kind'];
  /** What may follow a colon in `--device`, such as `SERIAL`. */
  which?: string;
  has: Capability[];
  /** It runs on a battery and must cool between trials. */
  isPhone: boolean;
  /** Seconds, for estimates until trials have been timed. None was measured on a phone. */
  assumed: {
    /** Starting the browser or its driver, and the self-test. */
    startS: number;
    /** From asking for a page to its first timed frame, and the readings after the last. */
    loadS: number;
    /** The picture check and the reference picture. */
    replayChecksS: number;
  };
  /** `which` is what follows the colon in `--device`. The device stays claimed until it is closed. */
  connect(which: string | undefined, options: DeviceOptions): Promise<Device>;
  /** Only where there can be several. `id` is the `info.id` of one that is ready, and is a valid `which` too. */
  findAll?(log: Log, signal?: AbortSignal): Promise<{ which: string; id: string | null }[]>;
  /** Where more may come while a run is under way: tells of each that is there, until the function that it gives is called. */
  watch?(onPresent: (which: string) => void): Promise<() => void>;
  /** Starts no browser. */
  list(log: Log): Promise<DeviceListing[]>;
}
