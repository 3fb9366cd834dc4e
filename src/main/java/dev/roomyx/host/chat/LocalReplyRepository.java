package dev.roomyx.host.chat;

import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.process.Sleeper;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The local channel's replies, kept until they are read. */
public final class LocalReplyRepository {
    /** One reply to a chat. */
    public record Reply(long id, String text) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject().put("id", id).put("text", text);
        }
    }

    private final HostDatabase database;
    private boolean released;

    public LocalReplyRepository(HostDatabase database) {
        this.database = database;
    }

    /** Stores a reply, and wakes those who wait for one. */
    public synchronized void add(String dispatcher, String chat, String text) {
        database.update("insert into replies (dispatcher, chat, text) values (?, ?, ?)", dispatcher, chat, text);
        notifyAll();
    }

    /** The oldest unread replies to a chat, as soon as there is one or the time is up. They stay until {@link #markRead}. */
    public synchronized List<Reply> await(String dispatcher, String chat, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            List<Reply> unread = database.list(
                    Reply.class,
                    "select id, text from replies where dispatcher = ? and chat = ? order by id limit 20",
                    dispatcher,
                    chat);
            if (!unread.isEmpty() || released || deadline - System.nanoTime() <= 0) {
                return unread;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                throw Sleeper.interrupted(e);
            }
        }
    }

    /** Deletes a reply that has been shown. */
    public void markRead(long id) {
        database.update("delete from replies where id = ?", id);
    }

    /** Makes every {@link #await} return at once from now on, so that the host can stop. */
    public synchronized void releaseWaiters() {
        released = true;
        notifyAll();
    }
}
