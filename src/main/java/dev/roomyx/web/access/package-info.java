/** Who gets in: the link, the page token, and the check on every request. */
@NullMarked
package dev.roomyx.web.access;

import org.jspecify.annotations.NullMarked;
