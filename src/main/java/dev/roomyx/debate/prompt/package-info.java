/** The text that a seat is sent: templates, the turn's envelope, and the masking of names for blind turns. */
@NullMarked
package dev.roomyx.debate.prompt;

import org.jspecify.annotations.NullMarked;
