package dev.roomyx.host.rooms;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a hosted room is run. The database holds this as the flags that {@code roomyx run} would take.
 *
 * @param agent the id in {@code agents[]} of every seat that has no agent of its own
 * @param seats such ids, by participant id
 * @param personas the name or file of a persona, by participant id
 */
record HostedRoomOptions(String agent, long maxRounds, Map<String, String> seats, Map<String, String> personas) {

    String toStored() {
        List<String> flags = new ArrayList<>(List.of("--agent=" + agent, "--max-rounds=" + maxRounds));
        seats.forEach((id, runtime) -> flags.add("--seat=" + id + "=" + runtime));
        personas.forEach((id, persona) -> flags.add("--persona=" + id + "=" + persona));
        return new JsonObject().put("flags", flags).toString();
    }

    static HostedRoomOptions fromStored(String stored) {
        List<String> flags = Json.parseObject(stored).strings("flags");
        return new HostedRoomOptions(
                valuesOf("--agent=", flags).findFirst().orElse(""),
                valuesOf("--max-rounds=", flags).map(Long::valueOf).findFirst().orElse(RunLimits.DEFAULT.rounds()),
                bySeat(valuesOf("--seat=", flags)),
                bySeat(valuesOf("--persona=", flags)));
    }

    private static Stream<String> valuesOf(String prefix, List<String> flags) {
        return flags.stream().filter(flag -> flag.startsWith(prefix)).map(flag -> flag.substring(prefix.length()));
    }

    private static Map<String, String> bySeat(Stream<String> pairs) {
        Map<String, String> values = new LinkedHashMap<>();
        pairs.map(pair -> pair.split("=", 2)).forEach(parts -> values.put(parts[0], parts[1]));
        return values;
    }
}
