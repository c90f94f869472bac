import pTimeout from 'p-timeout';
import { defaultCacheDir } from '../../bake/routes.ts';
import type { Job, JobKind, Jobs } from '../../runtime/measure/protocol.ts';
import type { Progress } from '../../system/progress.ts';
import type { Connect } from '../devices/connect.ts';
import type { Capability, Device } from '../devices/device.ts';
import { timeoutsFor, type Instance, type Program, type Timeouts } from './program.ts';
import { startPageServer, type PageServer } from './server.ts';

export interface SessionOptions {
  connect: Connect;
  signal: AbortSignal;
  progress: Progress;
  timeouts?: Timeouts;
  needs?: Capability;
  /** Runs after each launch, whatever its outcome. What it throws takes the outcome's place. */
  afterEach?(): Promise<void>;
}

/** A connection to one device, and the server that it loads pages from. Both start on first use. */
export class Session {
  readonly #options: SessionOptions;
  #server?: PageServer;
  #connection?: Promise<{ device: Device; server: PageServer }>;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  async device(): Promise<Device> {
    return (await this.#connected()).device;
  }

  bytesSent(): number {
    return this.#server?.bytesSent() ?? 0;
  }

  /** Launches the program afresh, and closes it after `use`. */
  async launch<Launched extends Instance, Value>(
    program: Program<Launched>,
    use: (instance: Launched) => Promise<Value>,
  ): Promise<Value> {
    const { signal, timeouts = timeoutsFor(), afterEach } = this.#options;
    const connection = await this.#connected();
    signal.throwIfAborted();
    return program
      .launch({ ...connection, timeouts, signal })
      .then((instance) =>
        // A page that will not close must not cost the result. Closing the device ends it.
        use(instance).finally(() =>
          pTimeout(instance.close(), { milliseconds: timeouts.startMs, signal }).catch(() => {}),
        ),
      )
      .finally(afterEach);
  }

  runJob<Kind extends JobKind>(job: Job<Kind>, program: Program): Promise<Jobs[Kind]['result']> {
    return this.launch(program, (instance) => instance.run(job));
  }

  async close(): Promise<void> {
    try {
      await (await this.#connection?.catch(() => undefined))?.device.close();
    } finally {
      await this.#server?.close();
    }
  }

  #connected(): Promise<{ device: Device; server: PageServer }> {
    const { connect, signal, progress, needs } = this.#options;
    return (this.#connection ??= (async () => {
      signal.throwIfAborted();
      const server = (this.#server = await startPageServer());
      const device = await connect({
        serverPort: server.port,
        cacheDir: defaultCacheDir(),
        signal,
        log: progress.note,
        needs,
      });
      return { device, server };
    })());
  }
}
