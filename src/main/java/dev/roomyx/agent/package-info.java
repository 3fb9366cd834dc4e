/** Agents of any vendor behind one interface: open a conversation, submit a turn, interrupt, close. */
@NullMarked
package dev.roomyx.agent;

import org.jspecify.annotations.NullMarked;
