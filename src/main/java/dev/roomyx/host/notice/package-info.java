/** What the host itself tells people, so that no message ends in silence. */
@NullMarked
package dev.roomyx.host.notice;

import org.jspecify.annotations.NullMarked;
