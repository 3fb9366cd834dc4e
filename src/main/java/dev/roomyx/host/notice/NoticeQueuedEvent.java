package dev.roomyx.host.notice;

/** Says that a notice waits to be sent. It can be published inside a transaction, so a listener must not block. */
public record NoticeQueuedEvent() {}
