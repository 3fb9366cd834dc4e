/** What roomyx adds to Spring AI's MCP server: the guard, and a thin layer that mends what clients rely on. */
@NullMarked
package dev.roomyx.mcp;

import org.jspecify.annotations.NullMarked;
