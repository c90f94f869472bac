import { appLatency, appLayers, runningApp } from './apps.ts';
import { CHROME, CHROME_ACTIVITY } from '../chrome/browser.ts';
import type { Phone } from '../phone.ts';
import { asLines, type Programs } from '../shell/program.ts';

const LAYER = `${CHROME}/ChromeChildSurface#212`;
const CHROME_UID = 10150;
const LAUNCHER = 'com.android.launcher3/.Launcher';

export function activeHz({ vendor, screen, settings }: Phone) {
  const peakHz = vendor.ignoresRefreshSettings ? NaN : Number(settings.get('system peak_refresh_rate'));
  return screen.forcedHz ?? vendor.ratesHz.find((hz) => hz === peakHz) ?? Math.max(...vendor.ratesHz);
}

function renderHz(phone: Phone) {
  const peakHz = Number(phone.settings.get('system peak_refresh_rate'));
  return phone.vendor.renderRatesHz?.find((hz) => hz <= peakHz) ?? activeHz(phone);
}

function displayContents(focused: string, locked: boolean) {
  return [
    'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
    `  mCurrentFocus=Window{5ca1ab1 u0 ${focused}}`,
    `  mShowingDream=false mDreamingLockscreen=${locked}`,
  ];
}

function focus(phone: Phone) {
  const { screen, chrome } = phone;
  if (screen.lock) return 'NotificationShade';
  if (screen.otherApp) return `${screen.otherApp}/.Main`;
  if (runningApp(phone)) return `${runningApp(phone)?.name}/.Main`;
  return chrome.devToolsPort ? CHROME_ACTIVITY : LAUNCHER;
}

export const screenPrograms: Programs = {
  'dumpsys power': (_, { phone }) => `  mWakefulness=${phone.screen.asleep ? 'Asleep' : 'Awake'}\n`,
  'dumpsys window': (_, { phone }) =>
    asLines([
      'WINDOW MANAGER LAST ANR (dumpsys window lastanr)',
      ...(phone.screen.lastAnr
        ? [
            '  Reason: Input dispatching timed out',
            'Last ANR continued',
            ...displayContents(`${phone.screen.lastAnr}/.Main`, true),
          ]
        : ['  <no ANR has occurred since boot>']),
      'WINDOW MANAGER POLICY STATE (dumpsys window policy)',
      ...displayContents(focus(phone), phone.screen.lock !== null),
    ]),
  'input keyevent KEYCODE_WAKEUP': (_, { phone }) => {
    phone.screen.asleep = false;
    return 0;
  },
  'wm dismiss-keyguard': (_, { phone }) => {
    if (phone.screen.lock === 'swipe') phone.screen.lock = null;
    return 0;
  },
  'dumpsys display': (_, { phone }) => {
    const { ratesHz, renderRatesHz } = phone.vendor;
    const modes = ratesHz.map((hz, index) => `{id=${index + 1}, width=1080, height=2400, fps=${hz}.0}`);
    const active = ratesHz.indexOf(activeHz(phone)) + 1;
    const rendered = renderRatesHz
      ? `renderFrameRate ${renderHz(phone)}.0, hasArrSupport true, supportedRefreshRates [${renderRatesHz.join('.0, ')}.0], `
      : '';
    const { chromeHz } = phone.screen;
    const overrides = `{uid=10077 frameRateHz=30.0} ${chromeHz ? `{uid=${CHROME_UID} frameRateHz=${chromeHz}.0} ` : ''}`;
    return `  DisplayDeviceInfo{"Built-in Screen": uniqueId="local:4619827259835644672", 1080 x 2400, modeId ${active}, ${rendered}supportedModes [${modes.join(', ')}], type INTERNAL, state ON, frameRateOverride ${overrides}, brightnessMinimum 0.0}\n`;
  },
  [`cmd package list packages -U ${CHROME}`]: () => `package:${CHROME} uid:${CHROME_UID}\n`,
  'dumpsys SurfaceFlinger': (_, { phone: { vendor } }) =>
    asLines(
      vendor.vulkanCompositor
        ? [' ------------RE Vulkan (Ganesh)----------', ' Vulkan device initialized: 1']
        : [' ------------RE GLES------------', `GLES: ${vendor.gles}`],
    ),
  'cmd gpu vkjson': () =>
    asLines([
      '\t\t\t\t"driverInfo" : "Build 7\\nDate: 01/02/25\\n",',
      '\t\t\t\t"deviceName" : "Stand-in GPU",',
      '\t\t\t\t"driverVersion" : 2150760448.0,',
    ]),
  'dumpsys SurfaceFlinger --list': (_, { phone }) => {
    const layers = [
      'StatusBar#75',
      ...appLayers(phone),
      ...(phone.chrome.devToolsPort ? [`${CHROME_ACTIVITY}#208`, LAYER] : []),
    ];
    const wraps = Number(phone.properties['ro.build.version.sdk']) >= 35;
    return asLines(layers.map((name) => (wraps ? `RequestedLayerState{${name} parentId=70}` : name)));
  },
  'dumpsys SurfaceFlinger --latency': ([layer], { phone }) => {
    const periodNs = Math.round(1e9 / activeHz(phone));
    if (appLayers(phone).includes(layer)) return asLines([String(periodNs), ...appLatency(phone, layer)]);
    const times = Array.from(
      { length: layer === LAYER ? (phone.vendor.latencyFrames ?? 127) : 0 },
      (_, frame) => 5e12 + frame * Math.round(1e9 / renderHz(phone)),
    );
    return asLines([String(periodNs), ...times.map((ns) => `${ns - 1000}\t${ns}\t${ns - 2000}`)]);
  },
};
