package dev.roomyx.web.start;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.web.page.FormText;
import dev.roomyx.web.page.SeatNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The seats that the rows of the form ask for.
 *
 * @param agents the ref of each seat's agent, by the seat's id, where one is chosen
 * @param personas the name of each seat's persona, likewise
 */
record SeatRows(List<Person> people, Map<String, String> agents, Map<String, String> personas) {
    /** One row. It is no seat if all of it is empty. */
    record Row(
            @Nullable String name,
            @Nullable String agent,
            @Nullable String persona) {}

    /**
     * Reads the rows. Without any, the room has its usual seats.
     *
     * @throws FieldException if a row is half filled in or cannot be a seat, or if fewer than two are seats
     */
    static SeatRows read(@Nullable List<@Nullable Row> rows, List<Person> usual, PersonaLibrary library) {
        if (rows == null) {
            return new SeatRows(usual, Map.of(), Map.of());
        }
        SeatRows seats = new SeatRows(new ArrayList<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            if (row != null) {
                seats.add(index, row, usual, library);
            }
        }
        if (seats.people.size() < 2) {
            throw FormField.SEATS.refusal("A room needs at least two seats with a name.");
        }
        return seats;
    }

    private void add(int index, Row row, List<Person> usual, PersonaLibrary library) {
        String name = FormText.of(row.name());
        String agent = FormText.of(row.agent());
        String persona = FormText.of(row.persona());
        FormField nameField = FormField.ofSeat(index, "name");
        if (name.isEmpty()) {
            if (!agent.isEmpty() || !persona.isEmpty()) {
                throw nameField.refusal(
                        "Give it a name. To leave it out, choose the default agent and the usual stance.");
            }
            return;
        }
        Person person = nameField.read(() -> newcomerNamed(name, usual));
        people.add(person);
        if (!agent.isEmpty()) {
            agents.put(person.id(), agent);
        }
        if (!persona.isEmpty()) {
            // A run would take any text that the library lacks for the path of a file.
            personas.put(
                    person.id(),
                    FormField.ofSeat(index, "persona")
                            .read(() -> library.find(persona).name()));
        }
    }

    /** A seat that keeps its usual name keeps its id, and with that its stance. */
    private Person newcomerNamed(String name, List<Person> usual) {
        Person person = usual.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseGet(() -> SeatNames.personNamed(name));
        if (people.stream().anyMatch(other -> other.id().equals(person.id()))) {
            throw new RoomyxException("Another seat has this name, or one too like it.");
        }
        new Roster(List.of()).checkNewcomers(List.of(person));
        return person;
    }
}
