/** The Feishu channel: its long connection, its REST calls, and what becomes of an event. */
@NullMarked
package dev.roomyx.channel.feishu;

import org.jspecify.annotations.NullMarked;
