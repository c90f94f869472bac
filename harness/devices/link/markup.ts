import { LINK_PATH, NAME_CHARS } from './wire.ts';

/** The pages that a phone sees. */

const STYLE = `
  :root { color-scheme: dark; font: 16px/1.45 system-ui, sans-serif; background: #101418; color: #e8ecf0; }
  * { box-sizing: border-box; }
  [hidden] { display: none !important; }
  body { margin: 0; }
  iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; background: #000; }
  main { position: relative; max-width: 34rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
  h1 { font-size: 1.3rem; margin: 0 0 0.25rem; }
  h2 { font-size: 1.05rem; margin: 1.5rem 0 0.5rem; }
  h3 { font-size: 1rem; margin: 0 0 0.4rem; }
  p { margin: 0.5rem 0; }
  .card { background: #1b222a; border-radius: 0.6rem; padding: 0.8rem 1rem; margin: 0.6rem 0; }
  .quiet, dt { color: #a5b1bd; font-size: 0.85rem; }
  .caveat { border-left: 0.25rem solid #e5b454; }
  progress { width: 100%; accent-color: #6cb4f5; }
  dl { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0.4rem 0.6rem; margin: 0; }
  dl .wide { grid-column: 1 / -1; }
  dd { margin: 0; font-variant-numeric: tabular-nums; }
  form { display: flex; gap: 0.5rem; align-items: end; }
  label { flex: 1; min-width: 0; }
  input, button, .button { font: inherit; min-height: 2.75rem; padding: 0.55rem 0.8rem; border-radius: 0.4rem; border: 1px solid #55626f; }
  input { width: 100%; background: #101418; color: inherit; }
  button, .button { display: inline-block; background: #6cb4f5; color: #08131d; text-decoration: none; font-weight: 600; }
  a { color: #8cc6fa; }
  li { margin: 0.3rem 0; }
  ol { padding-left: 1.3rem; }`;

function page(body: string, script?: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<link rel="icon" href="data:," />
<title>terralab</title>
<style>${STYLE}</style>
${body}
${script ? `<script type="module" src="${LINK_PATH}/code/link/page/${script}.js"></script>` : ''}`;
}

export const PHONE_PAGE = page(
  `<div id="stage"></div>
<main>
  <section class="card" aria-live="polite">
    <h1 id="headline">Connecting</h1>
    <progress id="bar" aria-label="Trials done" hidden></progress>
    <p id="detail" class="quiet"></p>
    <p id="awake" class="quiet" hidden>Tap the page to keep the screen on, or turn off auto-lock.</p>
    <button id="again" hidden>Measure in this tab</button>
  </section>
  <form id="naming" class="card">
    <label><span class="quiet">This device's name</span><input id="name" maxlength="${NAME_CHARS}" required /></label>
    <button>Save</button>
  </form>
  <div id="report"></div>
</main>`,
  'main',
);

export function noticePage(fixedText: string): string {
  return page(`<main><section class="card"><h1>terralab</h1><p>${fixedText}</p></section></main>`);
}

export function trustPage(fingerprint: string): string {
  return page(
    `<main>
  <h1>Trust this computer once</h1>
  <p>WebGPU needs HTTPS. This certificate can vouch only for this computer's address. The page moves on by itself once it is trusted.</p>
  <p><a class="button" href="${LINK_PATH}/terralab.crt">Download the certificate</a></p>
  <section class="card"><h3>iPhone or iPad, in Safari</h3><ol>
    <li>Allow the download.</li>
    <li>In Settings, tap Profile Downloaded, then Install.</li>
    <li>In Settings → General → About → Certificate Trust Settings, turn on terralab.</li>
  </ol></section>
  <section class="card"><h3>Android</h3><ol>
    <li>In Settings, search for “CA certificate”.</li>
    <li>Choose Install anyway, then the downloaded file.</li>
  </ol></section>
  <p class="quiet">Its SHA-256, which the terminal shows too: ${fingerprint}</p>
  <p><a id="plain">Go on without HTTPS</a>, with WebGL2 alone. Others on this network could then read the link.</p>
</main>`,
    'trust',
  );
}
