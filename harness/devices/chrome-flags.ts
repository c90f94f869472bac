/** What a measurement needs of Chrome, on a desktop and on a phone alike. */
export const MEASURING_FLAGS = [
  // Unrounded GPU timers for WebGPU, and the adapter's full name.
  '--enable-webgpu-developer-features',
  // The heap's size would otherwise be rounded, and could be an earlier page's.
  '--enable-precise-memory-info',
  // One lost context would otherwise bar every later trial from the GPU.
  '--disable-domain-blocking-for-3d-apis',
  // The HTTP cache refuses any entry above an eighth of its size.
  '--disk-cache-size=2000000000',
];
