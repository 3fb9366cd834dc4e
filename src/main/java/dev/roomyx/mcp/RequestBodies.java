package dev.roomyx.mcp;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * Reads the bodies of requests, and lets only one large request be handled at a time. A body is copied several times on
 * its way to a tool, so a dozen of the largest at once would fill a small heap.
 */
final class RequestBodies {

    /** A body of more than this is large. */
    static final int SMALL_BYTES = 256 << 10;

    private static final Lock TURN_OF_A_LARGE_REQUEST = new ReentrantLock(true);

    private RequestBodies() {}

    /** Applies {@code handler} to the body. Of one that is past the limit it gets one byte more than the limit. */
    static <T> T handle(InputStream body, Function<byte[], T> handler) throws IOException {
        byte[] start = body.readNBytes(SMALL_BYTES + 1);
        if (start.length <= SMALL_BYTES) {
            return handler.apply(start);
        }
        TURN_OF_A_LARGE_REQUEST.lock();
        try {
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), body);
            return handler.apply(whole.readNBytes(JsonRpcFraming.MAX_REQUEST_BYTES + 1));
        } finally {
            TURN_OF_A_LARGE_REQUEST.unlock();
        }
    }
}
