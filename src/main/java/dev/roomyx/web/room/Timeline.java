package dev.roomyx.web.room;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * A stretch of a room's messages.
 *
 * @param before the seq before which earlier messages are to be asked for, or 0 if there are none
 * @param after the seq after which later ones are to be asked for
 * @param hasLater whether the log has later ones already
 */
record Timeline(List<MessageView> messages, long before, long after, boolean hasLater) {
    static final int PAGE = 100;
    private static final int SHOWN_BEFORE_A_TARGET = 10;

    /** The last messages before this seq. */
    static Timeline before(long seq, MessageFilter filter, LogSnapshot log) {
        Deque<Message> page = new ArrayDeque<>();
        // Seqs are nearly always dense, so without a filter the page starts a known way back.
        long start = filter.isActive() ? 0 : Math.max(0, Math.min(seq - 1, log.lastSeq()) - PAGE);
        boolean hasEarlier = start > 0;
        for (Message message : log.after(start)) {
            if (message.seq() >= seq) {
                break;
            }
            if (filter.admits(message, log.state().roster())) {
                page.addLast(MessageView.forAList(message));
            }
            if (page.size() > PAGE) {
                page.removeFirst();
                hasEarlier = true;
            }
        }
        long first = page.isEmpty() ? start + 1 : page.getFirst().seq();
        return new Timeline(views(page, log), hasEarlier ? first : 0, log.lastSeq(), false);
    }

    /** The first messages after this seq. */
    static Timeline after(long seq, MessageFilter filter, LogSnapshot log) {
        List<Message> page = new ArrayList<>();
        long last = seq;
        for (Message message : log.after(seq)) {
            if (page.size() == PAGE) {
                return new Timeline(views(page, log), seq > 0 ? seq + 1 : 0, last, true);
            }
            if (filter.admits(message, log.state().roster())) {
                page.add(MessageView.forAList(message));
            }
            last = Math.max(last, message.seq());
        }
        return new Timeline(views(page, log), seq > 0 ? seq + 1 : 0, last, false);
    }

    /** The stretch that holds this message, which is the latest one if it can be. */
    static Timeline around(long seq, MessageFilter filter, LogSnapshot log) {
        if (seq > log.lastSeq() - PAGE) {
            return before(Long.MAX_VALUE, filter, log);
        }
        return after(Math.max(0, seq - 1 - SHOWN_BEFORE_A_TARGET), filter, log);
    }

    private static List<MessageView> views(Collection<Message> messages, LogSnapshot log) {
        return messages.stream().map(message -> MessageView.of(message, log)).toList();
    }

    boolean hasEarlier() {
        return before > 0;
    }
}
