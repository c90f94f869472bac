import pLimit from 'p-limit';
import type { DeviceInfo, Telemetry } from '../../../results/record/format.ts';
import { foregroundProblem } from '../../probes/foreground.ts';
import type { Readers } from '../../probes/phone.ts';
import type { DeviceNotes } from '../../probes/probe.ts';
import {
  DeviceGoneError,
  DeviceUpdatedError,
  type AppHost,
  type AppliedProtocol,
  type Device,
  type PhoneProtocol,
} from '../device.ts';
import { withMessages, type DevicePage } from '../messages.ts';
import { BrowserClosedError, type PhoneBrowser } from './browser.ts';
import { requireRam, requireStorage } from './capacity.ts';
import { awaitPower, runHubCommand } from './hub.ts';
import { identify } from './identify.ts';
import type { Journal } from './journal.ts';
import type { PhoneConnection } from './connection.ts';
import type { PhoneSettings } from './phones-file.ts';
import { PAGE_ORIGIN } from './ports.ts';
import { PhoneSetup } from './protocol.ts';
import { requireUnlocked, wake } from './readiness.ts';
import type { Teardown } from './teardown.ts';

const RECONNECT_TIMEOUT_MS = 60_000;

export interface PhoneParts {
  info: DeviceInfo;
  /** The system image. */
  build: string;
  warnings: string[];
  notes: DeviceNotes;
  connection: PhoneConnection;
  journal: Journal;
  browser: PhoneBrowser;
  readers: Readers;
  hub: PhoneSettings['hub'];
  teardown: Teardown;
  /** The user's Ctrl-C. */
  signal: AbortSignal;
  /** Aborted as the device closes. */
  closing: AbortController;
  log(message: string): void;
}

export function asDevice(parts: PhoneParts): Device {
  const { info, connection, journal, browser, readers, hub, teardown, closing, log } = parts;
  const signal = AbortSignal.any([parts.signal, closing.signal]);
  const setup = new PhoneSetup(journal, closing.signal);
  let protocol: PhoneProtocol | undefined;
  const oneAtATime = pLimit(1);
  teardown.add('finish the last change', () => oneAtATime(() => {}));

  /** Changes to the phone run one at a time, and the current one finishes before the teardown restores anything. */
  function change<Value>(work: () => Promise<Value>): Promise<Value> {
    return oneAtATime(() => (closing.signal.throwIfAborted(), work())).catch(async (error) => {
      if (signal.aborted || error instanceof DeviceGoneError || (await connection.isConnected())) throw error;
      throw new DeviceGoneError('The connection to the phone was lost.');
    });
  }

  function reconnect(timeoutMs = RECONNECT_TIMEOUT_MS): Promise<void> {
    return change(async () => {
      if (await connection.isConnected()) return;
      log(`Waiting for ${info.name} to come back`);
      await connection.waitForPhone(timeoutMs, signal);
      await browser.stop();
      // It may have restarted, which ends fixed-performance mode.
      if (protocol) await setup.apply(connection.phone, protocol);
      await connection.servePage();
    });
  }

  async function openOnce(url: string): Promise<DevicePage> {
    const screen = await change(() => wake(connection.phone));
    // Starting Chrome is what brings it to the front.
    if (foregroundProblem(screen)) await browser.stop();
    closing.signal.throwIfAborted();
    return withMessages(await browser.open(url));
  }

  async function open(pagePath: string): Promise<DevicePage> {
    const url = new URL(pagePath, PAGE_ORIGIN).href;
    await reconnect();
    const wasStarted = browser.isStarted;
    try {
      return await openOnce(url);
    } catch (error) {
      if (error instanceof BrowserClosedError) throw error;
      await browser.stop();
      // A session that was already there may have died unnoticed. A fresh one would only fail again.
      if (!wasStarted || signal.aborted || error instanceof DeviceUpdatedError) throw error;
      await reconnect();
      return openOnce(url);
    }
  }

  async function setPower(commands: NonNullable<typeof hub>, state: 'on' | 'off'): Promise<void> {
    const what = "the hub's power";
    await change(async () => {
      await journal.record(what, { hubCommand: commands.on });
      await runHubCommand(commands[state]);
      if (state === 'on') await journal.forget(what);
    });
    const sample = (): Promise<Telemetry> => reconnect().then(readers.sample);
    await awaitPower(state, sample, signal);
  }

  const apps: AppHost = {
    async ready() {
      await reconnect();
      await change(() => requireUnlocked(connection.phone));
      const { build } = await change(() => identify(connection.phone));
      if (build !== parts.build) throw new DeviceUpdatedError(parts.build, build);
    },
    read: readers.runScript,
    adb: (words, timeoutMs) =>
      change(() => connection.phone.with({ signal, timeoutMs }).run(...words)).then(
        ({ stdout, stderr }) => `${stdout}\n${stderr}`,
      ),
    undoWith: (what, script) => change(() => journal.record(what, { script })),
  };

  return {
    ...readers,
    apps,
    info,
    warnings: parts.warnings,
    notes: parts.notes,
    open,
    reconnect,
    async requireRoom(footprint) {
      const phone = connection.phone.with({ signal });
      await requireStorage(phone, footprint.storageMb);
      const { found, isTight } = await requireRam(phone, footprint);
      if (isTight) parts.warnings.push(found);
    },
    ignoresFlags: () => browser.ignoresFlags,
    closeBrowser: () => browser.stop(),
    applyProtocol: (wanted): Promise<AppliedProtocol> =>
      change(() => setup.apply(connection.phone, (protocol = wanted))),
    setPower: hub && ((state) => setPower(hub, state)),
    close() {
      closing.abort(new Error('The phone was closed.'));
      return teardown.run();
    },
  };
}
