import { parseAdbDevices } from './adb-devices.ts';
import { parseLaunch } from './am-start.ts';
import { parseBattery } from './battery.ts';
import { parseBatterySaver } from './battery-saver.ts';
import { parseCoolingDevices } from './cooling-devices.ts';
import { parseCpuCaps } from './cpu-caps.ts';
import { parseCpuFrequencies } from './cpufreq.ts';
import { parseDisplay } from './display.ts';
import { parseExits } from './exit-info.ts';
import { parseProduct } from './getprop.ts';
import { parseGpuBusy } from './gpu-busy.ts';
import { parseGpuClock } from './gpu-clock.ts';
import { parseGpuDriver } from './gpu-driver.ts';
import { parseGpuMemory } from './gpumem.ts';
import { parseLog } from './logcat.ts';
import { parseMeminfo } from './meminfo.ts';
import { parseBatteryCurrent, parsePowerSupply } from './power-supply.ts';
import { parseProcMeminfo } from './proc-meminfo.ts';
import { parseChromeProcesses } from './ps.ts';
import { parseSurfaceLatency } from './sf-latency.ts';
import { parseAppLayers, parseChromeLayers } from './sf-layers.ts';
import { parseTimeStats } from './sf-timestats.ts';
import { parseThermalZones } from './thermal-zones.ts';
import { parseThermalService } from './thermalservice.ts';
import { parseScreen } from './window.ts';

/** By the kind of output that each reads. They are pure, never throw, and give null for what the text lacks. */
export const parsers = {
  thermalservice: parseThermalService,
  'thermal-zones': parseThermalZones,
  'cooling-devices': parseCoolingDevices,
  battery: parseBattery,
  'battery-saver': parseBatterySaver,
  'power-supply': parsePowerSupply,
  'battery-current': parseBatteryCurrent,
  meminfo: parseMeminfo,
  'proc-meminfo': parseProcMeminfo,
  gpumem: parseGpuMemory,
  'gpu-busy': parseGpuBusy,
  'gpu-clock': parseGpuClock,
  'gpu-driver': parseGpuDriver,
  cpufreq: parseCpuFrequencies,
  'cpu-caps': parseCpuCaps,
  display: parseDisplay,
  'sf-latency': parseSurfaceLatency,
  'sf-layers': parseChromeLayers,
  'sf-app-layers': parseAppLayers,
  'sf-timestats': parseTimeStats,
  'am-start': parseLaunch,
  'exit-info': parseExits,
  logcat: parseLog,
  window: parseScreen,
  ps: parseChromeProcesses,
  getprop: parseProduct,
  'adb-devices': parseAdbDevices,
} satisfies Record<string, (text: string) => Record<string, unknown>>;

export type OutputKind = keyof typeof parsers;
