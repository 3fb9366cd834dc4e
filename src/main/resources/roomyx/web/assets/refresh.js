// Brings news into the page without moving what is being read, or touching what is being typed, as htmx's own swap would.
import { decorate } from './decorate.js';
import { keepingDrafts } from './drafts.js';
import { morph } from './morph.js';
import { holdPlace, holdSelection, isInView } from './place.js';

/** What the reader must not miss, such as an answer, a reply, a turn or a failure. */
const NEWS = 'main :is(.answer, .callout, #follow-up .message)';

function noteUnseen(count) {
  const link = document.getElementById('unseen');
  const messages = document.getElementById('messages');
  if (count <= 0 || !isInView(messages) || isInView(messages.lastElementChild)) return;
  link.dataset.count = (link.hidden ? 0 : Number(link.dataset.count)) + count;
  link.textContent = `${link.dataset.count} new ↓`;
  link.hidden = false;
}

const end = document.getElementById('timeline-end');
if (end) new IntersectionObserver(([entry]) => (document.getElementById('unseen').hidden ||= entry.isIntersecting)).observe(end);

let newsAbove = null;
const pointer = Object.assign(document.createElement('button'), { className: 'small primary above', hidden: true });
const newsWatcher = new IntersectionObserver((entries) => (pointer.hidden ||= entries.at(-1).isIntersecting));
pointer.addEventListener('click', () => newsAbove.scrollIntoView());
document.querySelector('header').append(pointer);

/** Offers a button that leads to news which has arrived above the screen. */
function pointToNews(known) {
  const news = [...document.querySelectorAll(NEWS)].find((item) => !known.has(item) && item.checkVisibility() && item.getBoundingClientRect().bottom < 0);
  if (news) {
    newsAbove = news;
    pointer.textContent = news.matches('.answer') ? 'To the result ↑' : 'New above ↑';
    pointer.hidden = false;
    newsWatcher.disconnect();
    newsWatcher.observe(news);
  }
  pointer.hidden ||= !newsAbove.isConnected;
}

function refresh(html) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  decorate(page.body);
  const known = new Set(document.querySelectorAll(NEWS));
  const goBack = holdPlace({ unfolds: true });
  const selectAgain = holdSelection();
  keepingDrafts(() => morph([...page.querySelectorAll('[data-live]')]));
  document.body.dispatchEvent(new CustomEvent('refreshed', { detail: page }));
  // Given the whole page, htmx would also start over on the element that is asking, and drop the request queued there.
  document.querySelectorAll('[data-live]').forEach((part) => htmx.process(part));
  selectAgain();
  goBack();
  pointToNews(known);
}

let returnToPlace = () => {};
let messagesBefore = 0;
const countMessages = () => document.querySelectorAll('#messages > .message').length;

document.addEventListener('htmx:beforeSwap', (event) => {
  const { requestConfig, serverResponse, shouldSwap } = event.detail;
  if (requestConfig.verb !== 'get' || !shouldSwap) return;
  if ('refreshes' in requestConfig.elt.dataset) {
    event.detail.shouldSwap = false;
    refresh(serverResponse);
  } else {
    returnToPlace = holdPlace();
    messagesBefore = countMessages();
  }
});

document.addEventListener('htmx:afterSwap', ({ detail: { requestConfig } }) => {
  if (requestConfig?.verb !== 'get') return;
  decorate(document.body);
  returnToPlace();
  if ('follows' in requestConfig.elt.dataset) noteUnseen(countMessages() - messagesBefore);
  messagesBefore = countMessages();
});
