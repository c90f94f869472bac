import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import process from 'node:process';
import { run, say } from './project.js';

/** Each Debian package, and the program that shows it is there. The last two drive a phone or the tests' stand-in. */
const DEBIAN_PACKAGES = { chromium: 'chromium', 'chromium-driver': 'chromedriver', adb: 'adb' };
/** Most tests prefer this browser, which opens a page sooner. */
const TEST_PACKAGES = {
  ...DEBIAN_PACKAGES,
  'chromium-headless-shell': 'chromium-headless-shell',
  'glslang-tools': 'glslangValidator',
  // A linked phone's other engines, and a native app for the stand-in.
  'webkit2gtk-driver': 'WebKitWebDriver',
  'firefox-esr': 'firefox-esr',
  'libnss3-tools': 'certutil',
  xvfb: 'Xvfb',
  xauth: 'xauth',
  aapt: 'aapt',
  'glmark2-es2-x11': 'glmark2-es2',
};
/** Mesa's llvmpipe, which computes in 16 bits, and what aapt needs to make an APK. */
const TEST_LIBRARIES = ['libegl1', 'libgles2', 'libegl-mesa0', 'libgl1-mesa-dri', 'android-framework-res'];
const POSTGRES_VERSIONS = '/usr/lib/postgresql';
const NO_CLUSTER_FILE = '/etc/postgresql-common/createcluster.d/terralab.conf';

/** Runs after the build, so it can ask the harness itself whether there is a browser. */
export async function obtainPrograms({ forTests }) {
  const { defaultCacheDir } = await import('../dist/bake/tiles/cache.js');
  const { downloadDir, downloadPlatform, findBrowser } =
    await import('../dist/harness/devices/desktop/find-browser.js');
  const hasBrowser = findBrowser(defaultCacheDir()) !== undefined;
  if (isRootOnDebian()) {
    await installMissing({
      astcenc: 'astcenc',
      ...(forTests ? TEST_PACKAGES : !hasBrowser && DEBIAN_PACKAGES),
    });
    if (forTests && !TEST_LIBRARIES.every(hasPackage)) aptInstall(TEST_LIBRARIES);
    if (forTests && !hasPostgres()) installPostgres();
  } else if (!hasBrowser) {
    await downloadChrome(downloadDir(defaultCacheDir()), downloadPlatform());
  }
}

/** Ubuntu does not count: its chromium package only points at a snap. */
function isRootOnDebian() {
  const release = '/etc/os-release';
  return (
    process.getuid?.() === 0 && existsSync(release) && /^ID="?debian"?$/m.test(readFileSync(release, 'utf8'))
  );
}

async function installMissing(packages) {
  const { default: which } = await import('which');
  const missing = Object.keys(packages).filter((name) => !which.sync(packages[name], { nothrow: true }));
  if (missing.length > 0) aptInstall(missing);
}

function hasPackage(name) {
  return spawnSync('dpkg', ['-s', name]).status === 0;
}

function hasPostgres() {
  const versions = existsSync(POSTGRES_VERSIONS) ? readdirSync(POSTGRES_VERSIONS) : [];
  return versions.some((version) => existsSync(`${POSTGRES_VERSIONS}/${version}/bin/initdb`));
}

/** Tests start servers of their own, so the package is told not to create and start its usual one. */
function installPostgres() {
  mkdirSync(dirname(NO_CLUSTER_FILE), { recursive: true });
  writeFileSync(NO_CLUSTER_FILE, 'create_main_cluster = false\n');
  try {
    aptInstall(['postgresql']);
  } finally {
    rmSync(NO_CLUSTER_FILE);
  }
}

function aptInstall(packages) {
  say(`Installing with apt-get, as root on Debian: ${packages.join(', ')}.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], { env });
}

async function downloadChrome(cacheDir, platform) {
  if (!platform) {
    throw new Error(
      `No browser was found, and none can be downloaded for ${process.platform} on ${process.arch}. ` +
        "Install your distribution's Chromium, or set TERRALAB_BROWSER to the path of one.",
    );
  }
  const { Browser, install, resolveBuildId } = await import('@puppeteer/browsers');
  say(`No browser was found. Downloading Chrome for Testing into ${cacheDir}.`);
  try {
    const buildId = await resolveBuildId(Browser.CHROME, platform, 'stable');
    await install({ browser: Browser.CHROME, buildId, cacheDir, downloadProgressCallback: 'default' });
  } catch (cause) {
    throw new Error(
      `The download failed: ${cause.message}\nInstall Chrome, Chromium or Edge, or set TERRALAB_BROWSER to the path of one.`,
      { cause },
    );
  }
}
