// Keeps what is being read at its place on the screen while the page changes around it. It needs no scroll anchoring of the browser's.
import { reveal } from './sections.js';

const BLOCKS = 'h1, h2, h3, p, li, pre, tr, label, textarea, summary, figcaption, svg, .line, .verbatim, del, ins';
/** What the agents have written. */
const WRITTEN = '.message:not(.is-note), .card:not(.sealed), .finding, .answer';
const GLANCE_MILLIS = 300;

/** What a reader who has not scrolled may be reading: what the page was opened with, and the timeline's messages. */
const readable = new WeakSet(document.querySelectorAll(WRITTEN));
/** The grid whose items keep their columns, because one of them is being read. */
let heldGrid = null;

const topOf = (element) => element.getBoundingClientRect().top;

export function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && bottom > top && element.checkVisibility();
}

function scrollsWithPage(element) {
  for (let outer = element; outer; outer = outer.parentElement) {
    if (['sticky', 'fixed'].includes(getComputedStyle(outer).position)) return false;
  }
  return true;
}

function distanceFromMiddle(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
}

/** Is lowest for the block that is most likely being read: prose, in the item that lies across the middle of the screen. */
function rankOf(block) {
  let rank = distanceFromMiddle(block);
  if (!block.closest('[dir=auto]')) rank += innerHeight / 4;
  if (distanceFromMiddle(block.closest('li[id], article, section') ?? block) > 0) rank += innerHeight / 2;
  return rank;
}

/** Returns the field in which the reader types, and the element in which they have selected text. */
function elementsInUse() {
  const selection = getSelection();
  const elements = [];
  if (document.activeElement.matches('main :is(textarea, input, select)')) elements.push(document.activeElement);
  if (!selection.isCollapsed) elements.push(selection.anchorNode.closest?.('*') ?? selection.anchorNode.parentElement);
  return elements;
}

/**
 * Returns the elements to hold, the best first. At the top of the page there are none unless something shows that the reader
 * is reading, so that an answer comes into view for one who only waits.
 */
function findAnchors() {
  const canBeHeld = (element) => isInView(element) && scrollsWithPage(element) && !element.closest('.more');
  const inUse = elementsInUse().filter(canBeHeld);
  const blocks = [...document.querySelectorAll(`main :is(${BLOCKS})`)]
    .filter((block) => canBeHeld(block) && !block.querySelector(BLOCKS))
    .sort((one, other) => rankOf(one) - rankOf(other));
  const anchors = [...inUse, ...blocks];
  if (scrollY > 0 || inUse.length > 0 || readable.has(blocks[0]?.closest(WRITTEN))) return anchors;
  return blocks.filter((block) => block.closest(WRITTEN) && block.matches(':hover'));
}

const gridWatcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting || keepingPlace(() => holdColumnsOf(null)));

/** Scrolling cannot follow a card to another column. So a grid keeps its order on the screen until the reader has left it. */
function holdColumnsOf(anchor) {
  let grid = anchor?.closest('li[id]')?.parentElement ?? null;
  if (grid && !getComputedStyle(grid).gridTemplateColumns.includes(' ')) grid = null;
  if (grid !== heldGrid) {
    for (const item of heldGrid?.children ?? []) item.removeAttribute('style');
    gridWatcher.disconnect();
    if (grid) gridWatcher.observe(grid);
    heldGrid = grid;
  }
  const items = [...(grid?.children ?? [])].sort((one, other) => one.style.order - other.style.order);
  // The numbers are negative, so that a new item comes last.
  items.forEach((item, index) => (item.style.order = index - items.length));
}

/** Scrolls there even if the page has become too short for that. A chat is not lengthened, since its end is its composer. */
function scrollToTop(top) {
  const root = document.documentElement;
  const isTooShort = top + root.clientHeight > document.body.offsetHeight + 1 && !document.querySelector('.composer');
  root.style.minHeight = isTooShort ? `${Math.ceil(top + root.clientHeight)}px` : '';
  if (Math.abs(top - scrollY) >= 0.5) scrollTo(scrollX, top);
}

/** Notes where the reader is, and returns a function that goes back there. With `unfolds`, that opens a section which has come to hide it. */
export function holdPlace({ unfolds = false } = {}) {
  const places = findAnchors().map((anchor) => ({ anchor, top: topOf(anchor), text: anchor.textContent }));
  holdColumnsOf(places[0]?.anchor);
  return () => {
    const remaining = places.filter(({ anchor }) => anchor.isConnected && !anchor.closest('[hidden]') && (unfolds || anchor.checkVisibility()));
    const place = remaining.find(({ anchor, text }) => anchor.textContent === text) ?? remaining[0];
    if (!place) return;
    if (unfolds) reveal(place.anchor);
    const shift = topOf(place.anchor) - place.top;
    scrollToTop(scrollY + shift);
  };
}

/** Makes a change to the page without moving what is being read. */
export function keepingPlace(change) {
  const returnToPlace = holdPlace();
  change();
  returnToPlace();
}

/** Notes the selected text, and returns a function that selects it again if it is still there. */
export function holdSelection() {
  const selection = getSelection();
  if (selection.isCollapsed) return () => {};
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
  const selectedText = () => (selection.isCollapsed ? '' : selection.getRangeAt(0).toString());
  const text = selectedText();
  const fits = (node, offset) => node.isConnected && offset <= (node.length ?? node.childNodes.length);
  return () => {
    if (!anchorNode.isConnected) return;
    reveal(anchorNode.closest?.('*') ?? anchorNode.parentElement);
    if (selectedText() === text) return;
    if (anchorNode === focusNode && anchorNode.nodeType === Node.TEXT_NODE) {
      const start = anchorNode.data.indexOf(text, Math.min(anchorOffset, focusOffset, anchorNode.data.lastIndexOf(text)));
      if (start >= 0) selection.setBaseAndExtent(anchorNode, start, anchorNode, start + text.length);
    } else if (fits(anchorNode, anchorOffset) && fits(focusNode, focusOffset)) {
      selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
    }
  };
}

// A message often arrives just before its card does, and has not been read in that moment.
document.addEventListener('htmx:afterSwap', () => {
  const messages = document.querySelectorAll('#messages > .message');
  setTimeout(() => messages.forEach((message) => readable.add(message)), GLANCE_MILLIS);
});
