/** Our MCP client, and a room as it is reached through its server. */
@NullMarked
package dev.roomyx.mcp.client;

import org.jspecify.annotations.NullMarked;
