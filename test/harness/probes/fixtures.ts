import type { OutputKind } from '../../../harness/probes/parsers/index.ts';
import { APP_FIXTURES } from './app-fixtures.ts';

export const sensorRow = (valueC: number | string, type: number, name: string, status = 0) =>
  `\tTemperature{mValue=${valueC}, mType=${type}, mName=${name}, mStatus=${status}}`;

const NO_TEMPERATURES = { cpuC: null, gpuC: null, skinC: null, batteryC: null };
const NOT_ADAPTIVE = { renderHz: null, supportedRenderHz: [], overrideHzByUid: {} };
const THRESHOLDS = 'Temperature static thresholds from HAL:';
const skinThresholds = (list: string) =>
  `TemperatureThreshold{mType=3, mName=skin, mHotThrottlingThresholds=[${list}], mColdThrottlingThresholds=[NaN, 5.0]}`;
const WINDOW_DISPLAYS = 'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)';
const LAST_ANR = [
  'WINDOW MANAGER LAST ANR (dumpsys window lastanr)',
  'Last ANR continued',
  WINDOW_DISPLAYS,
  '  mCurrentFocus=Window{1a u0 org.example.mail/.Inbox}',
  '    isKeyguardShowing=true',
];
const POLICY = '/sys/devices/system/cpu/cpufreq/policy';
const ZONE = '/sys/class/thermal/thermal_zone';
const screen = (modeId: number, hz: number, state: string) =>
  `DisplayDeviceInfo{"Screen": modeId ${modeId}, defaultModeId 1, supportedModes [{id=${modeId}, width=9, height=9, ` +
  `fps=${hz}}, {id=1, width=9, height=9, fps=60.0}], type INTERNAL, state ${state}}`;

/** Made-up output, each with one trap: kind, what it shows, lines, and what must be read from them. */
export const FIXTURES: [OutputKind, string, string[], object][] = [
  ...APP_FIXTURES,
  [
    'thermalservice',
    'takes live values, and the skin status when it is worse',
    [
      'Thermal Status: 0',
      'Cached temperatures:',
      sensorRow(70, 0, 'big'),
      sensorRow(66, 1, 'gpu'),
      'HAL Ready: true',
      'Current temperatures from HAL:',
      sensorRow(41.5, 0, 'big', 4),
      sensorRow(48, 3, 'back', 3),
      sensorRow(0, 2, 'spare'),
      sensorRow('NaN', 1, 'gpu'),
      sensorRow(90, 7, 'gpu_current'),
      '\tTemperatureThreshold{mType=0, mName=big, mHotThrottlingThresholds=[NaN, 95.0]}',
    ],
    { ...NO_TEMPERATURES, cpuC: 41.5, skinC: 48, status: 3, whyNoStatus: null },
  ],
  [
    'thermalservice',
    'knows nothing while the HAL is not ready',
    ['Thermal Status: 0', 'Cached temperatures:', sensorRow(40, 0, 'cpu'), 'HAL Ready: false'],
    { ...NO_TEMPERATURES, status: null, whyNoStatus: 'the thermal HAL is not ready' },
  ],
  [
    'thermalservice',
    'goes by name where the type is shifted or unknown',
    [sensorRow(33, 1, 'TYPE_CPU'), sensorRow(28, 3, 'TYPE_BATTERY'), sensorRow(35, -1, 'gpu1-thermal')],
    { cpuC: 33, gpuC: 35, skinC: null, batteryC: 28, status: null, whyNoStatus: null },
  ],
  [
    'thermal-zones',
    'pairs names and values by zone when one is unreadable',
    [
      `${ZONE}1/type:gpu0`,
      `${ZONE}10/type:cpu0`,
      `${ZONE}2/type:battery`,
      `${ZONE}10/temp:51200`,
      `${ZONE}2/temp:30`,
    ],
    { ...NO_TEMPERATURES, cpuC: 51.2, batteryC: 30 },
  ],
  [
    'thermal-zones',
    'leaves out currents, counts, averages and placeholders',
    ['ocp_gpu: 9000', 'battery_cycle: 88', 'gpu-skin-avg: 7000', 'skin-therm: -40000', 'mtktscpu 44000'],
    { ...NO_TEMPERATURES, cpuC: 44 },
  ],
  [
    'battery',
    "reads the standard block, not a vendor's",
    [
      'Vendor state:',
      '  level: 3',
      'Current Battery Service state:',
      '  AC powered: false',
      '  Dock powered: true',
      '  Max charging voltage: 9000000',
      '  Capacity level: 4',
      '  status: 2',
      '  level: 150',
      '  scale: 200',
      '  voltage: 3900',
      '  temperature: -15',
    ],
    { levelPct: 75, tempC: -1.5, voltageV: 3.9, plugged: true, status: 2, updatesStopped: false },
  ],
  [
    'power-supply',
    'takes a small current as microamps',
    ['POWER_SUPPLY_STATUS=Not charging', 'POWER_SUPPLY_VOLTAGE_NOW=4000000', 'POWER_SUPPLY_CURRENT_NOW=-800'],
    { currentNowRaw: -800, voltageNowRaw: 4e6, status: 'Not charging', currentAbsA: 0.0008, voltageV: 4 },
  ],
  [
    'power-supply',
    'takes the current as milliamps beside millivolts',
    ['battery/voltage_now:3800', 'battery/current_now:450'],
    { currentNowRaw: 450, voltageNowRaw: 3800, status: null, currentAbsA: 0.45, voltageV: 3.8 },
  ],
  [
    'power-supply',
    'takes a small discharge as milliamps',
    ['STATUS=Discharging', 'VOLTAGE_NOW=4000000', 'CURRENT_NOW=-800'],
    { currentNowRaw: -800, voltageNowRaw: 4e6, status: 'Discharging', currentAbsA: 0.8, voltageV: 4 },
  ],
  [
    'power-supply',
    "passes over a charger's nodes",
    ['NAME=ac', 'VOLTAGE_NOW=5000000', 'CURRENT_NOW=900000', 'NAME=battery', 'VOLTAGE_NOW=4000000'],
    { currentNowRaw: null, voltageNowRaw: 4e6, status: null, currentAbsA: null, voltageV: 4 },
  ],
  [
    'meminfo',
    'does not take an unreported Graphics for 0',
    ['** MEMINFO in pid 7 [app] **', 'TOTAL 500 400', 'Graphics: 0 0', 'TOTAL PSS: 500 TOTAL RSS: 900'],
    { totalPssKb: 500, graphicsKb: null, processCount: 1 },
  ],
  [
    'meminfo',
    'gives no total when a process lacks one',
    ['** MEMINFO in pid 7 [app] **', 'TOTAL 500 400', '** MEMINFO in pid 8 [app:gpu] **', 'Native Heap 9 9'],
    { totalPssKb: null, graphicsKb: null, processCount: 2 },
  ],
  [
    'proc-meminfo',
    'tolerates an old kernel',
    ['MemTotal:  2000 kB', 'MemFree:  300 kB'],
    { memTotalKb: 2000, memFreeKb: 300, memAvailableKb: null },
  ],
  [
    'gpumem',
    'keeps processes when the total is unavailable',
    ['Memory snapshot for GPU 0:', 'Global total: N/A', 'Proc 12 total: 4096'],
    { globalBytes: null, perPidBytes: { 12: 4096 } },
  ],
  ['gpu-busy', 'divides busy by total', ['    1000    3000'], { busyPct: 33.33 }],
  ['gpu-busy', 'knows nothing of a GPU that is powered down', ['  0   0'], { busyPct: null }],
  ['gpu-busy', 'takes the first of three columns', ['42 3 55'], { busyPct: 42 }],
  [
    'cpufreq',
    'reads bare and labelled values',
    ['300000 600000', 'cpufreq/policy4/scaling_cur_freq:900000', 'cpu 7: <unknown>'],
    { khz: [300_000, 600_000, 900_000] },
  ],
  [
    'display',
    'reads the screen that is on',
    [screen(2, 90, 'OFF'), screen(5, 144, 'ON')],
    { ...NOT_ADAPTIVE, activeHz: 144, supportedHz: [60, 144] },
  ],
  [
    'display',
    'passes over the fields that Android 16 adds to a mode',
    [screen(5, 144, 'ON').replaceAll(', width', ', parentModeId=-1, sfModeId=0, flags=, width')],
    { ...NOT_ADAPTIVE, activeHz: 144, supportedHz: [60, 144] },
  ],
  [
    'display',
    "gives the rate drawn beside the mode's, and passes over a logged state",
    [
      `10:00:01 changed ${screen(7, 90, 'ON')}`,
      screen(5, 120, 'ON, frameRateOverride {uid=10150 frameRateHz=30.0} ').replace(
        'defaultModeId',
        'renderFrameRate 60.0, supportedRefreshRates [120.0, 60.0, 40.0], defaultModeId',
      ),
    ],
    {
      activeHz: 120,
      supportedHz: [60, 120],
      renderHz: 60,
      supportedRenderHz: [40, 60, 120],
      overrideHzByUid: { 10150: 30 },
    },
  ],
  [
    'thermalservice',
    'gives no status on HAL 1.0, and takes no trip point for a sensor',
    [
      'Thermal Status: 0',
      'ThermalHAL 1.0 connected: yes',
      sensorRow(50, 3, 'skin'),
      sensorRow(105, 0, 'cpu-hw-trip-0'),
    ],
    { ...NO_TEMPERATURES, skinC: 50, status: null, whyNoStatus: 'thermal HAL 1.0 always reports status 0' },
  ],
  [
    'thermalservice',
    'gives no status where the skin has no thresholds',
    ['Thermal Status: 0', sensorRow(50, 3, 'skin'), THRESHOLDS, skinThresholds('NaN, NaN')],
    {
      ...NO_TEMPERATURES,
      skinC: 50,
      status: null,
      whyNoStatus: 'the skin sensor has no throttling thresholds, so the status stays 0',
    },
  ],
  [
    'thermalservice',
    'gives no status without a skin sensor',
    ['Thermal Status: 0', sensorRow(80, 0, 'cpu'), THRESHOLDS],
    {
      ...NO_TEMPERATURES,
      cpuC: 80,
      status: null,
      whyNoStatus: 'the thermal HAL has no skin sensor, so its status stays 0',
    },
  ],
  [
    'thermalservice',
    "takes the skin's status where the global one is forced",
    [
      'IsStatusOverride: true',
      'Thermal Status: 4',
      sensorRow(30, 3, 'skin'),
      THRESHOLDS,
      skinThresholds('NaN, 39.0'),
    ],
    { ...NO_TEMPERATURES, skinC: 30, status: 0, whyNoStatus: null },
  ],
  [
    'thermal-zones',
    'leaves out limits, levels and derived zones',
    [
      'cpu-hw-trip-0 105000',
      'cpu_thermal_limit 95000',
      'cpu-crit 115000',
      'cpu0-lowf 70000',
      'cpuss-max-step 69000',
      'cpu-1-0-usr 38200 95000 115000',
      'gpu_ocp 60',
      'gpu-trip0 95000',
      'skin-threshold 55000',
      'batt_temp_lvl 72',
    ],
    { ...NO_TEMPERATURES, cpuC: 38.2 },
  ],
  [
    'cooling-devices',
    "sums the CPU's and the GPU's, and not a fan's",
    [
      'CoolingDevice{mValue=9, mType=0, mName=fan}',
      'CoolingDevice{mValue=2, mType=2, mName=thermal-cpufreq-6}',
      'CoolingDevice{mValue=1, mType=3, mName=thermal-devfreq-0}',
    ],
    { coolingState: 3 },
  ],
  [
    'cooling-devices',
    "passes over a charger or a screen that has the CPU's type",
    [
      'CoolingDevice{mValue=7, mType=2, mName=battery}',
      'CoolingDevice{mValue=40, mType=2, mName=panel0-backlight}',
      'CoolingDevice{mValue=1, mType=2, mName=thermal-pause-80}',
    ],
    { coolingState: 1 },
  ],
  [
    'cpu-caps',
    'pairs the nodes of each cluster, and passes over one that is half readable',
    [
      `${POLICY}0/scaling_max_freq:1000000`,
      `${POLICY}4/scaling_max_freq:2000000`,
      `${POLICY}0/cpuinfo_max_freq:1000000`,
      `${POLICY}4/cpuinfo_max_freq:3000000`,
      `${POLICY}7/cpuinfo_max_freq:3200000`,
    ],
    { cpuCapPct: 75 },
  ],
  ['battery-saver', 'takes an unset switch for off', ['null'], { on: false }],
  ['battery-saver', 'reads the setting', ['1'], { on: true }],
  [
    'battery-saver',
    'reads the power service',
    ['  Battery Saver is currently: ON', '    Last OFF time: 0'],
    { on: true },
  ],
  [
    'gpu-driver',
    'takes the GLES row',
    ['GLES: ARM, Mali-G78, OpenGL ES 3.2'],
    { driver: 'ARM, Mali-G78, OpenGL ES 3.2' },
  ],
  [
    'gpu-driver',
    "takes Vulkan's names",
    ['"driverInfo" : "r54p1\\n",', '"deviceName" : "Mali-G715",', '"driverVersion" : 226496512.0,'],
    { driver: 'Mali-G715, Vulkan driver 0xd801000, r54p1' },
  ],
  [
    'window',
    "passes over the last ANR's state, even when nothing has the focus now",
    [
      ...LAST_ANR,
      'WINDOW MANAGER POLICY STATE (dumpsys window policy)',
      WINDOW_DISPLAYS,
      'mCurrentFocus=null',
      'mDreamingLockscreen=false',
    ],
    { awake: null, locked: false, focus: null },
  ],
  [
    'window',
    "knows nothing from the last ANR's state alone",
    LAST_ANR,
    { awake: null, locked: null, focus: null },
  ],
  [
    'window',
    'takes the later state where the headings were filtered out',
    [...LAST_ANR.slice(3), 'mCurrentFocus=Window{2b u0 com.android.chrome/.Main}', 'isKeyguardShowing=false'],
    { awake: null, locked: false, focus: 'com.android.chrome' },
  ],
  ['battery-current', 'keeps the sign', ['-412000'], { currentRaw: -412_000 }],
  [
    'sf-latency',
    'skips frames that were never shown',
    ['8333333', '0\t0\t0', '9223372036854775807\t120\t9223372036854775807', '130\t9223372036854775807\t135'],
    { refreshPeriodNs: 8_333_333, presentNs: [120] },
  ],
  [
    'ps',
    'matches whole names, and finds the pid by its header',
    [
      'UID PID NAME',
      '10150 20 com.android.chrome_zygote',
      '10150 21 com.android.chrome',
      '10150 22 com.android.chrome:privileged_process2',
      '99001 23 com.android.chrome:sandboxed_process0:Service0:1',
    ],
    { browserPid: 21, gpuPids: [22], rendererPids: [23] },
  ],
  ['gpu-clock', 'takes Hz after a path', ['/sys/class/kgsl/kgsl-3d0/gpuclk:585000000'], { mhz: 585 }],
  ['gpu-clock', 'takes kHz', ['848000'], { mhz: 848 }],
  [
    'sf-layers',
    "unwraps names, and leaves out other apps' layers and backgrounds",
    [
      'RequestedLayerState{Background for SurfaceView[com.android.chrome/.Main]#4 parentId=3}',
      'RequestedLayerState{a1b2 SurfaceView[com.android.chrome/.Main](BLAST)#5 parentId=3 z=1}',
      'SurfaceView[org.example.game/.Main]#6',
      'com.android.chrome/ChromeChildSurface#0',
    ],
    {
      layers: [
        'a1b2 SurfaceView[com.android.chrome/.Main](BLAST)#5',
        'com.android.chrome/ChromeChildSurface#0',
      ],
    },
  ],
  [
    'window',
    'takes any lock flag that is set, and passes over a display with no focus',
    [
      '  mWakefulness=Dozing',
      '  mCurrentFocus=null',
      '  mCurrentFocus=Window{7c1 u0 NotificationShade}',
      '    mShowingDream=false mDreamingLockscreen=false',
      '    isKeyguardShowing=true',
    ],
    { awake: false, locked: true, focus: 'NotificationShade' },
  ],
  [
    'getprop',
    'takes an empty property for a missing one',
    ['[ro.product.model]: [Fone [5G]]', '[ro.build.version.sdk]: [35]', '[ro.soc.model]: []'],
    { manufacturer: null, model: 'Fone [5G]', release: null, sdk: 35, socModel: null },
  ],
  [
    'adb-devices',
    'divides a row at its state',
    [
      "adb server version (40) doesn't match this client (41); killing...",
      '* daemon started successfully',
      'List of devices attached',
      'adb-A1 (2)._tcp device product:my device model:Fone_5 device:f5',
      'B2\tno permissions (udev rules?); see [the manual] usb:1-2',
      'C3    dozing transport_id:4',
    ],
    {
      devices: [
        { serial: 'adb-A1 (2)._tcp', state: 'device', model: 'Fone_5' },
        { serial: 'B2', state: 'no permissions', model: null },
        { serial: 'C3', state: 'dozing', model: null },
      ],
    },
  ],
];
