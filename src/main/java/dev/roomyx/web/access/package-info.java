/** Who gets in: the link, the cookie, and the checks on every change. */
@NullMarked
package dev.roomyx.web.access;

import org.jspecify.annotations.NullMarked;
