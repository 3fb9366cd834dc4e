package dev.roomyx.cli.room;

import static java.util.Objects.requireNonNull;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.ClaimTokenFlag;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Receipt;
import dev.roomyx.log.Vote;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.writer.WriterGuard;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The command {@code room append}, which writes one message or a batch to a log. */
public final class AppendCommand {
    /** The help text of the log argument, which every command on a room shares. */
    public static final String LOG = "The room: `last` for the latest, its id, or its log file.";

    private static final int BODY_LIMIT_MIB = 8;

    /** One message, given flag by flag. */
    record MessageFlags(
            @Option(description = "The author: a participant's id, owner or dispatcher.") @Nullable
            String from,

            @Option(description = "The text.") @Nullable String body,

            @Option(description = "A file that holds the text; - for stdin.") @Nullable
            String bodyFile,

            @Option(description = "pitch, question, challenge, answer, vote, status or research.") @Nullable
            String kind,

            @Option(description = "The seq that this replies to.") @Nullable
            Long inReplyTo,

            @Option(description = "The highest seq that the author had been shown: the next_seq from `room delta`.")
            @Nullable
            Long seen,

            @Option(description = "A retry key. Appending the same key again writes nothing.") @Nullable
            String key,

            @Option(
                    description =
                            "A score for the pitch that this replies to, from 0 to the room's highest, which is 100 by default.")
            @Nullable
            Double score,

            @Option(description = "yes, no or reservations, on the pitch that this replies to.") @Nullable
            String vote) {

        boolean isAnyGiven() {
            return Stream.of(from, body, bodyFile, kind, inReplyTo, seen, key, score, vote)
                    .anyMatch(Objects::nonNull);
        }
    }

    private final CommandEnvironment environment;

    AppendCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "append"},
            description = "Append a message to a room's log, or several.",
            help =
                    "Give --from with --body or --body-file, or give whole messages as JSON with --json or --many. Such an envelope has from and body, and may have kind, in_reply_to, change, seen, key, score and vote. Each message gets a number, its seq.")
    @CommandHelp(
            examples = {"roomyx room append queue.jsonl --from ann --kind pitch --body \"Use Postgres\""},
            commonFlags = {"--from", "--body", "--body-file", "--kind", "--in-reply-to", "--score", "--vote"})
    void append(
            @Argument(index = 0, description = LOG) @LogOrId Path log,
            MessageFlags message,
            @Option(description = "One message as a JSON envelope.") @Nullable String json,
            @Option(description = "Read one envelope a line from stdin, and append all or none.") boolean many,
            @Option(description = "Append although an earlier writer has died, or its claim has lapsed.")
                    boolean takeOver,
            ClaimTokenFlag tokenFlag,
            RegistryFlag registry) {
        List<Draft> drafts = json != null || many ? envelopes(message, json, many) : List.of(draft(message));
        Room room = registry.open(environment, log);
        WriterGuard guard = room.workspace().guard();
        String token = tokenFlag.token(environment);
        if (takeOver && (token == null || !guard.isClaimedBy(room.log(), token))) {
            report(environment, guard.takeOver(room.log(), drafts));
            return;
        }
        try (LogWriter writer = guard.lock(room.log(), token)) {
            report(environment, writer.append(drafts));
        }
    }

    /** Prints a line for each message that was appended. */
    static void report(CommandEnvironment environment, List<Receipt> receipts) {
        for (Receipt receipt : receipts) {
            environment.print("Appended seq " + receipt.seq() + " from " + SafeText.line(receipt.from()) + ".");
            if (receipt.repeated()) {
                environment.note("Note: seq " + receipt.seq() + " has this key already, so nothing new was written.");
            }
        }
    }

    private Draft draft(MessageFlags flags) {
        if (flags.from() == null) {
            throw new RoomyxException("--from is required, unless the message comes by --json or --many.");
        }
        if ((flags.body() == null) == (flags.bodyFile() == null)) {
            throw new RoomyxException("Give exactly one of --body and --body-file.");
        }
        String body = flags.bodyFile() != null ? readBody(flags.bodyFile()) : requireNonNull(flags.body());
        return Draft.of(flags.from(), body)
                .kind(flags.kind() == null ? null : Kind.parse(flags.kind()))
                .inReplyTo(flags.inReplyTo())
                .seen(flags.seen())
                .key(flags.key())
                .score(flags.score())
                .vote(flags.vote() == null ? null : Vote.parse(flags.vote()));
    }

    /** Reads a file, or stdin for {@code -}, without its last line feed. */
    private String readBody(String file) {
        String text = file.equals("-")
                ? environment.readStdin(BODY_LIMIT_MIB)
                : Utf8.read(environment.resolve(file), BODY_LIMIT_MIB);
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    /** Reads the messages of {@code --json} or {@code --many}. */
    private List<Draft> envelopes(MessageFlags flags, @Nullable String json, boolean many) {
        if (flags.isAnyGiven() || (json != null && many)) {
            throw new RoomyxException(
                    "--json and --many take whole messages. Use one of them, without --from, --body, --kind and the like.");
        }
        if (json != null) {
            return List.of(EnvelopeBatch.parse(json, () -> "--json"));
        }
        return EnvelopeBatch.read(environment.pipedStdin());
    }
}
