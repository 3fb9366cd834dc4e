// Sends each form once, says what became of it, and clears it only if it has worked.
import { beginSending } from './drafts.js';
import { FIELDS, isEdited } from './fields.js';
import { keepingPlace } from './place.js';
import { reveal } from './sections.js';

const TOAST_MILLIS = 5000;
const REASONS = {
  0: 'roomyx cannot be reached. Your text is kept, so try again when it is back.',
  413: 'That is too much to send.',
};
let toastTimer;

export function toast(sentence) {
  const box = document.getElementById('toast');
  box.textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MILLIS);
}

/** Closes the section that holds only this form, unless something new has been typed there. */
function closeSectionOf(form) {
  const section = form.parentElement;
  if (!section?.matches('details') || [...form.querySelectorAll(FIELDS)].some(isEdited)) return;
  const hadFocus = section.contains(document.activeElement);
  section.open = false;
  if (hadFocus) section.querySelector('summary').focus({ preventScroll: true });
}

function showSuccess(form, xhr) {
  keepingPlace(() => closeSectionOf(form));
  if ('returnsToTop' in form.dataset) scrollTo(0, 0);
  toast(xhr.responseText);
  document.body.dispatchEvent(new Event('changed'));
}

function showFailure(form, xhr) {
  const isSentence = xhr.getResponseHeader('Content-Type')?.startsWith('text/plain');
  const reason = isSentence ? xhr.responseText : (REASONS[xhr.status] ?? `roomyx answered with the error ${xhr.status}.`);
  if (!form.isConnected || form.closest('[hidden]')) {
    toast(reason);
    return;
  }
  const feedback = form.querySelector('.feedback');
  keepingPlace(() => {
    feedback.textContent = reason;
    reveal(feedback);
  });
  if (form.contains(document.activeElement)) feedback.scrollIntoView({ block: 'nearest' });
  form.dispatchEvent(new CustomEvent('refused', { detail: xhr }));
}

document.addEventListener('htmx:confirm', (event) => {
  if (event.detail.elt.hasAttribute('aria-busy')) event.preventDefault();
});

document.addEventListener('htmx:beforeSend', ({ detail: { elt: form, xhr } }) => {
  if (!form.matches('form')) return;
  form.setAttribute('aria-busy', 'true');
  form.querySelector('.feedback').replaceChildren();
  const finishSending = beginSending(form);
  // The form may have left the page by the time of its answer, and then no event of htmx's would reach us.
  xhr.addEventListener('loadend', () => {
    finishSending(xhr.status === 200);
    if (xhr.getResponseHeader('HX-Redirect')) return;
    form.removeAttribute('aria-busy');
    if (xhr.status === 200) showSuccess(form, xhr);
    else showFailure(form, xhr);
  });
});

// The browser says nothing of an invalid field that it cannot show.
document.addEventListener('invalid', ({ target }) => reveal(target), { capture: true });

document.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && event.target.matches('textarea')) {
    event.target.form?.requestSubmit();
  }
});

document.body.addEventListener('reconnected', ({ detail: pastTrouble }) => {
  for (const box of document.querySelectorAll('.feedback')) {
    if (box.textContent === REASONS[0] || box.textContent === pastTrouble) keepingPlace(() => box.replaceChildren());
  }
});

window.addEventListener('pageshow', () => document.querySelectorAll('form[aria-busy]').forEach((form) => form.removeAttribute('aria-busy')));
