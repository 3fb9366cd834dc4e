/** What the operator does to a host from outside: set it up, check it, run it as a service, and remove it. */
@NullMarked
package dev.roomyx.host.setup;

import org.jspecify.annotations.NullMarked;
