/** The core services, put together around one registry. */
@NullMarked
package dev.roomyx.workspace;

import org.jspecify.annotations.NullMarked;
