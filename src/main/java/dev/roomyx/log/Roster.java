package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.DidYouMean;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The participants of a room, in the order in which they joined. A roster is immutable, and in a room nobody is ever
 * renamed or removed.
 */
public final class Roster {

    /** The author name of the person who steers the room. */
    public static final String OWNER = "owner";

    /** The author name of the program or agent that runs the room and writes its log. */
    public static final String DISPATCHER = "dispatcher";

    private static final int MAX_SIZE = 500;
    private static final int MAX_NAME_SHOWN = 200;

    private final Map<String, Person> byId = new LinkedHashMap<>();
    private final Map<String, List<Person>> byName = new HashMap<>();

    /** Creates a roster without checking it. Of several people with one id, the first is kept. */
    public Roster(List<Person> people) {
        for (Person person : people) {
            if (byId.putIfAbsent(person.id(), person) == null) {
                byName.computeIfAbsent(person.name(), name -> new ArrayList<>(1))
                        .add(person);
            }
        }
    }

    /**
     * Returns whether free text starts like {@code id:Name}, and so is a list for {@link #parse} rather than a
     * description.
     */
    public static boolean looksLikePeople(String text) {
        return text.matches("[\\p{L}\\p{N}_-]+:[^\\s/].*");
    }

    /** Parses {@code id:Name,id:Name}, where {@code \,} is a comma and a missing name is the id. It checks nothing. */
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

    /**
     * Checks that these people could join. Being on the roster already is no error here.
     *
     * @throws RoomyxException if an id is blank, reserved or repeated, or the roster would have more than 500
     *     participants
     */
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

    /**
     * Like {@link #checkNewcomers}, and also checks that none of them has joined yet.
     *
     * @throws RoomyxException if one of them cannot join, or is on the roster already
     */
    public void checkAbsent(List<Person> newcomers) {
        checkNewcomers(newcomers);
        for (Person person : newcomers) {
            if (has(person.id())) {
                throw new RoomyxException("\"" + person.id() + "\" is a participant already.");
            }
        }
    }

    /** Returns a roster with these people added at the end. Those whose ids are taken are skipped. */
    public Roster with(List<Person> newcomers) {
        List<Person> all = new ArrayList<>(byId.values());
        all.addAll(newcomers);
        return new Roster(all);
    }

    /** Returns the participants, in order. */
    public List<Person> people() {
        return List.copyOf(byId.values());
    }

    /** Returns the participants' ids, in order. */
    public List<String> ids() {
        return List.copyOf(byId.keySet());
    }

    /** Returns the number of participants. */
    public int size() {
        return byId.size();
    }

    /** Returns whether a participant has exactly this id. */
    public boolean has(String id) {
        return byId.containsKey(id);
    }

    /**
     * Returns the participant that a message's {@code from} stands for: by id, or by a name that only one of them has.
     * For anyone else, the owner and the dispatcher included, it returns {@code null}.
     */
    public @Nullable Person author(String from) {
        Person person = byId.get(from);
        if (person != null || isReserved(from)) {
            return person;
        }
        List<Person> named = byName.get(from);
        return named != null && named.size() == 1 ? named.get(0) : null;
    }

    /** Returns the id of the {@link #author}, or {@code from} itself for anyone else. */
    public String idOf(String from) {
        Person author = author(from);
        return author == null ? from : author.id();
    }

    /**
     * Returns the name to show for the {@link #author}, or {@code from} itself for anyone else and for a blank name. One
     * of over 200 characters is cut.
     */
    public String nameOf(String from) {
        Person author = author(from);
        String name = author == null || author.name().isBlank() ? from : author.name();
        return name.length() <= MAX_NAME_SHOWN ? name : SafeText.excerpt(name, MAX_NAME_SHOWN);
    }

    /** Like {@link #author}, for what a user typed: an id in another letter case is accepted too, if only one fits. */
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

    /**
     * Like {@link #find}, for a participant who must exist.
     *
     * @throws RoomyxException with the text of {@link #describeUnknown}, if there is none
     */
    public Person require(String idOrName) {
        Person person = find(idOrName);
        if (person == null) {
            throw new RoomyxException(describeUnknown(idOrName));
        }
        return person;
    }

    /** Returns a message that says that this is no participant, lists the ids, and suggests one that is close. */
    public String describeUnknown(String idOrName) {
        String roster = byId.isEmpty() ? "the roster is empty" : "the roster is " + String.join(", ", byId.keySet());
        return "\"" + idOrName + "\" is not a participant: " + roster + "."
                + DidYouMean.suggestion(idOrName, byId.keySet());
    }

    /** Returns whether this author is the owner or the dispatcher, who are on no roster. */
    public static boolean isReserved(String from) {
        return from.equals(OWNER) || from.equals(DISPATCHER);
    }
}
