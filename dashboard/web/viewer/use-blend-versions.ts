import { useEffect, useState } from 'preact/hooks';
import { fetchOwnBlend } from '../../../runtime/blend/open.ts';

const POLL_MS = 1000;

/** By name, a text that changes whenever a file of that blend is saved. */
export function useBlendVersions(names: string[]): Record<string, string> {
  const [versions, setVersions] = useState<Record<string, string>>({});
  useEffect(() => {
    const poll = async (): Promise<void> => {
      const texts = names.map(async (name) => [name, await fetchOwnBlend(name).then(JSON.stringify, String)]);
      setVersions(Object.fromEntries(await Promise.all(texts)));
    };
    if (names.length === 0) return undefined;
    void poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [String(names)]);
  return versions;
}
