/** What a seat may reply to a turn, and how a model's untidy text is read as such a reply. */
@NullMarked
package dev.roomyx.debate.reply;

import org.jspecify.annotations.NullMarked;
