// Fills the empty shell that a navigation gets: it asks for the same address with the token, and writes the answer.
//
// The request is synchronous, and this script is no module, so that the page arrives while the shell is still being parsed.
// The browser then treats it as any other page: it restores the scroll position and the form fields, and finds the fragment.

/** Returns the token of token.js, or null if there is none or the browser refuses to store anything. */
function storedToken() {
  try {
    return localStorage.getItem('roomyx-token');
  } catch {
    return null;
  }
}

function writeNotice(sentence) {
  document.write(`<title>roomyx</title><meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="/assets/icon.svg"><link rel="stylesheet" href="/assets/base.css">
    <main class="page narrow empty"><h1></h1><p><a class="button" href="/">All rooms</a></p></main>`);
  document.querySelector('h1').textContent = sentence;
}

function writeResponse(request) {
  const disposition = request.getResponseHeader('Content-Disposition');
  if (disposition?.startsWith('attachment')) {
    writeNotice('The export is in your downloads');
    import('./download.js').then(({ save }) => save(request.responseText, disposition));
  } else if (request.getResponseHeader('Content-Type')?.startsWith('text/html')) {
    document.write(request.responseText);
  } else {
    writeNotice('This cannot be shown');
  }
}

/** Holds back a form that is sent before the page's scripts have loaded. The browser would send it without the token. */
function holdEarlySubmissions() {
  let early = null;
  function hold(event) {
    if (!event.target.matches('[hx-post]')) return;
    event.preventDefault();
    event.stopPropagation();
    early = { form: event.target, button: event.submitter };
  }
  window.addEventListener('submit', hold, { capture: true });
  window.addEventListener('load', () => {
    window.removeEventListener('submit', hold, { capture: true });
    early?.form.requestSubmit(early.button);
  });
}

holdEarlySubmissions();
try {
  const request = new XMLHttpRequest();
  request.open('GET', location.href, false);
  request.setRequestHeader('Accept', 'text/html');
  request.setRequestHeader('Authorization', `Bearer ${storedToken()}`);
  request.send();
  writeResponse(request);
} catch {
  writeNotice('roomyx cannot be reached');
}
