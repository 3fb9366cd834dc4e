// A room's page: it opens the debate when that is wanted, and offers the consent that a large run needs. It closes nothing.
import { reveal } from './sections.js';

const NEEDS_CONSENT = 428;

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
  if (isDebating() && !wasDebating) document.querySelectorAll('.part').forEach((part) => part.setAttribute('open', ''));
  wasDebating = isDebating();
});

document.addEventListener('htmx:afterRequest', ({ detail: { elt, xhr } }) => {
  const consent = elt.matches('form') && elt.querySelector('.consent');
  if (consent) consent.hidden = xhr.status !== NEEDS_CONSENT;
});
