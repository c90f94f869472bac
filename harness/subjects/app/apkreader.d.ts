declare module '@devicefarmer/adbkit-apkreader' {
  export default class ApkReader {
    static open(file: string): Promise<ApkReader>;
    readManifest(): Promise<{ package: unknown; versionName?: unknown }>;
  }
}
