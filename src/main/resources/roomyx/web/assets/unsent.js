// The panel at the foot of the window for drafts that cannot be put back into their fields.

function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const panel = create('aside', { id: 'unsent', className: 'unsent', ariaLabel: 'Not sent', hidden: true });
const entries = new Map();
document.body.append(panel);

const button = (name, onclick) => create('button', { type: 'button', className: 'small', onclick }, name);

function copy(box) {
  box.select();
  // The clipboard exists only on HTTPS and on loopback. Elsewhere the text is at least selected.
  navigator.clipboard?.writeText(box.value).catch(() => {});
}

function createEntry(key, { notice, label, text, discard }) {
  const actions = create('div', { className: 'actions' }, create('p', { role: 'alert' }, notice));
  if (text === undefined) {
    actions.append(button('OK', discard));
    return actions;
  }
  const box = create('textarea', { value: text, rows: 2, dir: 'auto' });
  box.dataset.draft = key;
  actions.append(button('Copy', () => copy(box)), button('Discard', discard));
  return create('div', {}, actions, create('label', {}, label, box));
}

/** Shows exactly these items, by their drafts' keys. Each has a `notice` and a `discard` function, and may have a `text` with its `label`. */
export function showUnsent(items) {
  for (const [key, entry] of entries) {
    if (items.has(key)) continue;
    entry.remove();
    entries.delete(key);
  }
  for (const [key, item] of items) {
    if (!entries.has(key)) entries.set(key, panel.appendChild(createEntry(key, item)));
  }
  panel.hidden = entries.size === 0;
}
