/** Agents' requests for permission, while they wait for a person. */
@NullMarked
package dev.roomyx.host.approval;

import org.jspecify.annotations.NullMarked;
