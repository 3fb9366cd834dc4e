package dev.roomyx.channel.feishu;

/**
 * A file in a message.
 *
 * @param type {@code image} or {@code file}
 * @param name as its sender gave it, so it is not safe as a path
 */
record FeishuAttachment(String messageId, String key, String type, String name) {}
