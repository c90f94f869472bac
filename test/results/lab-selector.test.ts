import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { LabDevice } from '../../results/lab/format.ts';
import { parseSelector, SelectorError } from '../../results/lab/selector.ts';

const DEVICES = [
  {
    id: 'p',
    kind: 'android',
    model: 'Google Pixel 8',
    soc: 'Google Tensor G3',
    android: '14',
    host: 'a',
    tags: ['Fast'],
  },
  { id: 'n', kind: 'android', model: 'Nokia 1.4', soc: null, android: '8.1.0', host: 'b', tags: [] },
  { id: 'd', kind: 'desktop', model: 'RTX 4070', soc: 'EPYC', android: null, host: 'b', tags: ['fast'] },
] as LabDevice[];

const chosen = (selector: string) =>
  DEVICES.filter(parseSelector(selector))
    .map(({ id }) => id)
    .join('');

test.each([
  ['', 'pn'],
  [' Model = pixel 8 ', 'p'],
  ['model=pixel|nokia', 'pn'],
  ['model=pixel|', 'p'],
  ['model=.*', ''],
  ['soc=tensor,android=14', 'p'],
  ['android=8', 'n'],
  ['android=1', ''],
  ['android>=9', 'p'],
  ['android<=14,android>=8', 'pn'],
  ['tag=fast', 'pd'],
  ['tag=fas', ''],
  ['host=b,kind=desktop', 'd'],
  ['id=n', 'n'],
])('"%s" selects "%s"', (selector, ids) => expect(chosen(selector)).toBe(ids));

test.each(['pixel', 'modle=pixel', 'model=', 'model>=8', 'android>=x', 'tag=a,', 'constructor=a'])(
  '"%s" is refused',
  (selector) => expect(() => parseSelector(selector)).toThrow(SelectorError),
);

test('a long one is refused', () =>
  expect(() => parseSelector('tag='.padEnd(501, 'a'))).toThrow('at most 500'));

test('a further term never selects more', () => {
  const term = fc.constantFrom(
    'model=o',
    'soc=e',
    'android>=9',
    'android<=9',
    'tag=fast',
    'host=b',
    'id=p|d',
  );
  const narrows = (terms: string[], more: string) =>
    [...chosen([...terms, more].join())].every((id) => chosen(terms.join()).includes(id));
  fc.assert(fc.property(fc.array(term, { minLength: 1 }), term, narrows), { seed: 1 });
});
