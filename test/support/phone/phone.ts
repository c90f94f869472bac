import { readFileSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { findService } from './adb/services.ts';
import { Transport } from './adb/transport.ts';
import type { App } from './app.ts';
import { runningApp } from './programs/apps.ts';
import { Body, type BodyState } from './body.ts';
import { CHROME, Chrome, type ChromeOptions } from './chrome/browser.ts';
import { createPhoneNetwork } from './chrome/socks.ts';
import { listen } from './listen.ts';
import type { Programs } from './shell/program.ts';
import { sysfs } from './sysfs.ts';
import { UiAutomator } from './uiautomator.ts';
import { VENDORS, type Vendor } from './vendors.ts';

/** How one stand-in differs from the usual. */
export interface PhoneProfile {
  vendor?: keyof typeof VENDORS;
  /** Changes to the vendor's profile. */
  quirks?: Partial<Vendor>;
  body?: Partial<BodyState>;
  /** On wireless adb, with no charger. */
  onBattery?: boolean;
  /** On wireless adb, and charged through a hub whose commands are in the testbed's phones file. */
  hub?: boolean;
  authorised?: boolean;
  /** Null for a phone without Chrome. */
  chromeVersion?: string | null;
  hardwareSerial?: string;
  properties?: Record<string, string>;
}

export interface Screen {
  asleep: boolean;
  /** Only a swipe lock can be dismissed through adb. */
  lock: 'swipe' | 'pin' | null;
  /** The package in front of Chrome, until Chrome is next started. */
  otherApp: string | null;
  /** One of the vendor's rates, which overrides the settings. The page's own rate does not follow it. */
  forcedHz: number | null;
  /** A frame rate override for Chrome alone. */
  chromeHz?: number;
  /** The package that last stopped responding. The phone was locked at the time. */
  lastAnr?: string;
}

export interface Capacity {
  storageMb: number;
  freeMb: number;
  ramMb: number;
  availableMb: number;
}

const BANNER =
  'device::ro.product.name=standin;ro.product.model=Stand-in;ro.product.device=standin;features=shell_v2,cmd';

/** A stand-in for an Android phone: adb connects to it over TCP, and its Chrome is a real Chromium. */
export class Phone {
  /** Everything it was asked, in order. */
  readonly log: string[] = [];
  /** What it was asked and could not answer. */
  readonly unknown: string[] = [];
  /** Programs that replace the usual ones. */
  readonly faults: Programs = {};
  readonly vendor: Vendor;
  readonly properties: Record<string, string>;
  /** By "table key". */
  readonly settings = new Map([
    ['global adb_enabled', '1'],
    ['global heads_up_notifications_enabled', '1'],
    ['global wait_for_debugger', '0'],
    ['global stay_on_while_plugged_in', '0'],
    ['global zen_mode', '0'],
    ['system accelerometer_rotation', '1'],
    ['system screen_brightness', '140'],
    ['system screen_brightness_mode', '1'],
    ['system screen_off_timeout', '30000'],
  ]);
  readonly files = new Map<string, Buffer>();
  /** Version by name. */
  readonly packages = new Map<string, string>();
  /** Every process that a native app has had, and the words that started each. */
  readonly apps: App[] = [];
  readonly launches: string[][] = [];
  timeStatsFromMs: number | undefined;
  readonly chromePermissions = new Map([['android.permission.POST_NOTIFICATIONS', false]]);
  readonly reverses = new Map<string, { onHost: string; transport: Transport }>();
  readonly uiAutomator = new UiAutomator(this);
  readonly screen: Screen = { asleep: false, lock: null, otherApp: null, forcedHz: null };
  readonly body = new Body(() => ({
    busy: Boolean(this.chrome?.devToolsPort || runningApp(this)),
    plugged: this.plugged,
  }));
  chrome!: Chrome;
  authorised: boolean;
  onBattery: boolean;
  /** Holds "on" or "off". */
  hubFile: string | undefined;
  readonly capacity: Capacity = { storageMb: 110_000, freeMb: 55_000, ramMb: 7800, availableMb: 3500 };
  fixedPerformance = false;
  shellCount = 0;

  #reachable = true;
  readonly #sockets = new Set<Socket>();
  readonly #daemons: Server[] = [];
  readonly #network = createPhoneNetwork((port) => {
    const reverse = this.reverses.get(`tcp:${port}`);
    return reverse?.transport.openOnHost(reverse.onHost);
  });

  constructor({ vendor = 'terralab', authorised = true, onBattery = false, ...profile }: PhoneProfile) {
    this.authorised = authorised;
    this.onBattery = onBattery;
    this.vendor = { ...VENDORS[vendor], ...profile.quirks };
    const { model, soc, sdk = 34 } = this.vendor;
    this.properties = {
      'ro.terralab.stand_in': '1',
      'ro.product.manufacturer': vendor,
      'ro.product.model': model,
      'ro.soc.model': soc,
      'ro.serialno': profile.hardwareSerial ?? 'STANDIN',
      'ro.build.version.release': String(sdk - 20),
      'ro.build.version.sdk': String(sdk),
      'ro.build.fingerprint': `${vendor}/standin/standin:${sdk - 20}/SI1/1:user/test-keys`,
      ...profile.properties,
    };
    if (profile.chromeVersion) this.packages.set(CHROME, profile.chromeVersion);
    this.body.set(profile.body ?? {});
  }

  get plugged() {
    return this.hubFile ? !readFileSync(this.hubFile, 'utf8').includes('off') : !this.onBattery;
  }

  readableFiles() {
    const { ramMb, availableMb } = this.capacity;
    const meminfo = Object.entries({ MemTotal: ramMb, MemFree: availableMb / 10, MemAvailable: availableMb })
      .map(([key, mb]) => `${`${key}:`.padEnd(16)}${String(Math.ceil(mb / 1.024e-3)).padStart(8)} kB\n`)
      .join('');
    return new Map<string, Buffer>([...this.files, ['/proc/meminfo', Buffer.from(meminfo)], ...sysfs(this)]);
  }

  /** Gives the address for `adb connect`. */
  async switchOn(chrome: Omit<ChromeOptions, 'proxyPort' | 'beforeChange'>) {
    const proxyPort = await listen(this.#network);
    this.chrome = new Chrome({ ...chrome, proxyPort, beforeChange: () => this.body.now() });
    return this.addAddress();
  }

  async addAddress() {
    const daemon = createServer({ noDelay: true }, (socket) => this.#serve(socket));
    this.#daemons.push(daemon);
    return `127.0.0.1:${await listen(daemon)}`;
  }

  /** Chrome goes on running while the phone is out of reach. */
  setReachable(reachable: boolean) {
    this.#reachable = reachable;
    if (!reachable) for (const socket of this.#sockets) socket.destroy();
  }

  async switchOff() {
    for (const server of [...this.#daemons, this.#network]) server.close();
    this.setReachable(false);
    this.uiAutomator.stop();
    runningApp(this)?.stop(10);
    await this.chrome.stop();
  }

  async #serve(socket: Socket) {
    if (!this.#reachable) return void socket.destroy();
    this.#sockets.add(socket.on('error', () => {}));
    const transport: Transport = new Transport(socket, {
      banner: BANNER,
      authorised: this.authorised,
      findService: (name) => findService(this, name, transport),
    });
    await transport.serve();
    this.#sockets.delete(socket);
    for (const [port, reverse] of this.reverses)
      if (reverse.transport === transport) this.reverses.delete(port);
    // The instrumentation lives as long as the shell that started it.
    this.uiAutomator.stop();
  }
}
