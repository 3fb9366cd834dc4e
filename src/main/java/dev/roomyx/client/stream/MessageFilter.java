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

    static MessageFilter person(Person person, Roster roster) {
        String slug = person.id().replaceAll("[^A-Za-z0-9_-]+", "-").replaceAll("^-+|-+$", "");
        return new MessageFilter(
                Type.PERSON,
                "filter: " + roster.nameOf(person.id()),
                slug.isEmpty() ? "filtered" : slug,
                message -> roster.idOf(message.from()).equals(person.id()));
    }

    /** The whole thread that a message is in. This reads from the thread's first message to the end of the room. */
    static MessageFilter thread(long seq, MessageLoader loader, long lastSeq) {
        long root = seq;
        for (Message message = loader.preview(seq);
                message != null && message.inReplyTo() != null && message.inReplyTo() < root;
                message = loader.preview(root)) {
            root = message.inReplyTo();
        }
        Set<Long> members = ConcurrentHashMap.newKeySet();
        members.add(root);
        Predicate<Message> wanted = message -> {
            if (message.inReplyTo() != null && members.contains(message.inReplyTo())) {
                members.add(message.seq());
            }
            return members.contains(message.seq());
        };
        loader.scan(root, lastSeq, 200, wanted.or(message -> true));
        return new MessageFilter(Type.THREAD, "thread #" + root, "thread-" + root, wanted);
    }

    public boolean isOn() {
        return type != Type.NONE;
    }
}
