package dev.roomyx.room.demo;

import dev.roomyx.debate.AcceptingCommandHandler;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Message;
import dev.roomyx.log.Receipt;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.log.RoomState;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.room.Attachment;
import dev.roomyx.room.Dispatcher;
import dev.roomyx.room.RoomServer;
import dev.roomyx.text.Resources;
import dev.roomyx.workspace.Room;
import dev.roomyx.writer.AttachedWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replays the bundled sample room into a new log, either all at once or at the pace of a reader. */
public final class Replay {
    private static final long MILLIS_PER_CHAR = 11;
    private static final long MILLIS_PER_MESSAGE = 700;

    /** A replay that is under way. Closing it stops it. */
    public interface Playing extends AutoCloseable {
        @Override
        void close();
    }

    private final RoomLog log;
    private final List<Message> script;

    /** Creates the log at {@code path}, with no message yet. */
    public Replay(RoomLogService logs, Path path) {
        List<JsonObject> lines =
                Resources.text("demo/room.jsonl").lines().map(Json::parseObject).toList();
        RoomState state = RoomState.fromJson(lines.get(0));
        this.script = lines.stream().skip(1).map(Message::fromJson).toList();
        this.log = logs.create(path, state.goal(), state.roster().people());
    }

    public RoomLog log() {
        return log;
    }

    /** Writes the whole sample at once, in place of {@link #play(RoomServer)}. */
    public void finish() {
        try (LogWriter writer = log.lock()) {
            writer.append(
                    script.stream().map(message -> draft(message, seq -> seq)).toList());
        }
    }

    /**
     * Attaches to {@code server} as its dispatcher, and writes the sample's messages one by one in the background. The
     * viewer's own owner commands are accepted and recorded, and count in the verdict.
     */
    public Playing play(RoomServer server) {
        Attachment attachment = server.attach(command -> new Dispatcher.Decision.Accept(command.order()));
        CountDownLatch stopped = new CountDownLatch(1);
        DaemonThreads.start("replay", () -> appendAtReadingPace(attachment::append, stopped));
        return () -> {
            stopped.countDown();
            attachment.close();
        };
    }

    /** Like {@link #play(RoomServer)}, for this log's room with no server. The room is given up when the sample ends. */
    public Playing play(Room room) {
        AttachedWriter writer = room.attach(new AcceptingCommandHandler(log, new DebateListener() {}), List::of);
        CountDownLatch stopped = new CountDownLatch(1);
        DaemonThreads.start("replay", () -> {
            try (writer) {
                appendAtReadingPace(writer::append, stopped);
            }
        });
        return () -> {
            stopped.countDown();
            writer.close();
        };
    }

    private void appendAtReadingPace(Function<List<Draft>, List<Receipt>> append, CountDownLatch stopped) {
        // The viewer's commands take seqs too, so a message's seq in the log may differ from that in the script.
        Map<Long, Long> logSeqs = new HashMap<>();
        try {
            for (Message message : script) {
                Draft draft = draft(message, logSeqs::get);
                logSeqs.put(message.seq(), append.apply(List.of(draft)).get(0).seq());
                long readingMillis =
                        MILLIS_PER_MESSAGE + MILLIS_PER_CHAR * message.body().length();
                if (stopped.await(readingMillis, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException | RoomyxException e) {
            // The viewer has left, or has changed the scale so that the script's scores no longer fit it.
        }
    }

    /** {@code logSeq} turns a seq of the script into that of the same message in the log. */
    private static Draft draft(Message message, UnaryOperator<@Nullable Long> logSeq) {
        Marks marks = message.marks();
        return Draft.of(message.from(), message.body())
                .turn(message.turn())
                .marks(marks.act() == null ? marks : Marks.acting(marks.act(), logSeq.apply(marks.about())))
                .kind(message.kind() == null ? null : Kind.parse(message.kind()))
                .inReplyTo(logSeq.apply(message.inReplyTo()))
                .score(message.score())
                .vote(message.vote())
                .command(message.command());
    }
}
