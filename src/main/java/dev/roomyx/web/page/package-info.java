/** What all pages share. */
@NullMarked
package dev.roomyx.web.page;

import org.jspecify.annotations.NullMarked;
