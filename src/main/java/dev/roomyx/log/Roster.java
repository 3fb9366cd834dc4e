package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.DidYouMean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The participants of a room, in the order in which they joined. Nobody is renamed or removed. */
public final class Roster {

    /** The author of the person who steers the room. */
    public static final String OWNER = "owner";

    /** The author of whoever carries the messages. */
    public static final String DISPATCHER = "dispatcher";

    private static final int MAX_SIZE = 500;

    private final Map<String, Person> byId = new LinkedHashMap<>();
    private final Map<String, List<Person>> byName = new HashMap<>();

    /** Of several people with one id, the first is kept. */
    public Roster(List<Person> people) {
        for (Person person : people) {
            if (byId.putIfAbsent(person.id(), person) == null) {
                byName.computeIfAbsent(person.name(), name -> new ArrayList<>(1))
                        .add(person);
            }
        }
    }

    /** Whether free text is a list of people in the form that {@link #parse} takes, rather than words about someone. */
    public static boolean looksLikePeople(String text) {
        return text.matches("[\\p{L}\\p{N}_-]+:[^\\s/].*");
    }

    /** Parses {@code id:Name,id:Name}, where {@code \,} is a comma and a missing name is the id. */
    public static List<Person> parse(String text) {
        List<Person> people = new ArrayList<>();
        for (String piece : text.split("(?<!\\\\),", -1)) {
            if (!piece.isBlank()) {
                String[] parts = piece.replace("\\,", ",").split(":", 2);
                String id = parts[0].strip();
                boolean hasName = parts.length == 2 && !parts[1].isBlank();
                people.add(new Person(id, hasName ? parts[1].strip() : id));
            }
        }
        return people;
    }

    /** Refuses newcomers whose ids are empty, reserved or repeated, or who would make the roster too large. */
    public void checkNewcomers(List<Person> newcomers) {
        Set<String> ids = new HashSet<>();
        for (Person person : newcomers) {
            String id = person.id();
            if (id.isBlank()) {
                throw new RoomyxException("The participant \"" + person.name() + "\" has an empty id. Write id:Name.");
            }
            if (isReserved(id.toLowerCase(Locale.ROOT))) {
                throw new RoomyxException("The id \"" + id + "\" is reserved, and cannot be a participant's.");
            }
            if (!ids.add(id)) {
                throw new RoomyxException("The id \"" + id + "\" is repeated. Give each participant their own.");
            }
        }
        ids.addAll(byId.keySet());
        if (ids.size() > MAX_SIZE) {
            throw new RoomyxException(
                    "A roster of " + ids.size() + " is past the limit of " + MAX_SIZE + " participants.");
        }
    }

    /** Like {@link #checkNewcomers}, and refuses those who are on the roster already. */
    public void checkAbsent(List<Person> newcomers) {
        checkNewcomers(newcomers);
        for (Person person : newcomers) {
            if (has(person.id())) {
                throw new RoomyxException("\"" + person.id() + "\" is a participant already.");
            }
        }
    }

    public Roster with(List<Person> newcomers) {
        List<Person> all = new ArrayList<>(byId.values());
        all.addAll(newcomers);
        return new Roster(all);
    }

    public List<Person> people() {
        return List.copyOf(byId.values());
    }

    public List<String> ids() {
        return List.copyOf(byId.keySet());
    }

    public int size() {
        return byId.size();
    }

    public boolean has(String id) {
        return byId.containsKey(id);
    }

    /** The participant that a message's {@code from} stands for: by id, or by a name that only one of them has. */
    public @Nullable Person author(String from) {
        Person person = byId.get(from);
        if (person != null || isReserved(from)) {
            return person;
        }
        List<Person> named = byName.get(from);
        return named != null && named.size() == 1 ? named.get(0) : null;
    }

    /** The id of {@link #author}, or {@code from} itself for anyone else. */
    public String idOf(String from) {
        Person author = author(from);
        return author == null ? from : author.id();
    }

    /** The name of {@link #author}, or {@code from} itself for anyone else. */
    public String nameOf(String from) {
        Person author = author(from);
        return author == null || author.name().isBlank() ? from : author.name();
    }

    /** Like {@link #author}, for something typed: an id in another letter case is taken if only one fits. */
    public @Nullable Person find(String idOrName) {
        Person found = author(idOrName);
        if (found != null || isReserved(idOrName)) {
            return found;
        }
        for (Person person : byId.values()) {
            if (person.id().equalsIgnoreCase(idOrName)) {
                if (found != null) {
                    return null;
                }
                found = person;
            }
        }
        return found;
    }

    /** Like {@link #find}, and anyone else is an error that names the roster. */
    public Person require(String idOrName) {
        Person person = find(idOrName);
        if (person == null) {
            throw new RoomyxException(describeUnknown(idOrName));
        }
        return person;
    }

    /** A sentence saying that {@code idOrName} is no participant, and who is. */
    public String describeUnknown(String idOrName) {
        String roster = byId.isEmpty() ? "the roster is empty" : "the roster is " + String.join(", ", byId.keySet());
        return "\"" + idOrName + "\" is not a participant: " + roster + "."
                + DidYouMean.suggestion(idOrName, byId.keySet());
    }

    /** Whether this author is the owner or the dispatcher, whom no roster holds. */
    public static boolean isReserved(String from) {
        return from.equals(OWNER) || from.equals(DISPATCHER);
    }
}
