/** Our MCP client, and a room as it is reached through its server. */
@NullMarked
package dev.roomyx.remote;

import org.jspecify.annotations.NullMarked;
