/** The commands that set roomyx up in a project: its skill, personas and MCP entries. */
@NullMarked
package dev.roomyx.cli.setup;

import org.jspecify.annotations.NullMarked;
