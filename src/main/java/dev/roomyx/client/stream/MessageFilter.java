package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Decides which messages the stream shows.
 *
 * @param type what the messages are selected by
 * @param label the text that the footer shows, which is empty for {@link Type#NONE}
 * @param slug the part of an export's file name that names this filter
 * @param wanted accepts the messages to show; it is also called from background threads
 */
public record MessageFilter(Type type, String label, String slug, Predicate<Message> wanted) {
    /** What a filter selects messages by. */
    public enum Type {
        NONE,
        PERSON,
        THREAD
    }

    static final MessageFilter NONE = new MessageFilter(Type.NONE, "", "", message -> true);

    /** Selects the messages that one person wrote. */
    static MessageFilter person(Person person, Roster roster) {
        String slug = person.id().replaceAll("[^A-Za-z0-9_-]+", "-").replaceAll("^-+|-+$", "");
        return new MessageFilter(
                Type.PERSON,
                "filter: " + roster.nameOf(person.id()),
                slug.isEmpty() ? "filtered" : slug,
                message -> roster.idOf(message.from()).equals(person.id()));
    }

    /**
     * Selects the whole thread that a message belongs to. This blocks while it reads from the thread's first message to
     * the end of the room.
     */
    static MessageFilter thread(long seq, MessageLoader loader, long lastSeq) {
        long root = rootOf(seq, loader);
        Set<Long> members = ConcurrentHashMap.newKeySet();
        members.add(root);
        // The filter records each reply that it sees, so that it also accepts later replies to that one.
        Predicate<Message> wanted = message -> {
            if (message.inReplyTo() != null && members.contains(message.inReplyTo())) {
                members.add(message.seq());
            }
            return members.contains(message.seq());
        };
        loader.scan(root, lastSeq, 200, message -> {
            boolean unused = wanted.test(message);
            return true;
        });
        return new MessageFilter(Type.THREAD, "thread #" + root, "thread-" + root, wanted);
    }

    /** Follows replies back to the first message of a thread. */
    private static long rootOf(long seq, MessageLoader loader) {
        long root = seq;
        Message message = loader.preview(root);
        while (message != null && message.inReplyTo() != null && message.inReplyTo() < root) {
            root = message.inReplyTo();
            message = loader.preview(root);
        }
        return root;
    }

    /** Whether this filter may hide any message. */
    public boolean isOn() {
        return type != Type.NONE;
    }
}
