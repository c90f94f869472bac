import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { tally } from '../../../results/text/format.ts';
import { useIsNarrow, useQuery } from '../browser.ts';
import { explainAbsent } from '../cells/figures.tsx';
import { Card } from '../parts/card.tsx';
import { Plot } from '../parts/chart.tsx';
import { ZoomControls } from '../parts/zoom-controls.tsx';
import { rangeIn, type Zoom } from '../parts/zoom.ts';
import { seriesToken } from '../theme.ts';
import { indexAt } from './decimate.ts';
import { clock, laneChart, MARGINS_PX } from './lane-chart.ts';
import { peakNear, type Lane, type Line, type Timeline } from './lanes.ts';

const POINTER_REACH_PX = 3;
const AXIS_PX = 18;

export function zoomOf({ endS }: Timeline): Zoom {
  return { param: 'time', min: 0, max: endS, minSpan: Math.min(0.1, endS) };
}

export function TimelineCard({ timeline, note }: { timeline: Timeline; note: string }): JSX.Element {
  const zoom = zoomOf(timeline);
  const range = rangeIn(useQuery(), zoom);
  const narrow = useIsNarrow();
  const [pointed, setPointed] = useState<number>();
  const [frames] = timeline.frames.lines;
  const point = ({ currentTarget, clientX, buttons, pointerType }: PointerEvent): void => {
    const { left, width } = (currentTarget as Element)
      .querySelector('canvas')
      ?.getBoundingClientRect() as DOMRect;
    const secondsPerPx = (range.max - range.min) / (width - MARGINS_PX.left - MARGINS_PX.right);
    const atS = range.min + (clientX - left - MARGINS_PX.left) * secondsPerPx;
    const isAway = atS < range.min || atS > range.max || (buttons > 0 && pointerType === 'mouse');
    setPointed(isAway ? undefined : peakNear(frames, atS, POINTER_REACH_PX * secondsPerPx));
  };
  const atS = pointed === undefined ? undefined : frames.x[pointed];
  const share = atS === undefined ? -1 : (atS - range.min) / (range.max - range.min);
  const drawn = timeline.others.filter(({ lines }) => lines.length > 0);
  const lanes = [timeline.frames, ...drawn];
  return (
    <Card title="Timeline" note={note} actions={<ZoomControls zoom={zoom} />}>
      <div
        class="lanes"
        style={{ '--left': `${MARGINS_PX.left}px`, '--right': `${MARGINS_PX.right}px`, '--at': share }}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(undefined)}
      >
        {lanes.map((lane, index) => {
          const showsTimes = index === 0 || index === drawn.length;
          return (
            <section key={lane.title} class={share >= 0 && share <= 1 ? 'pointed' : undefined}>
              <Legend lane={lane} atS={atS}>
                {index === 0 && <Key timeline={timeline} />}
                {index === 0 && atS !== undefined && (
                  <strong>
                    frame {tally(Number(pointed) + 1)} at {clock(atS, 2)}
                  </strong>
                )}
              </Legend>
              <Plot
                label={`${lane.title} over the trial, in ${lane.unit}. The tables below have the figures.`}
                heightPx={
                  (index > 0 ? 64 + 12 * lane.lines.length : narrow ? 170 : 220) + (showsTimes ? AXIS_PX : 0)
                }
                configure={() => laneChart(lane, timeline, showsTimes)}
                deps={[timeline]}
                zoom={zoom}
              />
            </section>
          );
        })}
      </div>
      {timeline.events.length > 0 && (
        <details class="events">
          <summary>Events in view</summary>
          <ul>
            {timeline.events
              .filter((event) => event.atS >= range.min && event.atS <= range.max)
              .map((event) => (
                <li>
                  <span class="quiet">{clock(event.atS, 2)}</span> {event.text}
                </li>
              ))}
          </ul>
        </details>
      )}
      <dl class="absent-lanes">
        {timeline.others
          .filter(({ absent }) => absent.length > 0)
          .map(({ title, absent, lines }) => (
            <div>
              <dt>{title}</dt>
              <dd class="quiet">
                {lines.length === 0 && new Set(absent.map(([, reason]) => reason)).size === 1
                  ? `Not drawn: ${absent[0][1].replace(/\.$/, '')}.`
                  : explainAbsent(absent)}
              </dd>
            </div>
          ))}
      </dl>
    </Card>
  );
}

/** A frame's own value, or the last sample before it ended. */
function valueAt({ x, y, figure }: Line, atS: number): string {
  const index = indexAt(x, atS);
  const value: number | undefined = y[x[index] === atS ? index : index - 1];
  return value === undefined ? '' : figure.format(value);
}

function Legend({
  lane,
  atS,
  children,
}: {
  lane: Lane;
  atS?: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <header>
      <h3>
        {lane.title} <span class="quiet">{lane.unit}</span>
      </h3>
      {lane.lines.map((line, index) => (
        <span>
          {line.figure.head !== lane.title && (
            <>
              <i class="key-line" style={{ background: `var(--${seriesToken(index)})` }} /> {line.figure.head}
            </>
          )}
          <b>{atS !== undefined && valueAt(line, atS)}</b>
        </span>
      ))}
      {children}
    </header>
  );
}

function Key({ timeline: { janks, bigJanks, bands } }: { timeline: Timeline }): JSX.Element {
  const has = (kind: string): boolean => bands.some((band) => band.kind === kind);
  const keys = {
    jank: janks.length > 0 && 'jank',
    'big-jank': bigJanks.length > 0 && 'big jank',
    throttled: has('throttled') && 'throttled',
    disturbed: has('disturbed') && 'memory read, not counted',
  };
  return (
    <>
      {Object.entries(keys).map(
        ([key, text]) =>
          text && (
            <span>
              <i class={`key-${key}`} /> {text}
            </span>
          ),
      )}
    </>
  );
}
