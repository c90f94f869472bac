import { CHROME_PACKAGE } from './ps.ts';
import { lines } from './text.ts';

/** Since Android 15, with further properties after the name. */
const WRAPPED = /^RequestedLayerState\{(.*?#\d+)[ }]/;

/** `dumpsys SurfaceFlinger --list`: the layers to which Chrome can draw a page. */
export function parseChromeLayers(text: string): { layers: string[] } {
  const names = namesIn(text);
  const isPage = (name: string): boolean =>
    name.includes(CHROME_PACKAGE) &&
    /ChromeChildSurface|SurfaceView/.test(name) &&
    !name.includes('Background for');
  return { layers: names.filter(isPage) };
}

const NEVER_DRAWN = /Background for|Bounds for|ActivityRecord|Splash Screen|animation-leash/;

/** The same list: the layers to which an app may draw, likeliest first. A NativeActivity has only its window. */
export function parseAppLayers(text: string): { layers: string[] } {
  const rank = (name: string): number =>
    Number(name.includes('SurfaceView')) + Number(name.includes('(BLAST)'));
  const layers = namesIn(text).filter((name) => /\w\.\w+\/[\w.]/.test(name) && !NEVER_DRAWN.test(name));
  return { layers: layers.sort((a, b) => rank(b) - rank(a)) };
}

/** A whole dump numbers them. */
function namesIn(text: string): string[] {
  return lines(text).map((row) => WRAPPED.exec(row)?.[1] ?? row.replace(/^Layer \[\d+\] /, ''));
}
