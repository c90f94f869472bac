import { LINK_PATH } from '../wire.ts';

/** Runs on the plain page that guides to the certificate. The key is in the fragment, so it has not been sent yet. */

const RETRY_MS = 2000;
const join = `//${location.host}${LINK_PATH}/join/${encodeURIComponent(location.hash.slice(1))}`;

(document.querySelector('#plain') as HTMLAnchorElement).href = `http:${join}`;

function tryHttps(): void {
  fetch(`https://${location.host}${LINK_PATH}/terralab.crt`, { mode: 'no-cors' }).then(
    () => location.replace(`https:${join}`),
    () => setTimeout(tryHttps, RETRY_MS),
  );
}

tryHttps();
