/**
 * The channel for Telegram, over its Bot API.
 *
 * <p>It uses Spring's {@code RestClient} in place of a Telegram library. {@code java-telegram-bot-api} 9.3 brings over
 * 4 MB with OkHttp and Kotlin for seven calls, and its downloads take neither the channel's proxy nor a limit. The
 * tests use it to check their fake.
 */
@NullMarked
package dev.roomyx.channel.telegram;

import org.jspecify.annotations.NullMarked;
