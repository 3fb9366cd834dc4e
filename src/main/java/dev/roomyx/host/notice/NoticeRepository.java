package dev.roomyx.host.notice;

import dev.roomyx.host.store.HostDatabase;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Repository;

/** Stores the host's notices until a channel has taken them, so that neither an outage nor a restart loses one. */
@Repository
public final class NoticeRepository {
    /**
     * A text for a chat.
     *
     * @param messageId the message that it answers
     * @param attempts how often sending it has failed
     */
    public record Notice(
            long id,
            String dispatcher,
            String chat,
            @Nullable String messageId,
            String text,
            int attempts) {}

    private final HostDatabase database;
    private final ApplicationEventPublisher events;

    NoticeRepository(HostDatabase database, ApplicationEventPublisher events) {
        this.database = database;
        this.events = events;
    }

    void add(String dispatcher, String chat, @Nullable String messageId, String text) {
        database.update(
                "insert into notices (dispatcher, chat, message_id, text) values (?, ?, ?, ?)",
                dispatcher,
                chat,
                messageId,
                text);
        events.publishEvent(new NoticeQueuedEvent());
    }

    /** The notices that have not been sent, oldest first. */
    public List<Notice> unsent() {
        return database.list(Notice.class, "select * from notices order by id");
    }

    public void countAttempt(Notice notice) {
        database.update("update notices set attempts = attempts + 1 where id = ?", notice.id());
    }

    public void remove(Notice notice) {
        database.update("delete from notices where id = ?", notice.id());
    }
}
