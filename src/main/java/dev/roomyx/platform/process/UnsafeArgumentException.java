package dev.roomyx.platform.process;

import java.io.IOException;

/** An argument cannot be given to a program as text. Trying again will not help. The message is a clause that says why. */
public final class UnsafeArgumentException extends IOException {
    private static final long serialVersionUID = 1L;

    UnsafeArgumentException(String message) {
        super(message);
    }
}
