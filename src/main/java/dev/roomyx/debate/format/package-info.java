/** The formats of debate: who is asked what and when, and what each turn shows. */
@NullMarked
package dev.roomyx.debate.format;

import org.jspecify.annotations.NullMarked;
