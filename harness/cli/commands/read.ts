import type { Command } from 'commander';
import { parsers } from '../../probes/parsers/index.ts';
import { printJson, printNote } from '../terminal.ts';
import { printable } from '../../../system/printable.ts';
import { jsonOption } from './options.ts';

export function register(program: Command): void {
  program
    .command('read')
    .description('show what the probes make of saved phone output')
    .usage('[options] [kind] <file>')
    .argument('<kind>', `what printed it: ${Object.keys(parsers).join(', ')}`)
    .argument('[file]', 'the saved output; a report from "doctor --save" needs no kind')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
A file may be UTF-8, or UTF-16 as PowerShell saves it, up to 2 MiB. A kind can also be picked from a
report.

Kinds are the output of:
  thermalservice, battery, meminfo, display   dumpsys KIND
  window                                      dumpsys window, and dumpsys power
  battery-current                             dumpsys battery get current_now
  gpumem                                      dumpsys gpu --gpumem
  sf-latency, sf-layers                       dumpsys SurfaceFlinger --latency LAYER, or --list
  sf-app-layers, sf-timestats                 dumpsys SurfaceFlinger --list, or --timestats -dump
  am-start, exit-info, logcat                 am start -W, dumpsys activity exit-info, logcat -v epoch
  thermal-zones                               grep -H . on the zones' type and temp, or rows of name and value
  cooling-devices                             dumpsys thermalservice, or the sysfs type and cur_state nodes
  cpu-caps                                    grep -H . on each cluster's scaling_max_freq and cpuinfo_max_freq
  gpu-driver                                  dumpsys SurfaceFlinger, or cmd gpu vkjson
  battery-saver                               settings get global low_power, or dumpsys power
  power-supply                                the battery's sysfs uevent
  gpu-busy, gpu-clock, cpufreq                their sysfs nodes
  proc-meminfo, ps, getprop, adb-devices      cat /proc/meminfo, ps -A, getprop, adb devices -l

Examples:
  terralab read battery battery.txt
  terralab read phone-report.json`,
    )
    .action(async (first: string, second: string | undefined, { json }: { json?: boolean }) => {
      const { readFile } = await import('../../probes/read.ts');
      const { value, text, note } = await (second === undefined ? readFile(first) : readFile(second, first));
      if (json) printJson(value);
      else console.log(printable(text));
      if (note) printNote(note);
    });
}
