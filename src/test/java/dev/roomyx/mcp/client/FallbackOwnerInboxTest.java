package dev.roomyx.mcp.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FallbackOwnerInboxTest {

    /** A run's server does this to a call that arrives just as the run ends. */
    private static void resetEveryConnection(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket connection = server.accept()) {
                connection.getInputStream().read();
                connection.setSoLinger(true, 0);
            } catch (IOException closed) {
                return;
            }
        }
    }

    @Test
    void whenTheServerHangsUpTheFileIsListedButNothingIsPostedTwice(@TempDir Path root) throws IOException {
        Sandbox box = new Sandbox(root);
        box.newRoom();
        OwnerQueue file = new OwnerQueue(box.room(), box.clock);
        OwnerCommand queued = file.enqueue(Order.of(CommandKind.CONSTRAINT, "cheap"));

        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                RoomClient client =
                        new RoomClient(URI.create("http://127.0.0.1:" + server.getLocalPort() + "/mcp"), null)) {
            new Thread(() -> resetEveryConnection(server)).start();
            OwnerInbox inbox = new FallbackOwnerInbox(file, client);

            assertThatThrownBy(() -> inbox.post(Order.of(CommandKind.CONSTRAINT, "fast")))
                    .hasMessageContaining("No answer");
            assertThat(inbox.pending()).containsExactly(queued);
        }
    }
}
