package dev.roomyx.debate;

import dev.roomyx.agent.Usage;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.log.RoomLog;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.workspace.Workspace;
import dev.roomyx.writer.AttachedWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs the real runner and format on a log, with seats that are functions. There is no model and no server. */
final class ScriptedDebate {
    private ScriptedDebate() {}

    static StopReason run(Sandbox box, Function<PreparedTurn, SeatReply> script) {
        Seat seat = new Seat() {
            @Override
            public String runtimeName() {
                return "script";
            }

            @Override
            public String model() {
                return null;
            }

            @Override
            public SeatReply take(PreparedTurn turn, CallMeter meter, DebateListener listener) {
                return script.apply(turn);
            }
        };
        DebateListener silent = new DebateListener() {};
        RoomLog log = box.room();
        Workspace workspace = box.workspace();
        AttachedWriter writer = AttachedWriter.attach(
                log, workspace.guard(), workspace.clock(), new AcceptingCommandHandler(log, silent));
        return new DebateRunner(
                        writer,
                        Formats.full(),
                        new SeatPool((person, roster, introduction) -> seat, silent),
                        RunLimits.DEFAULT,
                        new CallEstimator(roster -> Map.of()),
                        silent)
                .run(() -> false);
    }

    static SeatReply saying(List<SeatMessage> messages) {
        return new SeatReply(messages, null, Usage.NONE, 1);
    }

    /** One message for each subject of the turn. */
    static SeatReply toEachSubject(PreparedTurn turn, Function<Long, SeatMessage> message) {
        return saying(turn.request().subjects().stream().map(message).toList());
    }

    static SeatReply absent() {
        return SeatReply.notCalled(new SeatReply.Failure(SeatReply.Cause.OTHER, "down"));
    }
}
