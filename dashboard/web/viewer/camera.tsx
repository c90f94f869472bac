import type { JSX } from 'preact';
import type { Config } from '../../../runtime/config.ts';
import { flightScenario } from '../../../runtime/live/flight.ts';
import type { ViewerSetUp } from '../../api/viewer-schema.ts';
import { download } from '../browser.ts';
import { changedSwitches } from './address.ts';
import type { ViewerLoop } from './loop.ts';

const PLACES = [
  { label: 'Point of interest', landmark: 'poi', heightM: 0 },
  { label: 'Vista', landmark: 'vista', heightM: 60 },
  { label: 'Centre', landmark: 'centre', heightM: 600 },
] as const;

export function CameraControls(props: {
  loop: ViewerLoop;
  setUp: ViewerSetUp;
  /** One for each side of the screen. */
  configs: Config[];
  onChange(): void;
}): JSX.Element {
  const { loop, setUp, configs, onChange } = props;
  const { flight } = loop;
  const record = (): void => {
    if (!flight) loop.startFlight();
    else {
      const yaml = flightScenario(flight, setUp.worldReference, configs.map(changedSwitches), setUp.blends);
      download('flight.yaml', new Blob([yaml], { type: 'application/yaml' }));
      loop.flight = undefined;
    }
    onChange();
  };
  return (
    <section>
      <h2>Camera</h2>
      <div class="buttons">
        {PLACES.map(({ label, landmark, heightM }) => (
          <button key={label} onClick={() => loop.goTo(setUp.world.landmarks[landmark], heightM)}>
            {label}
          </button>
        ))}
        <button class={flight && 'primary'} onClick={record}>
          {flight ? `Save ${flight[flight.length - 1][0].toFixed(0)} s as a scenario` : 'Record a flight'}
        </button>
      </div>
      <p class="quiet" id="steering">
        <span class="for-mouse">
          Drag or use the arrow keys to look. W, A, S and D or the wheel move, E rises, Q sinks and Shift is
          faster.
        </span>
        <span class="for-touch">
          Drag to look. Spread two fingers to move ahead, and drag them to go aside or up.
        </span>
      </p>
    </section>
  );
}
