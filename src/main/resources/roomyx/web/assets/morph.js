// Makes parts of the page like their new versions, and keeps every node that can stay.

/** These attributes say what the reader or a script has done, which the server does not know. */
const OWN_ATTRIBUTES = new Set(['open', 'tabindex', 'aria-busy', 'aria-disabled', 'autocomplete', 'style']);

const idOf = (node) => node.getAttribute?.('id');
const contentOf = (node) => `${node.nodeName} ${node.textContent}`;

function syncAttributes(element, wanted) {
  for (const name of new Set([...element.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (OWN_ATTRIBUTES.has(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** Returns the shown element that has the id of a wanted one, wherever it is. Each is given out once. */
function claim(wanted, shownById) {
  const shown = shownById.get(idOf(wanted));
  if (shown?.nodeName !== wanted.nodeName) return undefined;
  shownById.delete(idOf(wanted));
  return shown;
}

/** Finds the shown node for each wanted child: by its id, or else by its text, or else by its order. */
function pairChildren(element, wanted, shownById) {
  const withoutId = [...element.childNodes].filter((child) => !idOf(child));
  const byContent = Map.groupBy(withoutId, contentOf);
  const pairs = [...wanted.childNodes].map((child) => ({
    child,
    shown: idOf(child) ? claim(child, shownById) : byContent.get(contentOf(child))?.shift(),
  }));
  const taken = new Set(pairs.map(({ shown }) => shown));
  const byName = Map.groupBy(withoutId.filter((child) => !taken.has(child)), (child) => child.nodeName);
  for (const pair of pairs) {
    if (!idOf(pair.child)) pair.shown ??= byName.get(pair.child.nodeName)?.shift();
  }
  return pairs;
}

/**
 * Gives an element these children, in this order. A move costs an element its focus and its scroll position, and closes a
 * phone's keyboard. So text moves before an element does, and the others move around the one that has the focus.
 */
function arrange(element, children) {
  const kept = new Set(children);
  [...element.childNodes].filter((child) => !kept.has(child)).forEach((child) => child.remove());
  let next = element.firstChild;
  for (const child of children) {
    const hasFocus = child.parentNode === element && child.contains(document.activeElement);
    const isNextElement = next?.nodeType !== Node.ELEMENT_NODE && child === next?.nextElementSibling;
    if (child === next || isNextElement || hasFocus) next = child.nextSibling;
    else element.insertBefore(child, next);
  }
}

/** Puts the elements that are shown already into a node that is new. */
function adopt(fresh, shownById) {
  for (const child of [...(fresh.children ?? [])]) {
    const shown = claim(child, shownById);
    if (shown) {
      child.replaceWith(shown);
      morphNode(shown, child, shownById);
    } else {
      adopt(child, shownById);
    }
  }
}

function morphNode(node, wanted, shownById) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.matches('textarea, [data-keep]') || node.isEqualNode(wanted)) return;
  syncAttributes(node, wanted);
  const pairs = pairChildren(node, wanted, shownById);
  arrange(node, pairs.map(({ shown, child }) => shown ?? child));
  for (const { shown, child } of pairs) {
    if (shown) morphNode(shown, child, shownById);
    else adopt(child, shownById);
  }
}

/** Makes the page's elements like the parts that have their ids. */
export function morph(wantedParts) {
  const parts = wantedParts.map((wanted) => ({ wanted, shown: document.getElementById(wanted.id) })).filter(({ shown }) => shown);
  const shownById = new Map(parts.flatMap(({ shown }) => [...shown.querySelectorAll('[id]')]).map((element) => [idOf(element), element]));
  for (const { shown, wanted } of parts) morphNode(shown, wanted, shownById);
}
