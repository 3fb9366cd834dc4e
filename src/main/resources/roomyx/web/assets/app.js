// The entry point of every page. htmx sends the requests; these modules decide what their results may disturb.
import { toast } from './forms.js';
import './live.js';
import './refresh.js';
import './approvals.js';
import './chat.js';
import './new-room.js';
import { decorate } from './decorate.js';
import { download } from './download.js';
import { authorization } from './token.js';

document.addEventListener('htmx:configRequest', (event) => Object.assign(event.detail.headers, authorization()));

decorate(document.body);
setInterval(() => decorate(document.body, 'time[data-elapsed]'), 1000);

document.addEventListener('click', (event) => {
  const link = event.target.closest('a[download]');
  if (!link) return;
  event.preventDefault();
  download(link.href).catch((failure) => toast(failure.message));
});

// A link to a message that is on this page only scrolls there, and so keeps what is being typed.
document.addEventListener('click', (event) => {
  const link = event.target.closest('a[href*="?at="]');
  const plain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (link && plain && link.pathname === location.pathname && document.getElementById(link.hash.slice(1))) {
    event.preventDefault();
    location.hash = link.hash;
  }
});

// A message that only the address's fragment names may have dropped out of the latest hundred.
const wanted = /^#m(\d+)$/.exec(location.hash);
if (wanted && document.getElementById('messages') && !document.getElementById(`m${wanted[1]}`)) {
  const search = `?at=${wanted[1]}`;
  if (location.search !== search) location.replace(search + location.hash);
}
