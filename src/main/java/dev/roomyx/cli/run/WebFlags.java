package dev.roomyx.cli.run;

import dev.roomyx.web.WebServer;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.springframework.shell.core.command.annotation.Option;

/** The flags that show a command's room in the browser. */
record WebFlags(
        @Option(description = "Show the room in the browser, and keep the page up until Ctrl-C.")
        boolean web,

        @Option(description = "With --web: only print the link.")
        boolean noOpen) {

    /**
     * Runs a command's work, and returns its exit code. With {@code --web}, it returns only when the user has done with the page.
     *
     * @param work gets a callback, which it calls with its room as soon as that exists
     */
    int around(CommandEnvironment environment, ToIntFunction<Consumer<Room>> work) {
        if (!web) {
            return work.applyAsInt(room -> {});
        }
        List<WebServer> started = new ArrayList<>();
        try {
            int code = work.applyAsInt(room -> {
                started.add(
                        new WebServer(environment, room.workspace().registry().file(), !noOpen));
                started.get(0).show(room.log().path());
            });
            started.forEach(WebServer::awaitStop);
            return code;
        } finally {
            started.forEach(WebServer::close);
        }
    }
}
