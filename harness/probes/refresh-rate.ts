import { parseDisplay } from './parsers/display.ts';
import { CHROME_PACKAGE } from './parsers/ps.ts';
import { parseSurfaceLatency } from './parsers/sf-latency.ts';
import { findText, lines } from './parsers/text.ts';
import { DISPLAY_SCRIPT, QUICK_DUMPSYS, type Source, type Values } from './probe.ts';

/** The rate at which a package is drawn. */
export const refreshRateOf = (name: string): Source[] => [
  {
    name: 'the display service',
    kind: 'display',
    script: `cmd package list packages -U ${name}; ${DISPLAY_SCRIPT}`,
    // Only phones that print a render rate need this dump, which is the dearer of the two.
    optional: true,
    keys: ['displayHz'],
    interpret(output) {
      const { renderHz, overrideHzByUid } = parseDisplay(output);
      const overrideHz =
        overrideHzByUid[findText(lines(output), new RegExp(`^package:${name} uid:(\\d+)`)) ?? ''];
      return plausibleRate(overrideHz || (renderHz ?? NaN));
    },
  },
  {
    name: 'SurfaceFlinger',
    kind: 'sf-latency',
    // Without a layer this prints little but the mode's period.
    script: `${QUICK_DUMPSYS} SurfaceFlinger --latency`,
    keys: ['displayHz'],
    unless: 'the display service',
    interpret: (output) => plausibleRate(1e9 / (parseSurfaceLatency(output).refreshPeriodNs ?? NaN)),
  },
];

export const refreshRate = refreshRateOf(CHROME_PACKAGE);

function plausibleRate(hz: number): Values {
  return { displayHz: hz >= 1 && hz <= 1000 ? Math.round(hz * 10) / 10 : null };
}
