/** Finds the agent that a ref names, and which agents this machine has. */
@NullMarked
package dev.roomyx.agent.catalog;

import org.jspecify.annotations.NullMarked;
