package dev.roomyx.client.stream;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.model.UiTaskQueue;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A case-insensitive text search and its matches. The matches are collected in the background, from the current view to
 * the end of the room and then from its start.
 */
public final class MessageSearch {
    private final String query;
    private final Pattern pattern;
    private final NavigableSet<Long> matches = new ConcurrentSkipListSet<>();
    private final AtomicLong count = new AtomicLong();
    private volatile boolean cancelled;
    private boolean complete;
    private long current;
    private long position;

    MessageSearch(String query) {
        this.query = query;
        this.pattern = Pattern.compile(query, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    String query() {
        return query;
    }

    public Pattern pattern() {
        return pattern;
    }

    /**
     * Starts the scan at the seq {@code from}. The seq of the first match goes to {@code found}, on the screen's
     * thread, as soon as there is one.
     */
    void start(
            MessageWindow window,
            long from,
            Roster roster,
            MessageLoader loader,
            UiTaskQueue tasks,
            LongConsumer found) {
        MessageFilter filter = window.filter();
        long lastSeq = window.lastSeq();
        AtomicBoolean first = new AtomicBoolean(true);
        Predicate<Message> visitor = message -> {
            boolean isMatch = filter.wanted().test(message) && addIfMatches(loader.withTag(message), roster);
            if (isMatch && first.getAndSet(false)) {
                tasks.post(() -> found.accept(moveTo(message.seq())));
            }
            return !cancelled;
        };
        tasks.run(
                () -> {
                    loader.scan(from - 1, lastSeq, 200, visitor);
                    return loader.scan(0, from - 1, 200, visitor);
                },
                reached -> {
                    complete = true;
                    moveTo(current);
                });
    }

    /** Records a message as a match if the query occurs in its author's name, tag or body, and says whether it does. */
    boolean addIfMatches(TaggedMessage tagged, Roster roster) {
        boolean isMatch = Stream.of(
                        roster.nameOf(tagged.message().from()),
                        tagged.tag(),
                        tagged.message().body())
                .anyMatch(text -> pattern.matcher(text).find());
        if (isMatch && matches.add(tagged.seq())) {
            count.incrementAndGet();
        }
        return isMatch;
    }

    /** Moves to the match after or before {@code seq}, wrapping around. Returns {@code null} if there is none. */
    @Nullable
    Long step(long seq, boolean forward) {
        if (matches.isEmpty()) {
            return null;
        }
        return moveTo(
                forward
                        ? requireNonNullElse(matches.higher(seq), matches.first())
                        : requireNonNullElse(matches.lower(seq), matches.last()));
    }

    private long moveTo(long seq) {
        current = seq;
        position = matches.headSet(seq, true).size();
        return seq;
    }

    /** The text for the footer, such as {@code /redis 2/5}. */
    public String status() {
        String prefix = "/" + query;
        if (!complete) {
            return prefix + " searching, " + count.get() + " so far";
        }
        if (count.get() == 0) {
            return prefix + " no match";
        }
        return prefix + " " + position + "/" + count.get();
    }

    void cancel() {
        cancelled = true;
    }

    boolean isCancelled() {
        return cancelled;
    }
}
