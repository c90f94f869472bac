import pTimeout from 'p-timeout';
import { validate, type DeviceInfo, type Telemetry } from '../../../results/record/format.ts';
import type { JobKind, PageEvent } from '../../../runtime/measure/protocol.ts';
import { messageOf } from '../../../system/errors.ts';
import { pause } from '../../../system/pause.ts';
import { missing } from '../../probes/probe.ts';
import { DeviceGoneError, DeviceUpdatedError, type Device, type DeviceOptions } from '../device.ts';
import type { DevicePage } from '../messages.ts';
import { openNotes } from '../notes.ts';
import { answerSchema, gaugeSchema } from './answers.ts';
import type { LinkedBrowser } from './browser.ts';
import { drawsOnCpu, onCpu, readingsOf, warningsOf } from './gauge.ts';
import type { LinkHub } from './hub.ts';
import { describeUserAgent } from './user-agent.ts';
import type { Gauge } from './wire.ts';

/** Within the time that a page has to load. */
const RETURN_LIMIT_MS = 120_000;
const GAUGE_LIMIT_MS = 60_000;
const FAREWELL_MS = 5000;
const POLL_MS = 100;

const NO_READING = missing('a web page cannot read it');
const unread = (...keys: string[]): Telemetry => Object.fromEntries(keys.map((key) => [key, NO_READING]));
const noPresentedFrames = { intervalsMs: null, reason: 'a web page cannot ask the compositor' };

/** The browser of this ID on a hub, as a device. `close` runs when the device is closed. */
export async function linkedDevice(
  hub: LinkHub,
  id: string,
  options: DeviceOptions,
  close: () => Promise<void>,
): Promise<Device> {
  const { serverPort, cacheDir, signal, log } = options;
  const browser = hub.browsers.get(id) as LinkedBrowser;
  const described = describeUserAgent(browser.userAgent);
  const info: DeviceInfo = { id, kind: 'link', ...described, name: browser.label, standIn: false };
  const warnings: string[] = [];
  browser.onRename = () => (info.name = browser.label);

  async function reconnect(timeoutMs = RETURN_LIMIT_MS): Promise<void> {
    const endMs = performance.now() + timeoutMs;
    if (!browser.isPresent) log(`Waiting for ${info.name}: keep its page open and its screen on`);
    while (!browser.isPresent) {
      const now = hub.browsers.get(id);
      if (now && now !== browser)
        throw new DeviceUpdatedError(info.browser, describeUserAgent(now.userAgent).browser);
      if (performance.now() >= endMs)
        throw new DeviceGoneError(
          `${info.name} did not come back within ${timeoutMs / 1000} s. Open the link on it again.`,
        );
      await pause(POLL_MS, signal);
    }
  }

  async function readGauge(): Promise<Gauge> {
    await reconnect();
    const gone = new DeviceGoneError(`${info.name} stopped answering.`);
    const answer = await pTimeout(browser.order({ type: 'gauge' }), {
      milliseconds: GAUGE_LIMIT_MS,
      message: gone,
      signal,
    }).catch((error: unknown) =>
      Promise.reject(
        signal.aborted || error === gone ? error : new DeviceGoneError(`${info.name}: ${messageOf(error)}.`),
      ),
    );
    const { data } = gaugeSchema.safeParse(answer);
    if (!data) throw new DeviceGoneError(`${info.name} gave a wrong answer to the fixed workload.`);
    return data;
  }

  browser.run = { step: 'Starting', trialsDone: 0, trialsPlanned: 0, leftS: null };
  let latest = await readGauge().catch((error: unknown) => {
    browser.run = undefined;
    throw error;
  });
  const isOnCpu = drawsOnCpu(latest);
  warnings.push(...warningsOf(latest));
  const gauge = async (): Promise<Telemetry> => readingsOf(isOnCpu ? latest : (latest = await readGauge()));

  function pageOf(): DevicePage {
    let job: JobKind | undefined;
    return {
      async send(message) {
        if (message.type === 'start') job = message.job.kind;
        const answer = validate(
          answerSchema(message, job),
          await browser.order({ type: 'send', message }),
          'its answer',
        );
        const event = answer as PageEvent | null;
        return isOnCpu && event?.type === 'done' ? { ...event, result: onCpu(event.result) } : answer;
      },
      async close() {
        browser.pagePort = undefined;
        if (browser.isPresent) await browser.order({ type: 'close' });
      },
    };
  }

  return {
    info,
    warnings,
    notes: await openNotes(cacheDir, id),
    async open(path) {
      await reconnect();
      browser.pagePort = serverPort;
      await browser.order({ type: 'open', path });
      return pageOf();
    },
    closeBrowser: async () => {},
    reconnect,
    applyProtocol: async () => ({}),
    sample: async () => ({
      ...unread('cpuC', 'gpuC', 'skinC', 'batteryC', 'thermalStatus', 'batteryPct', 'powerW'),
      batterySaver: readingsOf(latest).batterySaver,
    }),
    gauge,
    probes: [
      { start: ({ paced }) => (paced ? async () => ({ presented: noPresentedFrames }) : undefined) },
      { readAfter: async () => ({ after: unread('pssKb', 'graphicsKb', 'gpuMemoryKb') }) },
    ],
    ignoresFlags: () => true,
    showProgress({ step, trialsDone, trialsPlanned, endsAt }) {
      const leftS = endsAt === null ? null : (Date.parse(endsAt) - Date.now()) / 1000;
      browser.run = { step, trialsDone, trialsPlanned, leftS };
    },
    async showReport(report) {
      browser.run = undefined;
      if (browser.isPresent)
        await pTimeout(browser.order({ type: 'result', report }), { milliseconds: FAREWELL_MS }).catch(
          () => {},
        );
    },
    async close() {
      browser.run = browser.pagePort = browser.onRename = undefined;
      browser.cancel('the run has ended');
      browser.wake();
      await close();
    },
  };
}
