/** The tokens and money that hosted agents use. */
@NullMarked
package dev.roomyx.host.usage;

import org.jspecify.annotations.NullMarked;
