package dev.roomyx.web;

import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.start.DemoRooms;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;

/** The pages, served beside a command that holds a room of its own, such as {@code ask --web}. */
public final class WebServer implements AutoCloseable {
    private static final int USUAL_PORT = 4321;

    private final ConfigurableApplicationContext context;
    private final CommandEnvironment environment;

    /** Starts the server for the rooms of this registry. It listens on return. */
    public WebServer(CommandEnvironment environment, Path registry, boolean openBrowser) {
        this.environment = environment;
        this.context = launcher(openBrowser)
                .property("roomyx.registry", registry)
                .bean(environment)
                .start();
    }

    /** A launcher of the pages. It takes the usual port if that is free, so that an open page finds a restarted server. */
    public static ProfileLauncher launcher(boolean openBrowser) {
        return ProfileLauncher.isolated(RoomyxProfile.MANAGEMENT)
                .property("spring.profiles.active", "management,web")
                .property("server.port", isFree(USUAL_PORT) ? USUAL_PORT : 0)
                .property("roomyx.web.open", openBrowser);
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    /** Gives the link to a room's page on stderr, and opens it. */
    public void show(Path log) {
        environment.note(context.getBean(WebLinks.class)
                .offer(context.getBean(RoomCatalog.class).add(log)));
    }

    /** Replays the sample room, and shows it. With {@code keep} its log is that new file. */
    public void showDemo(@Nullable Path keep) {
        show(context.getBean(DemoRooms.class).play(keep));
    }

    /** Says that the page stays up, and returns at a signal. */
    public void awaitStop() {
        try (StopSignal stop = new StopSignal()) {
            environment.out().flush();
            environment.note("The page stays up until you press Ctrl-C.");
            stop.await();
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
