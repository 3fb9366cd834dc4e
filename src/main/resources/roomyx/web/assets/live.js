// Tells htmx when to ask for news, and tells the reader when the server is out of reach.
// It stands in for htmx's SSE extension, because a hidden tab must give its stream up: a browser allows only six.
import { keepingDrafts } from './drafts.js';
import { keepingPlace } from './place.js';
import { authorization } from './token.js';

const RETRY_MILLIS = 1000;
const LOST = 'The connection to roomyx is lost. This page catches up as soon as it is back.';
const address = document.querySelector('[data-events]')?.dataset.events;
const ticks = document.querySelector('[data-ticks]')?.dataset.ticks;
let connection;
let retryTimer;
let isGone = false;

const signal = (name) => document.body.dispatchEvent(new Event(name));

function say(sentence) {
  const banner = document.getElementById('offline');
  if (banner.textContent !== '' && sentence === '') document.body.dispatchEvent(new CustomEvent('reconnected', { detail: banner.textContent }));
  if (banner.textContent !== sentence) banner.textContent = sentence;
}

/** Reads the room's server-sent events until the stream ends. An EventSource could not send the token. */
async function readEvents(abortSignal) {
  const response = await fetch(address, { headers: authorization(), signal: abortSignal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let partial = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (partial + chunk.value).split('\n');
    partial = lines.pop();
    if (lines.includes('event:changed')) signal('changed');
  }
}

function disconnect() {
  connection?.abort();
  clearTimeout(retryTimer);
}

// A browser allows six connections to a server, so only a page that can be seen holds one.
function connect() {
  disconnect();
  if (!address || isGone || document.hidden) return;
  connection = new AbortController();
  const abortSignal = connection.signal;
  const retry = () => {
    if (abortSignal.aborted) return;
    // The requests that follow find out what is wrong, and say so.
    signal('changed');
    retryTimer = setTimeout(connect, RETRY_MILLIS);
  };
  readEvents(abortSignal).then(retry, retry);
}

document.addEventListener('visibilitychange', connect);
window.addEventListener('pageshow', connect);
window.addEventListener('pagehide', disconnect);
// A page that the shell has written may be shown before this module runs.
connect();

if (ticks) setInterval(() => document.hidden || signal('tick'), Number(ticks));

document.addEventListener('htmx:afterRequest', ({ detail: { requestConfig, xhr, successful } }) => {
  if (requestConfig.verb !== 'get') return;
  // A page that could not be shown says why already, and only waits until it can be.
  if ('reloads' in requestConfig.elt.dataset) {
    if (successful) location.reload();
    return;
  }
  const isSentence = xhr.getResponseHeader('Content-Type')?.startsWith('text/plain');
  if (xhr.status === 404) {
    isGone = true;
    keepingPlace(() => keepingDrafts(() => document.querySelector('.side')?.setAttribute('hidden', '')));
  }
  say(successful ? '' : (isSentence ? xhr.responseText : LOST));
});

document.addEventListener('click', ({ target }) => {
  if (target.id === 'later') signal('later');
});

// A page that follows the room and has fallen far behind catches up a hundred messages at a time.
document.addEventListener('htmx:afterRequest', ({ detail: { elt, successful } }) => {
  if (successful && 'follows' in elt.dataset && document.getElementById('later')) setTimeout(() => signal('later'));
});
