import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrameLog } from '../../../../harness/subjects/app/frame-log.ts';

const PERIOD_NS = 8e6;

test('any reads of a ring give only true intervals, and the rest of the time is missing', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 300, maxLength: 400 });
  const steps = fc.array(fc.integer({ min: 0, max: 90 }), { maxLength: 20 });
  fc.assert(
    fc.property(lengths, steps, (refreshes, strides) => {
      let ns = 5e12;
      const timesNs = refreshes.map((length) => (ns += length * PERIOD_NS));
      const [log, seen] = [new FrameLog(), new Set<number>()];
      let shown = 0;
      for (const stride of [2, ...strides, 400]) {
        shown = Math.min(timesNs.length, shown + stride);
        log.add(timesNs.slice(Math.max(0, shown - 64), shown), PERIOD_NS);
        for (let frame = Math.max(1, shown - 63); frame < shown; frame++) seen.add(frame);
      }
      const { frameMs, missingMs } = log.between(timesNs[0] / 1e6, ns / 1e6);
      expect(frameMs).toEqual([...seen].map((frame) => 8 * refreshes[frame]));
      expect(frameMs.reduce((a, b) => a + b) + missingMs).toBe((ns - timesNs[0]) / 1e6);
    }),
    { seed: 1 },
  );
});

test('a present time that is corrected between two reads is one frame', () => {
  const log = new FrameLog();
  log.add([8e6, 16e6, 23e6], PERIOD_NS);
  log.add([16e6, 24e6, 32e6], PERIOD_NS);
  expect(log.between(8, 32)).toEqual({ frameMs: [8, 8, 8], missingMs: 0 });
});
