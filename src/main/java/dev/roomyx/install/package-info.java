/** Sets a project and a machine up for rooms: the skill, the personas, and the agents' MCP entries. */
@NullMarked
package dev.roomyx.install;

import org.jspecify.annotations.NullMarked;
