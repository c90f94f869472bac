import puppeteer, { type Browser } from 'puppeteer-core';
import { isSoftware } from '../../../runtime/gpu/adapter.ts';
import { makeScratchDir, removeScratchDir } from '../../../system/scratch.ts';
import pTimeout from 'p-timeout';
import { EnvironmentError, InputError, messageOf } from '../../../system/errors.ts';
import { MEASURING_FLAGS } from '../chrome-flags.ts';

const COMMON_FLAGS = [
  ...MEASURING_FLAGS,
  '--enable-unsafe-webgpu',
  '--ignore-gpu-blocklist',
  // A few crashes would otherwise bar every later trial from the GPU.
  '--disable-gpu-process-crash-limit',
  '--disable-quic',
  '--disable-component-update',
  // The address bar's suggestions are two web pages, which take a second of CPU to load while the first trial runs.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Three minutes in, Chrome would otherwise start a process to rate the GPU for its own language model.
  '--optimization-guide-performance-class=2',
  '--window-size=1280,720',
];

const GPU_FLAGS = ['--enable-gpu'];
const LINUX_GPU_FLAGS = [
  ...GPU_FLAGS,
  '--enable-features=Vulkan',
  '--use-angle=vulkan',
  '--disable-vulkan-surface',
];

const SOFTWARE_FLAGS = [
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
];
/** Without Vulkan compositing, WebGPU loses its device as soon as it draws to a canvas. */
export const LINUX_SOFTWARE_FLAGS = [
  ...SOFTWARE_FLAGS,
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

/** The Vulkan loader obeys these before ANGLE's choice of SwiftShader, and WebGL would then draw on the GPU. */
const ANY_VULKAN_DRIVER = { VK_DRIVER_FILES: undefined, VK_ICD_FILENAMES: undefined };

const RENDERER_EXPRESSION = `(() => {
  const gl = document.createElement('canvas').getContext('webgl2');
  return gl && gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
})()`;

const LAUNCH_TIMEOUT_MS = 60_000;
const PROBE_TIMEOUT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 10_000;

export interface LaunchedBrowser {
  browser: Browser;
  /** The hardware GPU's name, or null on SwiftShader. */
  gpu: string | null;
}

/** Starts the browser on the GPU, and again on SwiftShader if what it then reports is not hardware. */
export async function launchBrowser(executablePath: string, signal: AbortSignal): Promise<LaunchedBrowser> {
  const isLinux = process.platform === 'linux';
  if (!softwareIsForced()) {
    const browser = await launch(executablePath, isLinux ? LINUX_GPU_FLAGS : GPU_FLAGS);
    const gpu = await hardwareRenderer(browser, signal);
    if (gpu) return { browser, gpu };
    await closeBrowser(browser);
    signal.throwIfAborted();
  }
  return {
    browser: await launch(executablePath, isLinux ? LINUX_SOFTWARE_FLAGS : SOFTWARE_FLAGS, ANY_VULKAN_DRIVER),
    gpu: null,
  };
}

/** Tries a clean shutdown first, and then kills it. */
export async function closeBrowser(browser: Browser): Promise<void> {
  const closed = browser.close().catch(() => {});
  const timer = setTimeout(() => browser.process()?.kill('SIGKILL'), CLOSE_TIMEOUT_MS);
  await closed;
  clearTimeout(timer);
}

function softwareIsForced(): boolean {
  const choice = process.env.TERRALAB_GPU || 'auto';
  if (choice === 'auto' || choice === 'software') return choice === 'software';
  throw new InputError(`TERRALAB_GPU is "${choice}". Allowed: auto, software.`);
}

async function launch(
  executablePath: string,
  gpuFlags: string[],
  env: NodeJS.ProcessEnv = {},
): Promise<Browser> {
  const userDataDir = makeScratchDir('browser');
  try {
    const browser = await puppeteer.launch({
      executablePath,
      userDataDir,
      // This passes a plain --headless, which both the full browser and the headless shell understand.
      headless: 'shell',
      // A browser on a pipe opens no debugging port, and exits even if this process is killed outright.
      pipe: true,
      // A fresh array, because Puppeteer removes --enable-features from the one it is given.
      args: [...COMMON_FLAGS, ...gpuFlags, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
      env: { ...process.env, ...env },
      defaultViewport: null,
      // To watch the network, DevTools keeps 200 MB of responses in the page's own process, whose memory is measured.
      networkEnabled: false,
      timeout: LAUNCH_TIMEOUT_MS,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    browser.process()?.once('exit', () => removeScratchDir(userDataDir));
    return browser;
  } catch (error) {
    removeScratchDir(userDataDir);
    throw new EnvironmentError(
      `The browser ${executablePath} did not start: ${messageOf(error).split('\n', 1)[0]}\n` +
        'Run it with --headless to see why, or set TERRALAB_BROWSER to another Chrome, Chromium or Edge.',
    );
  }
}

async function hardwareRenderer(browser: Browser, signal: AbortSignal): Promise<string | null> {
  const probe = async (): Promise<unknown> => {
    // The GPU process is asked first, because making a context on Mesa's software Vulkan hangs.
    const { gpu } = await (await browser.target().createCDPSession()).send('SystemInfo.getInfo');
    if (isSoftware(gpu.auxAttributes?.glRenderer ?? '')) return null;
    const page = await browser.newPage();
    const renderer = await page.evaluate(RENDERER_EXPRESSION);
    await page.close();
    return renderer;
  };
  // A driver that hangs or crashes on its first context counts as no GPU.
  const renderer = await pTimeout(probe(), { milliseconds: PROBE_TIMEOUT_MS, signal }).catch(() => null);
  return typeof renderer === 'string' && !isSoftware(renderer) ? renderer : null;
}
