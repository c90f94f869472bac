import { knownValues } from '../../../results/measures/telemetry.ts';
import type { Values } from '../../../results/measures/throttling.ts';
import type { Telemetry, Trial } from '../../../results/record/format.ts';
import type { Protocol } from '../../../scenarios/protocol.ts';
import { EnvironmentError } from '../../../system/errors.ts';
import { kindOf } from '../../devices/connect.ts';
import type { PhoneProtocol } from '../../devices/device.ts';
import { coolsDown } from '../estimates.ts';
import { Charger } from './charge.ts';
import { CoolLimits } from './cool-limits.ts';
import { chooseCoolTarget, coolDown, type CoolTarget } from './cooling.ts';
import type { WaitContext } from './poll.ts';
import { Rests } from './rest.ts';

/** The state in which a trial begins. */
export interface TrialStart extends Pick<Trial, 'startedAt' | 'coolDown' | 'coolLimits'> {
  before: Telemetry;
}

/** Brings a device to the state in which the protocol wants every trial to begin. */
export class Conditions {
  readonly cools: boolean;
  readonly isPhone: boolean;
  readonly #context: WaitContext;
  readonly #charger?: Charger;
  readonly #limits = new CoolLimits();
  readonly #rests: Rests;
  #lastStart?: Values;
  #target: CoolTarget = null;

  constructor(context: WaitContext) {
    const kind = kindOf(context.device.info);
    this.#context = context;
    this.#rests = new Rests(context);
    this.isPhone = kind.isPhone;
    this.cools = coolsDown(context, kind);
    this.#charger = kind.isPhone ? new Charger(context) : undefined;
  }

  /** Before any page is loaded, while the device is at its coolest. */
  async prepare(): Promise<void> {
    await this.#applySettings();
    if (this.isPhone) {
      const values = knownValues(await this.#context.device.sample());
      // A low battery turns Battery Saver on, and the wait for charge turns it off again.
      if (!(values.batteryPct < this.#context.protocol.minChargePct)) refuseBatterySaver(values);
    }
    if (!this.cools || this.#context.device.gauge) return;
    await this.#context.device.closeBrowser();
    // A charger warms a phone, so idle is learned on the power that the trials will have.
    await this.#charger?.unplugUnlessLow();
    this.#target = await chooseCoolTarget(this.#context);
  }

  async charge(deadline?: Date): Promise<void> {
    if (!this.#charger) return;
    await this.#context.device.closeBrowser();
    await this.#charger.ready(deadline?.getTime());
  }

  /** Each trial gets a fresh browser, and the protocol's settings again. */
  async beforeLoad(): Promise<Trial['settings']> {
    await this.#context.device.closeBrowser();
    if (this.isPhone) refuseBatterySaver(knownValues(await this.#context.device.sample()));
    return this.#applySettings();
  }

  /** Cools the device, if the protocol asks for that, and reads its state. */
  async startTrial(): Promise<TrialStart> {
    const { gauge, sample } = this.#context.device;
    if (gauge) {
      const { coolDown: rest, readings } = await this.#rests.take(gauge, this.cools);
      const before = { ...(await sample()), ...readings };
      refuseBatterySaver(knownValues(before));
      return { startedAt: new Date().toISOString(), coolDown: rest, before, coolLimits: this.#rests.cool };
    }
    const cooling = this.cools ? await coolDown(this.#context, this.#target, this.#limits) : undefined;
    const startedAt = new Date().toISOString();
    const before = await this.#context.device.sample();
    const values = knownValues(before);
    if (!cooling) this.#limits.learn([this.#lastStart ?? values, values]);
    this.#lastStart = values;
    return { startedAt, coolDown: cooling, before, ...(this.isPhone && { coolLimits: this.#limits.values }) };
  }

  async #applySettings(): Promise<Trial['settings']> {
    const { device, protocol, warn } = this.#context;
    const settings = await device.applyProtocol(phoneProtocol(protocol));
    for (const [key, { refused }] of Object.entries(settings))
      if (refused !== null) warn(`The phone refused the setting ${key}: ${refused}`);
    return settings;
  }
}

function refuseBatterySaver({ batterySaver }: Values): void {
  if (batterySaver)
    throw new EnvironmentError(
      'Battery Saver is on, or Low Power Mode, and it lowers clocks and the refresh rate. Turn it and its schedule off in Settings → Battery.',
    );
}

function phoneProtocol(protocol: Protocol): PhoneProtocol {
  const { brightness, refreshHz, orientation, keepScreenOn, doNotDisturb, fixedPerformance } = protocol;
  return {
    brightness: brightness === 'keep' ? null : brightness,
    refreshHz: refreshHz === 'keep' ? null : refreshHz,
    orientation: orientation === 'keep' ? null : orientation,
    keepScreenOn,
    doNotDisturb,
    fixedPerformance,
  };
}
