// Stores the token that the link was exchanged for, and replaces the link with the page that it leads to.
import { storeToken } from './token.js';

const { token, page } = document.body.dataset;
try {
  storeToken(token);
} finally {
  location.replace(page + location.hash);
}
