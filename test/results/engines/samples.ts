/** Made-up results in each engine's form. */

/** The Shadows pass first appears in the second row, so only the closing header names it. */
export function unrealCsv({ frameMs = 21, terrainMs = 6, frames = 100, isWhole = true } = {}) {
  const header =
    'EVENTS,FrameTime,GameThreadTime,RenderThreadTime,GPUTime,Exclusive/GameThread/UI,GPU/Terrain';
  const rows = Array.from({ length: frames }, (_, frame) =>
    [
      frame === 10 ? 'Boss spawned##1.5;<b>GC</b>' : '',
      frameMs,
      4,
      5,
      9,
      0.1,
      terrainMs,
      ...(frame > 0 ? [2] : []),
    ].join(),
  );
  const metadata =
    '[HasHeaderRowAtEnd],1,[platform],Android,[loginid],9f3e77aa,[cpu],acme|Phone 1|Adreno (TM) 740,[commandline]," -token=hunter2,[cpu],x "';
  return [header, ...rows, ...(isWhole ? [`${header},GPU/Shadows`, metadata, ''] : [',2'])].join('\n');
}

const GROUPS = [
  { Name: 'FrameTime', Unit: 1, Samples: [10_000, 12_000, 14_000] },
  { Name: 'App GPU Time', Unit: 2, Samples: [3, 5] },
  { Name: 'Camera.Render', Unit: 2, Samples: [2] },
  { Name: 'Allocated', Unit: 6, Samples: [3] },
  { Name: 'Never hit', Unit: 2, Samples: [0, 0] },
];
const SYSTEM = { DeviceModel: 'Headset 2', DeviceName: 'sams-laptop', OperatingSystem: 'Android OS 12' };
const RESULT = { Name: 'Tests.Forest', SampleGroups: GROUPS };

export const UNITY = {
  'version 2': JSON.stringify({ Date: 1.7e12, Hardware: SYSTEM, Results: [RESULT] }),
  'version 1': JSON.stringify([
    {
      StartTime: 1.7e12,
      PlayerSystemInfo: SYSTEM,
      Results: [
        {
          TestName: RESULT.Name,
          SampleGroups: GROUPS.map(({ Name, Unit, Samples }) => ({
            Definition: { Name, SampleUnit: Unit },
            Samples,
          })),
        },
      ],
    },
  ]),
  NUnit: `<?xml version="1.0"?><test-run><test-suite><output><![CDATA[##performancetestruninfo2:${JSON.stringify({ Date: 1.7e12, Hardware: SYSTEM })}
]]></output><test-case fullname="Tests.Forest" result="Passed"><output>Log &amp; more
##performancetestresult2:${JSON.stringify(RESULT)}</output></test-case></test-suite></test-run>`,
};

export const MACROBENCHMARK = JSON.stringify({
  context: { build: { brand: 'acme', model: 'TV', version: { sdk: 30 } } },
  benchmarks: [
    {
      name: 'scroll',
      className: 'org.example.Frames',
      metrics: { frameCount: { runs: [2, 1] }, memoryHeapSizeMaxKb: { runs: [100, 300] } },
      sampledMetrics: {
        frameDurationCpuMs: { runs: [[4, 6], [5]] },
        frameOverrunMs: { runs: [[-3, -1], [-2]] },
      },
    },
  ],
});
