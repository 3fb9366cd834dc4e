/**
 * The channel for Slack, over Socket Mode.
 *
 * <p>It uses the JDK's WebSocket and Spring's {@code RestClient} in place of Slack's SDK. Version 1.51 of that adds 7.9
 * MB, and on its Java-WebSocket backend it loses an acknowledgement during a refresh, polls while idle, and refuses a
 * proxy's password. The tests use it to check their fake.
 */
@NullMarked
package dev.roomyx.channel.slack;

import org.jspecify.annotations.NullMarked;
