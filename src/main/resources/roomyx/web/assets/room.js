// A room's page: it opens the debate when that is wanted, and offers the consent that a large run needs. It closes nothing.

const NEEDS_CONSENT = 428;
const KEY = `${location.pathname}:open`;

function reveal(element) {
  for (let part = element?.closest('details'); part; part = part.parentElement.closest('details')) part.open = true;
}

// Not every browser opens the way to a fragment, and none does if the address has that fragment already.
function revealFragment(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.closest('details:not([open])')) return;
  reveal(target);
  target.scrollIntoView();
}

document.addEventListener('click', ({ target }) => {
  const link = target.closest('a[href*="#"]');
  if (link?.pathname === location.pathname) revealFragment(link.hash);
}, { capture: true });
window.addEventListener('hashchange', () => revealFragment(location.hash));
revealFragment(location.hash);

const isDebating = () => 'debating' in document.getElementById('decision').dataset;
let wasDebating = isDebating();
document.body.addEventListener('refreshed', () => {
  if (isDebating() && !wasDebating) document.querySelectorAll('.part').forEach(reveal);
  wasDebating = isDebating();
});

// A reader who reloads or comes back finds the debate open, also if the run had opened it.
window.addEventListener('pagehide', () => {
  sessionStorage.setItem(KEY, [...document.querySelectorAll('.part[open]')].map(({ id }) => id).join());
});
if (performance.getEntriesByType('navigation')[0]?.type !== 'navigate') {
  for (const id of sessionStorage.getItem(KEY)?.split(',') ?? []) reveal(document.getElementById(id));
}

document.addEventListener('htmx:afterRequest', ({ detail: { elt, xhr } }) => {
  const consent = elt.matches('form') && elt.querySelector('.consent');
  if (consent) consent.hidden = xhr.status !== NEEDS_CONSENT;
});
