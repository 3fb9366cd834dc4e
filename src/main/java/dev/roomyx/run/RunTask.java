package dev.roomyx.run;

import dev.roomyx.text.Keyword;

/** What the seats do in one run. */
public enum RunTask implements Keyword {
    /** They go on with the room's format, until it ends. */
    GO_ON,
    /** They reply to what the owner has said, and do nothing more. */
    REPLY
}
