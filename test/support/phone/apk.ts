import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Behaviour } from './app.ts';

export const GAME = 'org.example.game';
const FRAMEWORK = '/usr/share/android-framework-res/framework-res.apk';
export const canMakeApks = existsSync(FRAMEWORK);

function inFolder<Value>(use: (dir: string) => Value) {
  const dir = mkdtempSync(join(tmpdir(), 'terralab-apk-'));
  try {
    return use(dir);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** A real APK with no code, made by Android's own tool. */
export function makeApk(behaviour: Behaviour = {}) {
  const manifest = `<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="${GAME}"
    android:versionCode="1" android:versionName="v${Buffer.from(JSON.stringify(behaviour)).toString('hex')}">
    <application android:hasCode="false"><activity android:name=".Main" /></application></manifest>`;
  return inFolder((dir) => {
    writeFileSync(join(dir, 'AndroidManifest.xml'), manifest);
    execFileSync('aapt', ['package', '-M', 'AndroidManifest.xml', '-I', FRAMEWORK, '-F', 'app.apk'], {
      cwd: dir,
    });
    return readFileSync(join(dir, 'app.apk'));
  });
}

export function readApk(bytes: Buffer) {
  return inFolder((dir) => {
    writeFileSync(join(dir, 'app.apk'), bytes);
    const badging = String(execFileSync('aapt', ['dump', 'badging', 'app.apk'], { cwd: dir }));
    const [, name, version] = /name='([^']+)'.* versionName='([^']*)'/.exec(badging) ?? [];
    return { name, version };
  });
}

export function behaviourOf(version = ''): Behaviour {
  return version.startsWith('v') ? JSON.parse(Buffer.from(version.slice(1), 'hex').toString()) : {};
}
