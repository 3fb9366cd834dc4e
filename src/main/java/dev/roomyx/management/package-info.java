/** The {@code management} profile: one MCP server, over HTTP or stdio, that reaches every room of a project. */
@NullMarked
package dev.roomyx.management;

import org.jspecify.annotations.NullMarked;
