package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Which messages the stream shows.
 *
 * @param label empty where it shows them all
 * @param slug names its exports
 */
public record MessageFilter(String label, String slug, Predicate<Message> wanted) {
    static final MessageFilter NONE = new MessageFilter("", "", message -> true);

    static MessageFilter person(Person person, Roster roster) {
        String slug = person.id().replaceAll("[^A-Za-z0-9_-]+", "-").replaceAll("^-+|-+$", "");
        return new MessageFilter(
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
        return new MessageFilter("thread #" + root, "thread-" + root, wanted);
    }

    public boolean isOn() {
        return !label.isEmpty();
    }
}
