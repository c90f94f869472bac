import type { JSX } from 'preact';
import { useEffect, useReducer, useRef, useState } from 'preact/hooks';
import type { ViewerSetUp } from '../../api/viewer-schema.ts';
import { useApi } from '../api.ts';
import { navigate, useQuery, useTitle } from '../browser.ts';
import { Loaded } from '../parts/states.tsx';
import { useUrlNumbers } from '../url-numbers.ts';
import { paramOf, readConfig, readPose, SIDES, writeConfig, writePose } from './address.ts';
import { CameraControls } from './camera.tsx';
import { ViewerLoop, standingAt } from './loop.ts';
import { DebugChoice, readDebugView } from './debug.tsx';
import { FrameTime, PaneReadout } from './readout.tsx';
import { Switches, titleOf, withPreset } from './switches.tsx';
import { useBlendVersions } from './use-blend-versions.ts';
import './viewer.css';

export function ViewerPage(): JSX.Element {
  const [hasWebGpu, setHasWebGpu] = useState<boolean>();
  useEffect(() => void offersWebGpu().then(setHasWebGpu), []);
  useTitle('Viewer');
  return (
    <Loaded from={useApi<ViewerSetUp>('/api/viewer')} failure="No terrain to show">
      {(setUp) => hasWebGpu !== undefined && <Viewer setUp={setUp} hasWebGpu={hasWebGpu} />}
    </Loaded>
  );
}

/** `navigator.gpu` exists even where the GPU or its driver is blocklisted, and then gives no adapter. */
async function offersWebGpu(): Promise<boolean> {
  return 'gpu' in navigator && Boolean(await navigator.gpu.requestAdapter().catch(() => null));
}

/** Writes the camera into the URL once it has come to rest. */
function keepPoseInUrl(): (loop: ViewerLoop) => void {
  let last = '';
  return ({ pose }) => {
    const at = writePose(pose);
    if (at === last && at !== new URLSearchParams(location.search).get('at'))
      navigate({ at }, { replace: true });
    last = at;
  };
}

function Viewer({ setUp, hasWebGpu }: { setUp: ViewerSetUp; hasWebGpu: boolean }): JSX.Element {
  const { world, presets } = setUp;
  const query = useQuery();
  const sides = query.has('split') ? SIDES : SIDES.slice(0, 1);
  const ownBlends = setUp.blends?.map(({ name }) => name) ?? [];
  const configs = sides.map((side) => readConfig(query, side, hasWebGpu, ownBlends));
  const versions = useBlendVersions(ownBlends.filter((name) => configs.some(({ blend }) => blend === name)));
  const debugView = readDebugView(query);
  const [[divider], setDivider] = useUrlNumbers('divider', [50]);
  const area = useRef<HTMLDivElement>(null);
  const [loop, setLoop] = useState<ViewerLoop>();
  const [, refresh] = useReducer<number, undefined>((count) => count + 1, 0);

  useEffect(() => {
    const notePose = keepPoseInUrl();
    const made: ViewerLoop = new ViewerLoop(
      area.current as HTMLElement,
      readPose(query) ?? standingAt(world.landmarks.poi),
      () => {
        notePose(made);
        refresh(undefined);
      },
    );
    setLoop(made);
    return () => made.stop();
  }, []);
  // The URL names the API that draws, so that a link shows the same in a browser that has WebGPU.
  useEffect(() => {
    const stale = sides.map((side) => paramOf(side, 'api')).filter((param) => query.get(param) !== 'webgl2');
    if (!hasWebGpu && stale.length > 0)
      navigate(Object.fromEntries(stale.map((param) => [param, 'webgl2'])), { replace: true });
  }, [String(query)]);
  loop?.panes.forEach((pane, index) =>
    pane.show(
      configs[index] && {
        config: configs[index],
        debugView,
        worldId: world.id,
        version: versions[configs[index].blend],
      },
    ),
  );

  const split = sides.length > 1;
  const toggleSplit = (): void =>
    navigate({
      split: split ? null : 'on',
      ...writeConfig('right', split ? {} : withPreset(configs[0], presets.splat)),
    });
  return (
    <div class="viewer" style={{ '--divider': `${split ? divider : 100}%` }}>
      <div class="screen">
        <div
          ref={area}
          class="panes"
          tabIndex={0}
          role="application"
          aria-label="Terrain"
          aria-describedby="steering"
        >
          <div />
          <div />
        </div>
        {loop &&
          sides.map((side, index) => (
            <PaneReadout
              key={side}
              side={side}
              pane={loop.panes[index]}
              title={titleOf(configs[index], presets)}
            />
          ))}
        {loop && <FrameTime frameMs={loop.frameMs} />}
      </div>
      <aside aria-label="Settings">
        <h1>{world.name}</h1>
        {!hasWebGpu && <p class="quiet">This browser offers no WebGPU, so the viewer uses WebGL2.</p>}
        <DebugChoice name={debugView} configs={configs} />
        <section>
          <label>
            <input type="checkbox" checked={split} onChange={toggleSplit} /> Split screen
          </label>
          {split && (
            <>
              <input
                type="range"
                aria-label="Divider"
                value={divider}
                onInput={(event) => setDivider([event.currentTarget.valueAsNumber])}
              />
              <p class="quiet">Both sides draw the whole view, so the frame time is for the two together.</p>
            </>
          )}
        </section>
        {loop && (
          <CameraControls loop={loop} setUp={setUp} configs={configs} onChange={() => refresh(undefined)} />
        )}
        {sides.map((side, index) => (
          <Switches
            key={side}
            side={side}
            title={split ? ['Left', 'Right'][index] : 'Switches'}
            config={configs[index]}
            presets={presets}
            hasWebGpu={hasWebGpu}
            ownBlends={ownBlends}
          />
        ))}
      </aside>
    </div>
  );
}
