// Keeps what the reader has put into a form until it has been sent, with the focus and the caret.
//
// Drafts lie in the session storage, so they end with the tab. Their keys name the project and the page, so none crosses rooms.
import { FIELDS, isEdited, kindOf, labelOf, setValue, valueOf } from './fields.js';
import { isRevisit, reveal } from './sections.js';
import { showUnsent } from './unsent.js';

const PAGE = `${document.querySelector('.project').textContent} ${location.pathname}`;
const PREFIX = `draft ${PAGE} `;
const CARET_KEY = `caret ${PAGE}`;

const storedKeys = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
/** Each has a `kind`, a `label` and a `value`, which is null if it was too long to store. */
const drafts = new Map(storedKeys().map((key) => [key, JSON.parse(sessionStorage.getItem(key))]));
/** The keys of the drafts that are on their way to the server. */
const underWay = new Set();

/** Is the same for a field wherever its form moves, and after a reload. */
function keyOf(field) {
  if (field.dataset.draft) return field.dataset.draft;
  const { form } = field;
  // A form that comes back under another id, as a turn does when its run goes on, says itself what it is about.
  const place = form.dataset.draftsOf ?? form.closest('[id]').getAttribute('id');
  const command = form.querySelector('[type=hidden][name=kind]')?.value;
  return PREFIX + [place, form.getAttribute('hx-post'), command, field.name].join(' ');
}

/** Names a field so that it is known without its form. */
function describe(field) {
  const title = field.form.parentElement.querySelector(':scope > :is(summary, h2)')?.textContent;
  return title ? `${title}: ${labelOf(field)}` : labelOf(field);
}

function save(key, draft) {
  drafts.set(key, draft);
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify({ ...draft, value: null }));
  }
}

function forget(key) {
  drafts.delete(key);
  sessionStorage.removeItem(key);
}

const isDraftField = (element) => element.matches(`${FIELDS}, [data-draft]`);
const shownFields = () => [...document.querySelectorAll(FIELDS)].filter((field) => !field.closest('[hidden]'));

/** Puts a draft into its field, which may be missing. If that cannot be done, it returns what to tell the reader. */
function restore({ kind, label, value }, field) {
  if (value === null) return { notice: `${label}: This text was too long to keep.` };
  if (!field) {
    const hasText = kind === 'text' && value.trim() !== '';
    return hasText ? { notice: 'This was not sent, and its form has gone.', label, text: value } : null;
  }
  if (valueOf(field) === value) return null;
  reveal(field);
  if (setValue(field, value)) return null;
  return { notice: kind === 'files' ? `${label}: Choose ${value} again. A browser does not keep chosen files.` : `${label}: ${value} can no longer be chosen.` };
}

function restoreAll() {
  const fields = new Map(shownFields().map((field) => [keyOf(field), field]));
  const unsent = new Map();
  for (const [key, draft] of drafts) {
    const item = underWay.has(key) && !fields.has(key) ? null : restore(draft, fields.get(key));
    if (item) unsent.set(key, { ...item, discard: () => keepingDrafts(() => forget(key)) });
  }
  showUnsent(unsent);
}

function findCaret() {
  const field = document.activeElement;
  if (!isDraftField(field) || field.type === 'radio') return null;
  return { key: keyOf(field), range: [field.selectionStart, field.selectionEnd, field.selectionDirection] };
}

/** Gives the focus to the caret's field, or to the copy of its text if the field has gone. */
function placeCaret({ key, range }) {
  const field = [...shownFields(), ...document.querySelectorAll('[data-draft]')].find((each) => keyOf(each) === key);
  if (!field) return;
  reveal(field);
  if (field === document.activeElement && field.selectionStart === range[0]) return;
  field.focus({ preventScroll: true });
  if (Number.isInteger(field.selectionStart) && range[0] !== null) field.setSelectionRange(...range);
}

/** Makes a change to the page, after which every draft is in its field or in the panel of what was not sent. */
export function keepingDrafts(change) {
  const focused = document.activeElement;
  const caret = findCaret();
  const inSight = shownFields().filter((field) => drafts.has(keyOf(field)) && field.checkVisibility());
  change();
  restoreAll();
  inSight.forEach(reveal);
  if (caret) {
    placeCaret(caret);
  } else if (focused !== document.activeElement && focused.isConnected) {
    reveal(focused);
    focused.focus({ preventScroll: true });
  }
}

/**
 * Notes what a form is sending, and returns the function to call with whether that has arrived. If so, it clears the form,
 * except for what was typed meanwhile.
 */
export function beginSending(form) {
  const keys = [...form.querySelectorAll(FIELDS)].map(keyOf).filter((key) => drafts.has(key));
  const sent = new Map(keys.map((key) => [key, drafts.get(key).value]));
  keys.forEach((key) => underWay.add(key));
  return (hasArrived) => keepingDrafts(() => {
    keys.forEach((key) => underWay.delete(key));
    if (!hasArrived) return;
    for (const [key, value] of sent) {
      const draft = drafts.get(key);
      if (!draft || draft.value === value) forget(key);
      else if (draft.kind === 'text' && draft.value.startsWith(value)) save(key, { ...draft, value: draft.value.slice(value.length).trimStart() });
    }
    form.reset();
  });
}

function record(field) {
  if (isEdited(field)) save(keyOf(field), { kind: kindOf(field), label: describe(field), value: valueOf(field) });
  else forget(keyOf(field));
}

document.addEventListener('input', ({ target: field }) => {
  if (field.dataset.draft) {
    save(keyOf(field), { ...drafts.get(keyOf(field)), value: field.value });
  } else if (field.matches(FIELDS)) {
    // The browser would restore fields by their order, and so put one card's text into another.
    field.form.setAttribute('autocomplete', 'off');
    record(field);
    if (!document.getElementById('unsent').hidden) restoreAll();
  }
});

window.addEventListener('pagehide', () => {
  shownFields().forEach((field) => field.form.setAttribute('autocomplete', 'off'));
  sessionStorage.setItem(CARET_KEY, JSON.stringify(findCaret()));
});

// The browser may bring a page back as it was left, although its drafts have since been sent from a later visit.
window.addEventListener('pageshow', ({ persisted }) => {
  if (persisted && [...drafts].some(([key, draft]) => sessionStorage.getItem(key) !== JSON.stringify(draft))) location.reload();
});

// A quick reader has begun to type before this script has loaded.
shownFields().filter((field) => isEdited(field) && !drafts.has(keyOf(field))).forEach(record);
restoreAll();
const lastCaret = JSON.parse(sessionStorage.getItem(CARET_KEY));
if (isRevisit && drafts.has(lastCaret?.key)) placeCaret(lastCaret);
