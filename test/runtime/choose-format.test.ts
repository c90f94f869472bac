import { afterEach, expect, test, vi } from 'vitest';
import { chooseFormat } from '../../runtime/gpu/choose-format.ts';

afterEach(() => vi.unstubAllGlobals());

const ALL = ['bc', 'astc', 'etc2'] as const;

function browseWith(userAgent, isTouch = false) {
  vi.stubGlobal('navigator', { userAgent });
  vi.stubGlobal('matchMedia', () => ({ matches: isTouch }));
}

test.each([
  ['Linux; Android 10; K', false, ALL, 'astc'],
  ['Linux; Android 10; K', false, ['bc', 'etc2'], 'etc2'],
  ['Macintosh; Intel Mac OS X 10_15_7', true, ALL, 'astc'],
  ['X11; Linux x86_64', false, ALL, 'bc'],
])('on %s (touch: %s), with encoders for %j, auto is %s', (userAgent, isTouch, encodable, format) => {
  browseWith(userAgent, isTouch);
  expect(chooseFormat('auto', ALL, encodable)).toBe(format);
});

test('a named format says what it lacks', () => {
  expect(() => chooseFormat('astc', ['bc'], ALL)).toThrow('This GPU has no astc textures');
  expect(() => chooseFormat('astc', ALL, ['bc'])).toThrow("needs Arm's astcenc");
});
