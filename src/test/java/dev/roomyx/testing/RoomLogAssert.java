package dev.roomyx.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.Damage;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLogService;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.ListAssert;

/** Assertions on a log, as a new reader finds it. */
public final class RoomLogAssert extends AbstractAssert<RoomLogAssert, Path> {
    private RoomLogAssert(Path log) {
        super(log, RoomLogAssert.class);
    }

    public static RoomLogAssert assertThatLog(Path log) {
        return new RoomLogAssert(log);
    }

    public static List<Message> messagesOf(Path log) {
        try (LogSnapshot snapshot =
                new RoomLogService(Clock.systemUTC(), note -> {}).open(log).snapshot()) {
            return StreamSupport.stream(snapshot.after(0).spliterator(), false).toList();
        }
    }

    public ListAssert<Message> messages() {
        return assertThat(messagesOf(actual));
    }

    public RoomLogAssert hasBodies(String... bodies) {
        messages().extracting(Message::body).containsExactly(bodies);
        return this;
    }

    /** No damaged line, and seqs that count up from 1. */
    public RoomLogAssert isSound() {
        RoomLogService logs = new RoomLogService(Clock.systemUTC(), note -> {});
        List<Damage> damage = new ArrayList<>();
        logs.check(logs.open(actual), damage::add);
        assertThat(damage).isEmpty();
        List<Long> seqs = messagesOf(actual).stream().map(Message::seq).toList();
        assertThat(seqs)
                .isEqualTo(LongStream.rangeClosed(1, seqs.size()).boxed().toList());
        return this;
    }
}
