/** The pages of the running host. */
@NullMarked
package dev.roomyx.web.host;

import org.jspecify.annotations.NullMarked;
