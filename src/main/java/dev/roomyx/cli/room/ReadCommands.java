package dev.roomyx.cli.room;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Roster;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.query.PageLimits;
import dev.roomyx.query.ParticipantView;
import dev.roomyx.query.WaitRequest;
import dev.roomyx.report.TextTranscript;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomEvent;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that read a room's messages and state, from its file. */
public final class ReadCommands {

    private final CommandEnvironment environment;

    ReadCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "delta"},
            description = "Print what a participant has not seen yet, as JSON.",
            help = "Pass its next_seq as --seen when you append their reply.")
    void delta(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(longName = "for", required = true, description = "The participant's id.") String agent,
            @Option(
                            description =
                                    "Start after the message with this number. Default: after what the participant has seen.")
                    @Nullable
                    Long since,
            @Option(description = "The most messages to print. Default: all.") @Nullable Long limit,
            @Option(description = "The most characters to print, before indenting. Default: no limit.") @Nullable
                    Long maxChars,
            RegistryFlag registry) {
        ParticipantView view = registry.open(environment, log).delta(agent, since, new PageLimits(limit, maxChars));
        if (view instanceof ParticipantView.Unknown unknown) {
            environment.note(unknown.explanation());
        }
        environment.printJson(view);
    }

    @Command(
            name = {"room", "state"},
            description = "Print the goal, the participants and the counts, as JSON.")
    void state(@Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log, RegistryFlag registry) {
        environment.printJson(registry.open(environment, log).status());
    }

    @Command(
            name = {"room", "wait"},
            description = "Wait for a new message or command, and print it as JSON.",
            help = "A time-out is no error: the result says timed_out.")
    void await(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(required = true, description = "Wait for a message after the one with this number.") Long since,
            @Option(longName = "for", description = "Ignore this participant's own messages.") @Nullable String agent,
            @Option(description = "Also return when a command from `room steer` waits.") boolean commands,
            @Option(description = "Seconds to wait, from 0 to 86400. Default: 25.") @Nullable Double timeout,
            RegistryFlag registry) {
        Duration patience = waitingTime(timeout);
        Room room = registry.open(environment, log);
        WaitRequest wait = new WaitRequest(since, agent, commands, patience, PageLimits.NONE);
        environment.printJson(room.await(wait));
    }

    @Command(
            name = {"room", "show"},
            description = "Print a room's messages.",
            help = "Each has a number, its seq, by which other commands name it.")
    @CommandHelp(examples = {"roomyx room show last --follow"})
    void show(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "Start after the message with this number.") @Nullable Long since,
            @Option(description = "Only this author's messages.") @Nullable String from,
            @Option(description = "Keep printing as messages arrive, until interrupted.") boolean follow,
            @Option(description = "One message a line, as JSON.") boolean json,
            RegistryFlag registry) {
        Room room = registry.open(environment, log);
        String authorId =
                from == null ? null : authorId(from, room.log().state().roster());
        long shown = print(room.log(), requireNonNullElse(since, 0L), authorId, json);
        if (follow) {
            follow(room, shown, authorId, json);
        }
    }

    /** Prints messages as they arrive, until a signal comes or the output is closed. */
    private void follow(Room room, long shown, @Nullable String authorId, boolean json) {
        environment.out().flush();
        try (StopSignal stop = new StopSignal()) {
            room.follow(shown, () -> stop.isRaised() || environment.out().checkError(), event -> {
                if (event instanceof RoomEvent.MessagesAppended appended) {
                    try (LogSnapshot snapshot = room.log().snapshot()) {
                        appended.messages().forEach(message -> print(message, snapshot, authorId, json));
                    }
                    environment.out().flush();
                }
            });
        }
    }

    /** Returns the id to filter by. An author who is no participant gets a warning, and is used as typed. */
    private String authorId(String typed, Roster roster) {
        Person person = roster.find(typed);
        if (person == null && !Roster.isReserved(typed)) {
            environment.note("Warning: " + roster.describeUnknown(typed));
        }
        return person != null ? person.id() : typed;
    }

    /** Prints the messages after {@code since}, and returns the seq that it has reached. */
    private long print(RoomLog room, long since, @Nullable String authorId, boolean json) {
        try (LogSnapshot log = room.snapshot()) {
            long count = 0;
            for (Message message : log.after(since)) {
                print(message, log, authorId, json);
                // Stops soon after a reader such as `head` has left.
                if (++count % 1024 == 0 && environment.out().checkError()) {
                    break;
                }
            }
            return Math.max(since, log.lastSeq());
        }
    }

    private void print(Message message, LogSnapshot log, @Nullable String authorId, boolean json) {
        if (authorId != null && !log.state().roster().idOf(message.from()).equals(authorId)) {
            return;
        }
        String text = json ? SafeText.json(Json.compact(message)) : TextTranscript.numbered(message, log);
        environment.out().print(text + "\n");
    }

    /** The time that a {@code --timeout} in seconds stands for. */
    static Duration waitingTime(@Nullable Double timeout) {
        if (timeout != null && (timeout < 0 || timeout > Duration.ofDays(1).toSeconds())) {
            throw new RoomyxException("--timeout must be from 0 to 86400 seconds.");
        }
        return timeout == null ? WaitRequest.DEFAULT_TIMEOUT : Duration.ofMillis(Math.round(timeout * 1000));
    }
}
