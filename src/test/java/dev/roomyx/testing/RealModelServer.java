package dev.roomyx.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;

/**
 * The real Ollama or llama.cpp on loopback, with a pretrained model. Only one runs at a time, across the JVMs that share
 * the tests: each takes every core, and two at once are many times slower than one after the other.
 *
 * @param address its host and port
 * @param lock the locked file that keeps other servers waiting
 */
public record RealModelServer(Child process, String address, FileChannel lock) implements AutoCloseable {
    public static final String MODEL = "SmolLM2-135M-Instruct";

    /** Starts {@code ollama} or {@code llama}, and waits until it answers. Without the model, the test is skipped. */
    public static RealModelServer start(Programs programs, String server) throws IOException {
        assumeTrue(
                Files.exists(Programs.INTEROP.resolve("models/" + MODEL + ".gguf")),
                "src/test/interop/install-model has not run");
        FileChannel lock = FileChannel.open(Programs.INTEROP.resolve("models/server.lock"), CREATE, WRITE);
        try {
            lock.lock();
            String port = Integer.toString(freePort());
            return new RealModelServer(serve(programs, server, port), "127.0.0.1:" + port, lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static Child serve(Programs programs, String server, String port) throws IOException {
        Child child = programs.start(Programs.INTEROP.resolve("serve-model").toString(), server, port, MODEL);
        try {
            await().atMost(Duration.ofMinutes(1))
                    .failFast(() -> !child.process().isAlive())
                    .ignoreExceptions()
                    .until(() -> RawHttp.get(URI.create("http://127.0.0.1:" + port), "/v1/models")
                                    .status()
                            == 200);
        } catch (RuntimeException e) {
            child.close();
            throw e;
        }
        return child;
    }

    private static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            process.close();
        }
    }
}
