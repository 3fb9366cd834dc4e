/** What every {@code @McpTool} method uses, in any profile or channel: checks on its arguments, and the form of its result. */
@NullMarked
package dev.roomyx.mcp.tool;

import org.jspecify.annotations.NullMarked;
