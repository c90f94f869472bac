import { execFileSync } from 'node:child_process';
import { performance } from 'node:perf_hooks';
import { execa } from 'execa';
import { killTreeOf } from '../../../system/process-tree.ts';

/** What a stand-in app does. It comes from its APK's version name, and from the extra `behaviour`. */
export interface Behaviour {
  /** How many refreshes each frame lasts, over and over. */
  refreshes?: number[];
  /** Stands for the key that signed it. */
  key?: string;
  /** A frame's number, and what it logs as that is shown. */
  logs?: [frame: number, text: string][];
  /** `reason` is `ApplicationExitInfo`'s. */
  dies?: { frame: number; reason: number; status?: number };
  /** Its dialog stays up, and its process with it. */
  anrAtFrame?: number;
  /** Its surface is remade, under another number. */
  remadeAtFrame?: number;
  writes?: { path: string; text: string };
  /** A real program that draws through Mesa, whose every swap is a frame. `dir` is for its output. */
  program?: { words: string[]; dir: string };
}

export const monotonicMs = () => performance.now();
export const epochS = (ms = monotonicMs()) => (performance.timeOrigin + ms) / 1000;

/** One process of a native app. */
export class App {
  readonly startMs = monotonicMs();
  readonly name: string;
  readonly pid: number;
  readonly behaviour: Behaviour;
  readonly #periodMs: number;
  readonly #shownMs: number[] = [];
  #stopped?: Behaviour['dies'];
  #child?: ReturnType<typeof execa>;

  constructor(name: string, pid: number, behaviour: Behaviour, refreshHz: number) {
    this.name = name;
    this.pid = pid;
    this.behaviour = behaviour;
    this.#periodMs = 1000 / refreshHz;
    if (behaviour.program) this.#run(behaviour.program);
  }

  /** When each frame so far reached the screen. */
  frames() {
    const { refreshes = [1], dies, anrAtFrame, program } = this.behaviour;
    const [shown, last] = [this.#shownMs, this.#stopped?.frame ?? dies?.frame ?? anrAtFrame ?? Infinity];
    const nextMs = () =>
      (shown.at(-1) ?? this.startMs) + this.#periodMs * refreshes[shown.length % refreshes.length];
    while (!program && shown.length < last && nextMs() <= monotonicMs()) shown.push(nextMs());
    return shown;
  }

  get exit() {
    const { dies } = this.behaviour;
    return this.#stopped ?? (dies && this.frames().length >= dies.frame ? dies : undefined);
  }

  stop(reason: number) {
    this.#stopped = this.exit ?? { frame: this.frames().length, reason };
    if (this.#child) killTreeOf(this.#child);
  }

  /** With no period, Mesa's HUD writes a line at each swap. A frame is shown at the next free refresh. */
  #run({ words, dir }: NonNullable<Behaviour['program']>) {
    execFileSync('sh', ['-c', 'rm -f fps; mkfifo fps'], { cwd: dir });
    const env = { GALLIUM_HUD: 'fps', GALLIUM_HUD_PERIOD: '0', GALLIUM_HUD_DUMP_DIR: dir };
    const script = 'cat fps & "$@" >>output';
    this.#child = execa('sh', ['-c', script, 'sh', ...words], {
      cwd: dir,
      env,
      reject: false,
      detached: true,
    });
    this.#child.stdout?.on('data', (text) => {
      for (let swaps = String(text).split('\n').length - 1; swaps > 0; swaps--) {
        const refreshMs = Math.ceil(monotonicMs() / this.#periodMs) * this.#periodMs;
        this.#shownMs.push(Math.max(refreshMs, (this.#shownMs.at(-1) ?? 0) + this.#periodMs));
      }
    });
    void this.#child.then(() => (this.#stopped ??= { frame: this.#shownMs.length, reason: 1 }));
  }
}
