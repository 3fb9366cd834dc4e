// The form for a new room: its estimate, the question before a large run, and refusals beside the field that they are about.
import { FIELDS, isEdited, labelOf } from './fields.js';
import { keepingPlace } from './place.js';
import { reveal } from './sections.js';
import { authorization } from './token.js';

const MAX_BYTES = 1 << 20;
const MAX_FILES = 50;
const PAUSE_MILLIS = 500;
const TOO_LARGE = 413;
const NEEDS_CONSENT = 428;
const form = document.getElementById('new-room');
const fields = () => [...form.querySelectorAll(FIELDS)];

/** Refuses here what is too large to send, since a server cuts such a request off without a reason. */
function checkSizes() {
  const bytesOf = (field) => new Blob([field.value]).size;
  for (const field of form.querySelectorAll('textarea')) {
    field.setCustomValidity(bytesOf(field) > MAX_BYTES ? 'This text is past the limit of 1 MiB.' : '');
  }
  const { uploads, context } = form.elements;
  const files = [...uploads.files];
  const large = files.filter((file) => file.size > MAX_BYTES).map((file) => file.name);
  const total = files.reduce((bytes, file) => bytes + file.size, bytesOf(context));
  let fault = '';
  if (large.length > 0) fault = `The context may have 1 MiB, and these have more: ${large.join(', ')}.`;
  else if (files.length > MAX_FILES) fault = `Choose at most ${MAX_FILES} files.`;
  else if (files.length > 0 && total > MAX_BYTES) fault = 'The context may have 1 MiB in all, and has more with these files.';
  uploads.setCustomValidity(fault);
}

const firstInvalid = () => fields().find((field) => !field.validity.valid);
const faultOf = (field) => `${labelOf(field)}: ${field.validationMessage}`;

function showRefusals() {
  const feedback = form.querySelector('.feedback');
  const usualNeighbour = feedback.previousElementSibling;
  const consent = document.getElementById('consent');
  let refused = null;
  feedback.id = 'refusal';

  function clear() {
    refused?.removeAttribute('aria-invalid');
    refused?.removeAttribute('aria-describedby');
    refused = null;
    feedback.replaceChildren();
    usualNeighbour.after(feedback);
    consent.hidden = true;
  }

  function pointAt(field, sentence) {
    clear();
    refused = field;
    reveal(field);
    (field.closest('fieldset, .fields') ?? field).after(feedback);
    feedback.textContent = sentence;
    field.setAttribute('aria-invalid', 'true');
    field.setAttribute('aria-describedby', feedback.id);
    field.focus();
    feedback.scrollIntoView({ block: 'nearest' });
  }

  // The browser's own message cannot be shown in a closed section, and soon fades.
  form.addEventListener('invalid', (event) => {
    event.preventDefault();
    if (event.target === firstInvalid()) pointAt(event.target, faultOf(event.target));
  }, { capture: true });
  form.elements.uploads.addEventListener('change', ({ target }) => target.validity.valid || pointAt(target, faultOf(target)));

  form.addEventListener('refused', ({ detail: xhr }) => {
    const field = fields().find(({ name }) => name === xhr.getResponseHeader('Roomyx-Field'));
    if (xhr.status === NEEDS_CONSENT) {
      clear();
      document.getElementById('consent-question').textContent = xhr.responseText;
      consent.hidden = false;
      consent.focus();
    } else if (xhr.status === TOO_LARGE) {
      const { uploads } = form.elements;
      pointAt(uploads, `${labelOf(uploads)}: The context may have 1 MiB in all, in up to ${MAX_FILES} files.`);
    } else if (field) {
      pointAt(field, feedback.textContent);
    }
  });
  // Consent is for the form as it was when the question was asked.
  form.addEventListener('input', () => (refused || !consent.hidden) && keepingPlace(clear));
  form.addEventListener('htmx:beforeSend', clear);
  document.getElementById('decline').addEventListener('click', () => {
    clear();
    form.querySelector('.primary').focus();
  });
}

function showEstimates() {
  const box = document.getElementById('estimate');
  const invitation = box.firstElementChild;
  const button = document.getElementById('estimate-now');
  let timer;
  let request;

  const problem = (sentence) => Object.assign(document.createElement('p'), { className: 'problem', textContent: sentence });

  async function fetchEstimate(signal) {
    const invalid = firstInvalid();
    if (invalid) return [invalid.validity.valueMissing ? invitation : problem(faultOf(invalid))];
    const response = await fetch(`${form.getAttribute('action')}/estimate`, { method: 'POST', headers: authorization(), body: new FormData(form), signal });
    const text = await response.text();
    if (response.ok) return new DOMParser().parseFromString(text, 'text/html').body.children;
    const isSentence = response.headers.get('Content-Type')?.startsWith('text/plain');
    return [problem(isSentence ? text : `roomyx answered with the error ${response.status}.`)];
  }

  async function estimate() {
    request?.abort();
    request = new AbortController();
    const { signal } = request;
    const content = await fetchEstimate(signal).catch(() => [problem('There is no estimate, because roomyx cannot be reached.')]);
    if (signal.aborted) return;
    keepingPlace(() => box.replaceChildren(...content));
    box.classList.remove('outdated');
  }

  form.addEventListener('input', () => {
    request?.abort();
    clearTimeout(timer);
    box.classList.add('outdated');
    if (!button) timer = setTimeout(estimate, PAUSE_MILLIS);
  });
  if (button) button.addEventListener('click', estimate);
  else estimate();
}

/** Selects the range for one who types it. It listens first, so that the others see the new choice. */
function selectTypedRange() {
  form.elements.range?.addEventListener('input', ({ target }) => target.value && form.querySelector('[value=range]').click());
}

/** Keeps the form's id through a reload until a room has started, so that sending it again after a lost answer starts no second one. */
function keepRequestId() {
  const key = `request ${location.pathname}`;
  const { request } = form.elements;
  request.value = sessionStorage.getItem(key) ?? request.value;
  form.addEventListener('htmx:beforeSend', () => sessionStorage.setItem(key, request.value));
  form.addEventListener('reset', () => sessionStorage.removeItem(key));
}

/** A section's summary gives the usual values, which no longer hold once one of its fields is edited. */
function markEditedSections() {
  for (const section of form.querySelectorAll('details')) {
    section.classList.toggle('is-edited', [...section.querySelectorAll(FIELDS)].some(isEdited));
  }
}

if (form) {
  for (const update of [checkSizes, markEditedSections]) {
    update();
    form.addEventListener('input', update);
  }
  selectTypedRange();
  keepRequestId();
  showRefusals();
  showEstimates();
}
