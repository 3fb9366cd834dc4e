// Tells htmx when to ask for news, and tells the reader when the server is out of reach.

const RETRY_MILLIS = 1000;
const LOST = 'The connection to roomyx is lost. This page catches up as soon as it is back.';
const address = document.querySelector('[data-events]')?.dataset.events;
const ticks = document.querySelector('[data-ticks]')?.dataset.ticks;
let stream;
let retryTimer;
let isGone = false;

const signal = (name) => document.body.dispatchEvent(new Event(name));

function say(sentence) {
  const banner = document.getElementById('offline');
  if (banner.textContent === LOST && sentence === '') signal('reconnected');
  if (banner.textContent !== sentence) banner.textContent = sentence;
}

// A browser allows six connections to a server, so only a page that can be seen holds one.
function connect() {
  stream?.close();
  clearTimeout(retryTimer);
  if (!address || isGone || document.hidden) return;
  stream = new EventSource(address);
  stream.addEventListener('changed', () => signal('changed'));
  stream.addEventListener('error', () => {
    stream.close();
    signal('changed');
    retryTimer = setTimeout(connect, RETRY_MILLIS);
  });
}

document.addEventListener('visibilitychange', connect);
window.addEventListener('pageshow', connect);
window.addEventListener('pagehide', () => stream?.close());

if (ticks) setInterval(() => document.hidden || signal('tick'), Number(ticks));

document.addEventListener('htmx:afterRequest', ({ detail: { requestConfig, xhr, successful } }) => {
  if (requestConfig.verb !== 'get') return;
  const isSentence = xhr.getResponseHeader('Content-Type')?.startsWith('text/plain');
  if (xhr.status === 404) {
    isGone = true;
    document.querySelector('.side')?.setAttribute('hidden', '');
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
