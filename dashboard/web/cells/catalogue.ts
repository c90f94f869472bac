/** What to call each metric and counter, and in what unit to show it. */
import { figure, fixed, tally } from '../../../results/reports/layout.ts';

export interface Figure {
  key: string;
  head: string;
  sub: string;
  /** Turns the stored value into the unit shown. */
  scale: number;
  format(value: number): string;
}

const MB = 1e-6;
export const KIB_TO_MB = 1024e-6;
const tenths = (value: number): string => fixed(value, 1);

export function define(
  key: string,
  head: string,
  sub: string,
  format: Figure['format'] = figure,
  scale = 1,
): Figure {
  return { key, head, sub, format, scale };
}

export const SPEED = [
  define('frameMs', 'Frame', 'ms'),
  define('fps', 'Rate', 'fps'),
  define('cpuMs', 'CPU', 'ms'),
  define('psnrDb', 'PSNR', 'dB', tenths),
  define('ssim', 'SSIM', '0 to 1', (value) => fixed(value, 3)),
];

export const PACING = [
  define('p50Ms', 'Median', 'ms'),
  define('p95Ms', 'p95', 'ms'),
  define('p99Ms', 'p99', 'ms'),
  define('low1Fps', '1% low', 'fps'),
  define('lateFrameShare', 'Late', '% of frames', tenths, 100),
  define('missedRefreshes', 'Missed', 'refreshes', tally),
  define('janks', 'Jank', 'frames', tally),
  define('bigJanks', 'Big jank', 'frames', tally),
  define('stutterShare', 'Stutter', '% of time', tenths, 100),
  define('presentedFps', 'On screen', 'fps'),
];

export const SOAK = [
  define('timeToThrottleS', 'Throttles after', 's', tally),
  define('peakFps', 'Peak', 'fps'),
  define('sustainedFps', 'Sustained', 'fps'),
  define('sustainedShare', 'Sustained', '% of peak', tenths, 100),
  define('temperatureRiseC', 'Temperature rise', '°C', tenths),
  define('memorySlopeKbPerMin', 'Memory growth', 'MB a minute', figure, KIB_TO_MB),
];

export const ENERGY = [define('mjPerFrame', 'Energy', 'mJ a frame'), define('watts', 'Power', 'W')];

export const BROWSER_MEMORY = [
  define('pssKb', 'PSS', 'MB', tally, KIB_TO_MB),
  define('graphicsKb', 'Graphics', 'MB', tally, KIB_TO_MB),
  define('gpuMemoryKb', 'GPU driver', 'MB', tally, KIB_TO_MB),
  define('jsHeapKb', 'JS heap', 'MB', tenths, KIB_TO_MB),
];

export const READINGS = [
  define('cpuC', 'CPU', '°C', tenths),
  define('gpuC', 'GPU', '°C', tenths),
  define('skinC', 'Skin', '°C', tenths),
  define('batteryC', 'Battery', '°C', tenths),
  define('thermalStatus', 'Thermal status', '(0 is cool)', tally),
  define('cpuMhz', 'CPU clock', 'MHz', tally),
  define('gpuMhz', 'GPU clock', 'MHz', tally),
  define('gpuBusyPct', 'GPU load', '%', tally),
  define('batteryPct', 'Charge', '%', tally),
  define('plugged', 'On a cable', '(1 is yes)', tally),
  define('powerW', 'Power', 'W'),
  define('gpuPowerW', 'GPU power', 'W'),
  define('displayHz', 'Display', 'Hz', tally),
];

export function readingNamed(key: string): Figure {
  return [...READINGS, ...BROWSER_MEMORY].find((each) => each.key === key) ?? define(key, key, '');
}

const TRAFFIC = [
  define('fetchesPerPixel', 'Fetches', 'per pixel'),
  define('lightFetchesPerPixel', 'Light fetches', 'per pixel'),
  define('pageFetches', 'Page fetches', 'count', tally),
  define('decalFetches', 'Decal fetches', 'count', tally),
  define('trafficBytesEstimate', 'Memory traffic', 'MB, estimated', tenths, MB),
  define('targetBytes', 'Targets', 'MB', tenths, MB),
  define('pageFetchBytes', 'Page reads', 'MB', tenths, MB),
  define('copiedBytes', 'Copied', 'MB', tenths, MB),
  define('uploadedBytes', 'Uploaded', 'kB', tally, 1e-3),
];

const WORK = [
  define('drawCalls', 'Draws', 'all', tally),
  define('terrainDrawCalls', 'Draws', 'terrain', tally),
  define('triangles', 'Triangles', 'count', tally),
  define('layersPerPatch', 'Layers', 'per patch'),
  define('shaderClasses', 'Shader', 'classes', tally),
  define('passes', 'Passes', 'count', tally),
  define('terrainPixelShare', 'Terrain', '% of pixels', tenths, 100),
  define('pagesRendered', 'Pages', 'rendered'),
  define('pagesWanted', 'Pages', 'wanted', tally),
  define('pageLevelHitRate', 'Page level', '% right', tenths, 100),
  define('pageLevelHitRateMin', 'Page level', '% at worst', tenths, 100),
  define('pagesStreamed', 'Pages', 'streamed'),
  define('pagesBlended', 'Pages', 'blended'),
  define('pagesCovered', 'Pages', 'covered'),
  define('pagesDepthTested', 'Pages', 'depth-tested'),
  define('pageGroundTexels', 'Ground', 'texels shaded', tally),
  define('pageColourPsnrDb', 'Compression', 'dB', tenths),
  define('decalsDrawn', 'Decals', 'drawn', tally),
  define('raisedDecals', 'Decals', 'raised', tally),
  define('controlTileMisses', 'Control tiles', 'missed'),
  define('materialLayers', 'Materials', 'resident', tally),
  define('materialUploads', 'Materials', 'uploaded'),
  define('materialResizes', 'Material arrays', 'resized'),
  define('materialWaits', 'Pages', 'waiting for materials'),
  define('heightErrorPx', 'Height error', 'px, mean'),
  define('heightErrorP95Px', 'Height error', 'px, p95'),
  define('componentsDrawn', 'Components', 'drawn', tally),
  define('proxiesDrawn', 'Proxies', 'drawn', tally),
  define('singleMaterialTriangles', 'Triangles', 'of one material', tally),
  define('mixedTriangles', 'Triangles', 'mixed', tally),
  define('meshTiles', 'Meshes', 'drawn', tally),
  define('meshUploads', 'Meshes', 'uploaded'),
  define('clustersDrawn', 'Clusters', 'drawn', tally),
  define('chunksWanted', 'Chunks', 'wanted', tally),
  define('ringsDrawnIn', 'Rings', 'drawn in'),
  define('bakedTiles', 'Baked tiles', 'read', tally),
  define('bakedTileUploads', 'Baked tiles', 'uploaded'),
  define('grassInstances', 'Grass', 'instances', tally),
  define('treeInstances', 'Trees', 'instances', tally),
  define('cratersDug', 'Craters', 'dug'),
  define('heightsRedone', 'Heights', 'redone', tally),
  define('pagesRedone', 'Pages', 'redone'),
];

/** Counters are an open map. One with no label here is placed by its name, and shown under it. */
export function sortCounters(keys: string[]): Record<'memory' | 'traffic' | 'work', Figure[]> {
  const sorted = {
    memory: [define('gpuBytes', 'Total', 'MB', tenths, MB)],
    traffic: [...TRAFFIC],
    work: [...WORK],
  };
  const labelled = new Set(Object.values(sorted).flatMap((figures) => figures.map(({ key }) => key)));
  for (const key of keys.filter((each) => !labelled.has(each)).sort()) {
    const purpose = /^gpuBytes\.(.+)/.exec(key)?.[1];
    if (purpose)
      sorted.memory.push(define(key, purpose[0].toUpperCase() + purpose.slice(1), 'MB', tenths, MB));
    else sorted[/fetches|bytes/i.test(key) ? 'traffic' : 'work'].push(define(key, key, ''));
  }
  return sorted;
}
