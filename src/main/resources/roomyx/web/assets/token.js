// Keeps the page token. Local storage belongs to one port, whereas a cookie would go to every port of the host.

/** shell.js, which cannot import, reads the same key. */
const KEY = 'roomyx-token';

export const storeToken = (token) => localStorage.setItem(KEY, token);

/** Returns the header that every request needs. */
export const authorization = () => ({ Authorization: `Bearer ${localStorage.getItem(KEY)}` });
