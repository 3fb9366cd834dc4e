/**
 * The Feishu channel: its long connection, its REST calls, and what becomes of an event.
 *
 * <p>It uses the JDK's WebSocket in place of Feishu's SDK, which cannot be stopped, and does not reconnect after a
 * clean close. The tests use the SDK to check their fake.
 */
@NullMarked
package dev.roomyx.channel.feishu;

import org.jspecify.annotations.NullMarked;
