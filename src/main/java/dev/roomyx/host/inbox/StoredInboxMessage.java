package dev.roomyx.host.inbox;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Xml;
import java.util.stream.Stream;

/**
 * A stored input.
 *
 * @param attributes a JSON object
 * @param deliveries how often it has been submitted before
 */
public record StoredInboxMessage(
        long id, String source, String attributes, String body, boolean answered, int deliveries, int failures) {

    public String envelope() {
        JsonObject all = Json.parseObject(attributes).put("id", id).put("redelivered", deliveries > 0 ? true : null);
        return Xml.element(
                source,
                Xml.escape(body),
                all.keys().stream()
                        .filter(name -> name.matches("[a-z_]+"))
                        .flatMap(name -> Stream.of(name, all.get(name)))
                        .toArray());
    }
}
