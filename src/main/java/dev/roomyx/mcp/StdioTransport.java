package dev.roomyx.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** MCP as lines of JSON. Requests run side by side, so one that waits holds up no other. */
public final class StdioTransport {
    private static final int INVALID_REQUEST = -32600;
    private static final int MAX_IN_FLIGHT = 600;

    private final McpEndpoint endpoint;
    private final PrintStream out;
    private final Semaphore places = new Semaphore(MAX_IN_FLIGHT);

    public StdioTransport(McpEndpoint endpoint, PrintStream out) {
        this.endpoint = endpoint;
        this.out = out;
    }

    /** Serves until the input ends. Then it runs {@code releaseWaiters}, and returns when every request has its answer. */
    public void serve(InputStream input, Runnable releaseWaiters) {
        ExecutorService workers = Executors.newCachedThreadPool();
        try {
            InputStream in = new BufferedInputStream(input);
            for (byte[] line = readLine(in); line != null; line = readLine(in)) {
                dispatch(line, workers);
            }
        } catch (IOException e) {
            throw new RoomyxException("Cannot read stdin: " + RoomyxException.reason(e) + ".", e);
        } finally {
            releaseWaiters.run();
            places.acquireUninterruptibly(MAX_IN_FLIGHT);
            workers.shutdown();
        }
    }

    private void dispatch(byte[] line, Executor workers) {
        if (line.length > McpEndpoint.MAX_REQUEST_BYTES) {
            send(McpEndpoint.error(INVALID_REQUEST, "The request is past the limit of 4 MiB"));
        } else if (!new String(line, UTF_8).isBlank()) {
            places.acquireUninterruptibly();
            workers.execute(() -> {
                try {
                    send(endpoint.answer(line, "").body());
                } finally {
                    places.release();
                }
            });
        }
    }

    /** Of a line that is too long it keeps one byte more than the limit. */
    private static byte @Nullable [] readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        for (; next != -1 && next != '\n'; next = in.read()) {
            if (line.size() <= McpEndpoint.MAX_REQUEST_BYTES) {
                line.write(next);
            }
        }
        return next == -1 && line.size() == 0 ? null : line.toByteArray();
    }

    private synchronized void send(@Nullable ByteBuffer json) {
        if (json != null) {
            out.write(json.array(), json.arrayOffset(), json.remaining());
            out.write('\n');
            out.flush();
        }
    }
}
