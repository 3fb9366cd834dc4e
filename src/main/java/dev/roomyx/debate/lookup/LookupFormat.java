package dev.roomyx.debate.lookup;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.reply.CommonSchema;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Lookup;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageTracker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.StreamSupport;

/**
 * Adds to the turns of another format what was looked up for the messages that they are about, so that whoever judges a message sees
 * all that its author saw.
 *
 * @param showsMap whether each turn also lists the repository's files
 */
public record LookupFormat(DebateFormat format, LookupService service, boolean showsMap) implements DebateFormat {
    /** How many further calls a turn can take for its look-ups. */
    public static final int ROUNDS = LookupReplies.MAX_ROUNDS;

    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        return format.next(debate, maxRounds);
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        return format.outlook(debate, maxRounds).withLookupRounds(ROUNDS);
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        Map<Long, List<Lookup>> bySubject = new HashMap<>();
        requests.stream()
                .flatMap(request -> request.subjects().stream())
                .distinct()
                .forEach(seq -> bySubject.put(seq, lookupsBehind(seq, log)));
        List<String> map = showsMap ? List.of(service.map()) : List.of();
        return format.prepare(requests, debate, log).stream()
                .map(turn -> withLookups(turn, map, bySubject))
                .toList();
    }

    /** The note of a turn's look-ups follows the messages that they were for. */
    private static List<Lookup> lookupsBehind(long seq, LogSnapshot log) {
        Message subject = log.find(seq);
        if (subject == null || subject.turn() == null) {
            return List.of();
        }
        return StreamSupport.stream(log.after(seq).spliterator(), false)
                .takeWhile(next ->
                        Objects.equals(next.turn(), subject.turn()) && Objects.equals(next.seen(), subject.seen()))
                .flatMap(next -> next.marks().lookups().stream())
                .toList();
    }

    private PreparedTurn withLookups(PreparedTurn turn, List<String> map, Map<Long, List<Lookup>> bySubject) {
        List<String> answers = turn.prompt().subjects().stream()
                .flatMap(seq -> bySubject.getOrDefault(seq, List.of()).stream())
                .map(service::answer)
                .toList();
        return new PreparedTurn(
                turn.request(),
                turn.seen(),
                turn.prompt().withLookups(map).withLookups(answers),
                turn.rules(),
                () -> turn.divide().get().stream()
                        .map(piece -> withLookups(piece, map, bySubject))
                        .toList());
    }

    @Override
    public List<MessageTracker> newTrackers() {
        return format.newTrackers();
    }

    @Override
    public String seatTemplate() {
        return format.seatTemplate();
    }

    @Override
    public CommonSchema commonSchema() {
        return format.commonSchema().alsoTaking(ReplyKind.LOOKUP, LookupRules.FIELDS);
    }
}
