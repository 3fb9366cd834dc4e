package dev.roomyx.host.setup;

import dev.roomyx.text.Keyword;

/** What a dispatcher's config says is to happen when one of its agents asks for a permission. */
public enum ApprovalMode implements Keyword {
    /** The request waits for a person. */
    ASK,
    /** The request is declined at once. */
    DECLINE
}
