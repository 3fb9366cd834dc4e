// Saves exports. A link cannot send the token, so the file is fetched here and handed to the browser.
import { authorization } from './token.js';

const REVOKE_MILLIS = 60_000;

/** Saves content under the name that its Content-Disposition header gives. */
export function save(content, disposition) {
  const link = document.createElement('a');
  // With the type of HTML, the blob's address would be a page of our origin.
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = decodeURIComponent(/filename\*=UTF-8''([^;]+)/.exec(disposition)[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MILLIS);
}

/** Downloads an export. If that fails, it rejects with a sentence for the reader. */
export async function download(address) {
  const response = await fetch(address, { headers: authorization() }).catch(() => {
    throw new Error('roomyx cannot be reached. Try again when it is back.');
  });
  if (!response.ok) throw new Error(await response.text());
  save(await response.blob(), response.headers.get('Content-Disposition'));
}
