import { EXTRA } from '../../../scenarios/app.ts';

/** Launch arguments as `am start` takes them. */

export const GAME_LOOP = 'com.google.intent.action.TEST_LOOP';

type Arguments = Record<string, unknown>;

/** A config's command line follows the scenario's, and its other arguments replace the scenario's. */
export function intentWords(scenario: Arguments, config: Arguments): string[] {
  const [unity, unreal, godot] = ['unity', 'unreal', 'godot'].map((engine) =>
    [scenario[engine], config[engine]].filter(Boolean).join(' '),
  );
  const all = { ...scenario, ...config };
  // Godot takes a list, whose items `am` splits at commas.
  const godotWords = godot
    .split(' ')
    .filter(Boolean)
    .map((word) => word.replaceAll(',', '\\,'));
  return [
    ...(all.gameLoop
      ? ['-a', GAME_LOOP, '-t', 'application/javascript', '--ei', 'scenario', String(all.gameLoop)]
      : []),
    ...(unity ? ['--es', 'unity', unity] : []),
    ...(unreal ? ['--es', 'cmdline', unreal] : []),
    ...(godot ? ['--esa', 'command_line_params', godotWords.join()] : []),
    ...Object.entries(all).flatMap(([key, value]) =>
      key.startsWith(EXTRA) ? ['--es', key.slice(EXTRA.length), String(value)] : [],
    ),
  ];
}
