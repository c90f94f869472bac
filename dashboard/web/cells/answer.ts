/** A comparison in a sentence, which claims no more than its verdicts do. */
import { groupBy } from '../../../results/collections.ts';
import { figure, fixed, plural } from '../../../results/reports/layout.ts';
import { besideInWords } from '../../../results/verdicts/words.ts';
import { contenders, frontier, type Row, type Timed } from './rows.ts';

export interface Answer {
  headline: string;
  details: string[];
}

const NAMED_AT_MOST = 4;
const PACED_HIDES = 'Paced frames hide what each costs; saturated mode ranks them.';

/** `placeOf` names where rows with one baseline were measured, and `noun` says what such places are. */
export function answerFor(rows: Row[], placeOf: (row: Row) => string, noun: string): Answer {
  const judged = rows.filter((row) => row.versus);
  if (judged.length > 0 && judged.every((row) => row.reference?.configName === row.configName))
    return whatChanged(judged);
  const fields = [...groupBy(rows, (row) => row.baselineId ?? placeOf(row)).values()]
    .map(contenders)
    .filter((field) => field.length > 0);
  if (fields.length === 0) return { headline: 'No config has a time to compare.', details: [] };
  const contested = fields.filter((field) => field.length > 1);
  if (contested.length > 0 && contested.flat().every(({ trialCount, capped }) => trialCount === 1 && !capped))
    return firstLook(contested, placeOf);
  return contested.length > 1 ? bestOverall(contested, placeOf, noun) : bestOf(contested[0] ?? fields[0]);
}

function list(names: string[]): string {
  const more = names.length - NAMED_AT_MOST;
  return new Intl.ListFormat('en-GB').format(
    more > 1 ? [...names.slice(0, NAMED_AT_MOST), `${more} more`] : names,
  );
}

/** "31% faster than splat (29–33%)" */
function against({ versus, reference }: Row): string {
  return versus?.text.replace(/faster|slower/, (word) => `${word} than ${reference?.label}`) ?? '';
}

/** Those that the verdicts do not set behind the fastest, itself included. */
function leaders([first, ...others]: Timed[]): Timed[] {
  const isBehind = (row: Timed): boolean => {
    if (row.isBaseline) return first.versus?.verdict === 'faster';
    if (first.isBaseline) return row.versus?.verdict === 'slower';
    if (first.capped && row.capped) return false;
    return (row.versus?.interval?.[1] ?? Infinity) < (first.versus?.interval?.[0] ?? 0);
  };
  return [first, ...others.filter((row) => !isBehind(row))];
}

function firstLook(fields: Timed[][], placeOf: (row: Row) => string): Answer {
  const lowest = ([first]: Timed[]): string => {
    const gain = first.versus
      ? `, ${figure(first.versus.ratio)}× the speed of ${first.reference?.label}`
      : '';
    return `${first.label} has the lowest time, ${figure(first.metrics.frameMs)} ms a frame${gain}.`;
  };
  const noVerdict = 'One trial of each config gives ratios, but no verdict.';
  if (fields.length === 1) return { headline: lowest(fields[0]), details: [noVerdict] };
  const details = fields.slice(0, NAMED_AT_MOST).map((field) => `On ${placeOf(field[0])}: ${lowest(field)}`);
  return { headline: noVerdict, details };
}

function bestOf(field: Timed[]): Answer {
  const [first] = field;
  if (field.length === 1) return { headline: alone(first), details: [] };
  const capped = field.filter((row) => row.capped);
  if (capped.length > 1) return allKeepUp(capped, field);
  const tied = leaders(field);
  const gain = first.versus?.verdict === 'faster' ? against(first) : undefined;
  if (tied.length === 1) {
    return { headline: `${first.label} is the fastest${gain ? `: ${gain}` : ''}.`, details: price(field) };
  }
  const names = list(tied.map(({ label }) => label));
  const areSame =
    tied.some((row) => row.isBaseline) &&
    tied.every((row) => row.isBaseline || row.versus?.verdict === 'same');
  const headline = areSame
    ? `${names} are the fastest, and the same in speed.`
    : tied.length < field.length
      ? `${names} share the lead: these trials cannot separate them.`
      : `No clear winner: these trials cannot separate ${names}.`;
  const lead = gain
    ? `${first.label} is ${gain}.`
    : `${first.label} has the lowest time, ${figure(first.metrics.frameMs)} ms a frame.`;
  return { headline, details: [lead, ...price(field)] };
}

function alone({ label, metrics: { frameMs, sustainedFps, peakFps, timeToThrottleS } }: Timed): string {
  if (sustainedFps === null) return `${label} takes ${figure(frameMs)} ms a frame.`;
  const heat =
    timeToThrottleS === null ? '' : `, and throttles after ${fixed(timeToThrottleS / 60, 1)} minutes`;
  return `${label} sustains ${figure(sustainedFps)} fps of its peak ${figure(peakFps)}${heat}.`;
}

function allKeepUp(capped: Timed[], field: Timed[]): Answer {
  const who = capped.length === field.length ? 'All configs' : list(capped.map(({ label }) => label));
  const [frugal] = capped
    .filter(({ metrics }) => metrics.mjPerFrame !== null)
    .sort((a, b) => Number(a.metrics.mjPerFrame) - Number(b.metrics.mjPerFrame));
  return {
    headline: `${who} keep up with ${fixed(capped[0].metrics.pacedHz, 0)} fps.`,
    details: [
      ...(frugal
        ? [`${frugal.label} has the lowest energy, ${figure(frugal.metrics.mjPerFrame)} mJ a frame.`]
        : []),
      PACED_HIDES,
    ],
  };
}

/** What the fastest gives up, and what a better picture would cost. */
function price(field: Timed[]): string[] {
  const [first] = field;
  const beside = first.versus ? besideInWords(first.versus.beside) : '';
  const cost = beside ? [`${first.label} comes with ${beside}.`] : [];
  const [cheapest, ...better] = frontier(field, ({ metrics }) => metrics.frameMs);
  if (cheapest !== first) return cost;
  if (better.length === 0) return [...cost, `None has a better picture than ${first.label}.`];
  const speed = (row: Row): string =>
    row.isBaseline ? 'the baseline' : (row.versus?.text.replace(/ \(.*/, '') ?? 'no verdict');
  const steps = better.map((row) => `${row.label} (${fixed(row.quality.psnrDb, 1)} dB, ${speed(row)})`);
  return [
    ...cost,
    `For a better picture than ${fixed(first.quality.psnrDb, 1)} dB, cheapest first: ${steps.join(', ')}.`,
  ];
}

function bestOverall(fields: Timed[][], placeOf: (row: Row) => string, noun: string): Answer {
  const led = fields.filter((field) => !field[1].capped && leaders(field).length < field.length);
  const open = fields.filter((field) => !led.includes(field));
  const places = (some: Timed[][]): string => list(some.map(([first]) => placeOf(first)));
  const namesOf = (field: Timed[]): string[] =>
    leaders(field)
      .map(({ name }) => name)
      .sort();
  const [most, ...fewer] = [...groupBy(led, (field) => JSON.stringify(namesOf(field))).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (!most) {
    const why = open.every(([, second]) => second.capped) ? PACED_HIDES : 'The trials cannot separate them.';
    return {
      headline: `No config is clearly the fastest on any of ${plural(fields.length, noun)}.`,
      details: [why],
    };
  }
  const lead = ([field]: Timed[][]): string =>
    `${list(namesOf(field))} ${namesOf(field).length > 1 ? 'share the lead' : 'is the fastest'}`;
  const all = fields.length === 2 ? 'both' : `all ${fields.length}`;
  const share = most.length === fields.length ? all : `${most.length} of ${fields.length}`;
  const onOne = price(most[0]).join(' ');
  const elsewhere = [
    ...fewer.map((some) => `${lead(some)} on ${places(some)}.`),
    ...(open.length > 0 ? [`There is no clear winner on ${places(open)}.`] : []),
  ];
  return {
    headline: `${lead(most)} on ${share} ${noun}s${gains(most.flatMap(leaders))}.`,
    details: [...elsewhere, ...(onOne ? [`On ${placeOf(most[0][0])}: ${onOne}`] : [])],
  };
}

function gains(winners: Timed[]): string {
  const baseline = winners[0].reference?.name;
  if (!baseline || winners.some((row) => row.reference?.name !== baseline || row.versus?.pinned)) return '';
  const ratios = winners.map(({ versus }) => versus?.ratio ?? 1);
  const ends = new Set([Math.min(...ratios), Math.max(...ratios)].map(figure));
  return `, at ${[...ends].join('–')}× the speed of ${baseline}`;
}

/** Each row is set against its own config, in another run or build. */
function whatChanged(rows: Row[]): Answer {
  const withVerdict = (verdict: string): Row[] => rows.filter(({ versus }) => versus?.verdict === verdict);
  const [slower, faster, same] = ['slower', 'faster', 'same'].map(withVerdict);
  const size = ({ versus }: Row): number => Math.abs(Math.log(versus?.ratio ?? 1));
  const [largest] = (slower.length > 0 ? slower : faster).toSorted((a, b) => size(b) - size(a));
  const counts = {
    slower: slower.length,
    faster: faster.length,
    'the same': same.length,
    unsettled: rows.length - slower.length - faster.length - same.length,
  };
  const tally = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []));
  const worse = rows.filter(({ versus }) => versus?.beside.picture?.verdict === 'worse');
  const calm =
    same.length === rows.length
      ? 'Every config has the same speed on both sides.'
      : 'No config is shown to be faster or slower.';
  return {
    headline: largest ? `${largest.label} is ${against(largest)}.` : calm,
    details: [
      ...(rows.length > 1 ? [`Of ${rows.length} comparisons: ${list(tally)}.`] : []),
      ...(worse.length > 0 ? [`The picture is worse in ${list(worse.map(({ label }) => label))}.`] : []),
    ],
  };
}
