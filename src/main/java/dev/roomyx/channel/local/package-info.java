/** The channel that needs no account: {@code roomyx host send} and {@code roomyx host chat}. */
@NullMarked
package dev.roomyx.channel.local;

import org.jspecify.annotations.NullMarked;
