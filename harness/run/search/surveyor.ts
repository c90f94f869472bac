import pLimit from 'p-limit';
import { deviceLabel } from '../../../results/record/device-name.ts';
import type { Replay, SwitchValues } from '../../../results/record/format.ts';
import { deviceConnector } from '../../devices/connect.ts';
import type { Device } from '../../devices/device.ts';
import { PageError, UnsupportedError } from '../../subjects/program.ts';
import { Session } from '../../subjects/session.ts';
import type { SubjectBuild } from '../../subjects/subject.ts';
import { withoutFaultyApis } from '../../subjects/self-test.ts';
import type { LiveCell } from '../cells.ts';
import type { RunContext } from '../context.ts';
import { replayCell, type References } from '../replay.ts';
import { withRetries } from '../retry.ts';

/** A config's counters, memory and picture, which barely depend on the device. Each is found once for all of them. */

export interface Surveyed {
  replay: Replay;
  /** The device that drew it. */
  by: string;
}

/** Where surveys are drawn. */
interface Easel {
  session: Session;
  device: Device;
  /** The API that works there. */
  api?: SwitchValues[string];
  references: References;
}

export class Surveyor {
  readonly #found = new Map<string, Promise<Surveyed | PageError>>();
  readonly #easels = new Map<Device, Easel>();
  #desktop?: Promise<Easel | undefined>;
  #desktopSession?: Session;
  /** A phone has one page at a time. */
  readonly #inTurn = pLimit(1);

  /** What an earlier process found. */
  recall(surveys: Record<string, Surveyed> = {}): void {
    for (const [name, surveyed] of Object.entries(surveys)) this.#found.set(name, Promise.resolve(surveyed));
  }

  /** A phone's surveys go to this machine, if it has a GPU. */
  async easelFor(context: RunContext, build: SubjectBuild): Promise<Easel> {
    const { session, device, conditions } = context;
    const desktop = conditions.isPhone && (await (this.#desktop ??= this.#openDesktop(context, build)));
    return desktop || this.#easelOn(session, device);
  }

  survey(context: RunContext, easel: Easel, live: LiveCell): Promise<Surveyed | PageError> {
    const { configName } = live.cell;
    const found = this.#found.get(configName) ?? this.#draw(context, easel, live);
    this.#found.set(configName, found);
    found.catch(() => this.#found.delete(configName));
    return found;
  }

  async close(): Promise<void> {
    await this.#desktopSession?.close();
  }

  #easelOn(session: Session, device: Device): Easel {
    if (!this.#easels.has(device)) this.#easels.set(device, { session, device, references: new Map() });
    return this.#easels.get(device) as Easel;
  }

  async #openDesktop({ signal, progress }: RunContext, build: SubjectBuild): Promise<Easel | undefined> {
    const session = (this.#desktopSession = new Session({
      connect: deviceConnector('desktop'),
      signal,
      progress,
    }));
    const found = await session.runJob({ kind: 'self-test' }, build.selfTest).catch(() => undefined);
    const apis = found ? withoutFaultyApis(found).apis : {};
    const api = Object.keys(apis).find((each) => apis[each].adapter?.software === false);
    if (api) return { ...this.#easelOn(session, await session.device()), api };
    this.#desktopSession = undefined;
    return session.close().then(() => undefined);
  }

  async #draw(context: RunContext, easel: Easel, live: LiveCell): Promise<Surveyed | PageError> {
    const { session, device, api, references } = easel;
    const cell = { ...live.cell, config: { ...live.cell.config, ...(api && { api }) } };
    const isOwn = device === context.device;
    const play = (): Promise<Replay> =>
      replayCell(
        { ...context, session },
        { ...live, cell, adapter: isOwn ? live.adapter : {} },
        references,
        true,
      );
    const first = await play().catch((error: unknown) =>
      error instanceof UnsupportedError ? error : undefined,
    );
    if (!isOwn && (!first || first instanceof PageError))
      return this.#inTurn(() => this.#draw(context, this.#easelOn(context.session, context.device), live));
    const replay = first ?? (await withRetries(context, `Survey of ${cell.configName}`, play));
    return replay instanceof PageError ? replay : { replay, by: deviceLabel(device.info) };
  }
}
