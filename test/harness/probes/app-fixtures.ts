import type { OutputKind } from '../../../harness/probes/parsers/index.ts';

const VIEW = 'SurfaceView[org.example/org.example.Main]';

/** As in fixtures.ts, for what a phone says of a native app. */
export const APP_FIXTURES: [OutputKind, string, string[], object][] = [
  [
    'sf-app-layers',
    'puts the layer with buffers first, and keeps its hash and number',
    [
      'RequestedLayerState{ActivityRecord{5e u0 org.example/.Main t3}#1 parentId=0}',
      'RequestedLayerState{org.example/org.example.Main$_30#2 parentId=1}',
      `RequestedLayerState{Background for ad1 ${VIEW}#5 parentId=3}`,
      `RequestedLayerState{ad1 ${VIEW}#3 parentId=2}`,
      `RequestedLayerState{ad1 ${VIEW}(BLAST)#4 parentId=3}`,
      'RequestedLayerState{StatusBar#9}',
    ],
    { layers: [`ad1 ${VIEW}(BLAST)#4`, `ad1 ${VIEW}#3`, 'org.example/org.example.Main$_30#2'] },
  ],
  [
    'sf-timestats',
    "sums a layer's frames over its refresh rates",
    [
      'totalFrames = 99',
      'displayOnTime = 500 ms',
      ...[10, 5].flatMap((frames) => [`layerName = ${VIEW}`, `totalFrames = ${frames}`, 'averageFPS = inf']),
    ],
    { displayOnMs: 500, layers: [{ name: VIEW, frames: 15 }] },
  ],
  [
    'am-start',
    'takes the total time, not the wait',
    ['Status: ok', 'LaunchState: COLD', 'TotalTime: 900', 'WaitTime: 950'],
    { state: 'COLD', totalMs: 900, error: null },
  ],
  [
    'am-start',
    'gives the error',
    ['Error type 3', 'Error: Activity class {a.b/a.b.C} does not exist.'],
    { state: null, totalMs: null, error: 'Activity class {a.b/a.b.C} does not exist.' },
  ],
  [
    'exit-info',
    'tells the reason from the subreason',
    [
      'ApplicationExitInfo #0:',
      '  timestamp=2026-01-01 00:00:00.000 pid=71 realUid=10192',
      '  process=org.example reason=5 (APP CRASH(NATIVE)) subreason=0 (UNKNOWN) status=11',
      '  importance=100 pss=0.00 description=bad luck state=46 bytes trace=null',
    ],
    { exits: [{ pid: 71, process: 'org.example', reason: 5, status: 11, description: 'bad luck' }] },
  ],
  [
    'logcat',
    'passes over the headings',
    ['--------- beginning of main', '     1700000000.250  71  80 I Unity   : ready'],
    { entries: [{ atS: 1700000000.25, pid: 71, text: 'Unity   : ready' }] },
  ],
];
