package dev.roomyx.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import java.util.List;

/** A roster is refused in words, or else is stored and read back as it was, and finds each of its people. */
public final class RosterFuzz {
    private RosterFuzz() {}

    public static List<String> seeds() {
        return List.of("ann:Ann,bo:Bo", "a, b: Smith\\, Jo: the second,", "owner,咖:😀,A,a");
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        Roster.looksLikePeople(text);
        List<Person> people = Roster.parse(text);
        try {
            new Roster(List.of()).checkNewcomers(people);
        } catch (RoomyxException refused) {
            return;
        }
        Roster roster = new Roster(people);
        assertThat(roster.people()).isEqualTo(people);
        for (Person person : people) {
            assertThat(roster.require(person.id())).isEqualTo(person);
            assertThat(Person.fromJson(Json.parseObject(Json.compact(person)))).isEqualTo(person);
        }
    }
}
