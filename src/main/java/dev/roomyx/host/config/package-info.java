/** Where a host keeps its files, and what its operator has configured. */
@NullMarked
package dev.roomyx.host.config;

import org.jspecify.annotations.NullMarked;
