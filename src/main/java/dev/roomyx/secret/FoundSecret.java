package dev.roomyx.secret;

/**
 * A secret in a text, at {@code [start, end)}. That is only its value, without a name or quotes. A private key is one
 * secret from the first line of its body to the last, unless there is code between them.
 *
 * @param kind what it is, as it reads in a sentence, such as "AWS access key"
 * @param isCertain whether it is almost surely a real credential, and not an example, a public key or a guess
 */
public record FoundSecret(String kind, int start, int end, boolean isCertain) {}
