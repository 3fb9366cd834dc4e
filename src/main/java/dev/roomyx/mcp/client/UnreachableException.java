package dev.roomyx.mcp.client;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.net.URI;

/** Nothing listens at a server's address, so the request was certainly not carried out. */
public final class UnreachableException extends RoomyxException {
    private static final long serialVersionUID = 1L;

    UnreachableException(URI url, IOException cause) {
        super("Cannot connect to " + url + ": " + reason(cause) + ".", cause);
    }
}
