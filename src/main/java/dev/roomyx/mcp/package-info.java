/** The Model Context Protocol, both ways: serving annotated tools over HTTP or stdio, and calling a room's server. */
@NullMarked
package dev.roomyx.mcp;

import org.jspecify.annotations.NullMarked;
