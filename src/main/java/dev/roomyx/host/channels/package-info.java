/** Opens each dispatcher's channels, and connects them to its inbox and its tools. */
@NullMarked
package dev.roomyx.host.channels;

import org.jspecify.annotations.NullMarked;
