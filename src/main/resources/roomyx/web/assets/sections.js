// Opens the folded sections around an element, and reopens after a reload those that were open.

const KEY = `opened ${location.pathname}`;

/** Whether the reader has reloaded this page, or has come back to it through the history. */
export const isRevisit = ['reload', 'back_forward'].includes(performance.getEntriesByType('navigation')[0]?.type);

/** Opens every section that hides an element. */
export function reveal(element) {
  for (let inner = element; inner.parentElement; inner = inner.parentElement) {
    if (inner.parentElement.matches('details') && !inner.matches('summary')) inner.parentElement.open = true;
  }
}

window.addEventListener('pagehide', () => {
  const ids = [...document.querySelectorAll('details[id][open]')].map(({ id }) => id);
  if (ids.length > 0) sessionStorage.setItem(KEY, JSON.stringify(ids));
  else sessionStorage.removeItem(KEY);
});

if (isRevisit) {
  for (const id of JSON.parse(sessionStorage.getItem(KEY)) ?? []) document.getElementById(id)?.setAttribute('open', '');
}
