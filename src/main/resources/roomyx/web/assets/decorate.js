// Adds what only the browser knows: the reader's time zone, and which blocks are too wide for the window.

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function clockText(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  return (isToday ? timeOfDay : dayAndTime).format(date);
}

function elapsedText(date) {
  const seconds = Math.max(0, Math.round((Date.now() - date) / 1000));
  return seconds < 120 ? `${seconds}s` : `${Math.floor(seconds / 60)}m`;
}

export function decorate(root, selector = 'time[data-clock]:empty, time[data-elapsed], table:not([tabindex])') {
  for (const element of root.querySelectorAll(selector)) {
    if (element.matches('table')) {
      // A table may scroll sideways, which the keyboard can do only if it can reach it.
      element.tabIndex = 0;
    } else {
      const date = new Date(element.dateTime);
      element.textContent = 'clock' in element.dataset ? clockText(date) : elapsedText(date);
    }
  }
}
