/** Each profile has the quirks reported of that vendor's phones. Its figures are made up. */
export interface Vendor {
  model: string;
  soc: string;
  gles: string;
  /** Rows of the thermal service, as [what it measures, type code, name]. Null for a HAL that is not ready. */
  sensors: [Part, number, string][] | null;
  /** The sysfs thermal zones that the shell may read. */
  zones: [Part, string][];
  gpuNodes: 'kgsl' | 'mali' | null;
  /** What `current_now` prints for one amp leaving the battery. */
  currentPerAmp: number;
  /** Whether the shell may read the battery's sysfs nodes. */
  batteryNodes: boolean;
  ratesHz: number[];
  /** The panel stays at its top rate whatever the settings say. */
  ignoresRefreshSettings?: boolean;
  refusesSettings?: boolean;
  refusesInstalls?: boolean;
  /** Printed before the standard block of `dumpsys battery`. */
  batteryPreamble?: string[];
  sdk?: number;
  /** HAL 1.0 has no status, so the service prints 0 however hot the phone is. */
  thermalHal?: '1.0' | '2.0';
  /** The status stays 0, as where a vendor's own daemon does the throttling. */
  silentStatus?: boolean;
  /** The share of its top clock that the big cluster is allowed even when cool. */
  alwaysCapped?: number;
  /** The shell may not read `scaling_max_freq`. */
  hidesCpuCaps?: boolean;
  /** An adaptive panel keeps its one mode, and draws at one of these rates. */
  renderRatesHz?: number[];
  /** SurfaceFlinger composes with Vulkan, and so prints no `GLES:` row. */
  vulkanCompositor?: boolean;
  /** The rows that `--latency` keeps: 127, or 64 on newer Android 16. */
  latencyFrames?: number;
  /** How a game's layer is named. `window` is a NativeActivity's, which has no SurfaceView. */
  layerStyle?: 'samsung' | 'hashed' | 'window';
}

export type Part = 'cpu' | 'gpu' | 'skin' | 'battery';

const plain: Vendor = {
  model: 'Stand-in',
  soc: 'Stand-in SoC',
  gles: 'terralab, Stand-in GPU, OpenGL ES 3.2 V@1.0',
  sensors: [
    ['cpu', 0, 'CPU'],
    ['battery', 2, 'BATTERY'],
    ['skin', 3, 'SKIN'],
  ],
  zones: [
    ['cpu', 'cpu-0-usr'],
    ['gpu', 'gpuss-0-usr'],
    ['skin', 'modem-0-usr'],
  ],
  gpuNodes: 'kgsl',
  currentPerAmp: -1e6,
  batteryNodes: true,
  ratesHz: [60, 120],
};

/** By the manufacturer that it reports. */
export const VENDORS = {
  terralab: plain,
  Google: {
    ...plain,
    model: 'Pixel stand-in',
    sensors: [
      ['cpu', 0, 'BIG'],
      ['gpu', 1, 'G3D'],
      ['battery', 2, 'battery'],
      ['skin', 3, 'VIRTUAL-SKIN'],
    ],
    zones: [],
    gpuNodes: 'mali',
    sdk: 35,
  },
  /** Types one too high, no GPU sensor, and milliamps through the battery service alone. */
  samsung: {
    ...plain,
    model: 'Galaxy stand-in',
    sensors: [
      ['cpu', 1, 'TYPE_CPU'],
      ['battery', 3, 'TYPE_BATTERY'],
      ['skin', 4, 'TYPE_SKIN'],
    ],
    zones: [],
    currentPerAmp: -1e3,
    batteryNodes: false,
    ignoresRefreshSettings: true,
  },
  /** Refuses settings and installs, and counts a discharge as positive. */
  Xiaomi: {
    ...plain,
    model: 'Redmi stand-in',
    currentPerAmp: 1e6,
    refusesSettings: true,
    refusesInstalls: true,
  },
  /** Refuses settings and installs, and gives positive milliamps. */
  OPPO: {
    ...plain,
    model: 'Reno stand-in',
    gpuNodes: null,
    currentPerAmp: 1e3,
    ratesHz: [60, 90],
    refusesSettings: true,
    refusesInstalls: true,
    batteryPreamble: ['Current OPLUS Battery Service state:', '  Charger voltage : 5012'],
  },
  /** A newer Snapdragon on Android 16: an adaptive panel, a Vulkan compositor and a status that stays 0. */
  OnePlus: {
    ...plain,
    model: 'OnePlus stand-in',
    sensors: plain.sensors?.slice(1) ?? [],
    silentStatus: true,
    alwaysCapped: 0.8,
    ratesHz: [120],
    renderRatesHz: [120, 60, 40, 30],
    vulkanCompositor: true,
    latencyFrames: 64,
    sdk: 36,
  },
  Sony: { ...plain, model: 'Xperia stand-in', thermalHal: '1.0', sdk: 30 },
  /** No CPU sensor. */
  motorola: {
    ...plain,
    model: 'moto stand-in',
    sensors: plain.sensors?.slice(1) ?? [],
    zones: [],
    gpuNodes: null,
  },
  /** No thermal HAL and no zones, which leaves the battery's temperature. */
  Nokia: { ...plain, model: 'Nokia stand-in', sensors: null, zones: [], gpuNodes: null, ratesHz: [60] },
} satisfies Record<string, Vendor>;
