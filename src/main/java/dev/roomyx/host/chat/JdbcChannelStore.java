package dev.roomyx.host.chat;

import dev.roomyx.channel.Records;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A channel's records of one kind, in {@code channel_records}. */
record JdbcChannelStore(HostDatabase database, String dispatcher, String provider, String kind) implements Records {
    private static final String FROM_OWN_RECORDS =
            " from channel_records where dispatcher = ? and provider = ? and kind = ?";

    record StoredRecord(String key, String value) {}

    @Override
    public @Nullable JsonObject get(String key) {
        return database.first(
                        String.class,
                        "select value" + FROM_OWN_RECORDS + " and key = ?",
                        dispatcher,
                        provider,
                        kind,
                        key)
                .map(Json::parseObject)
                .orElse(null);
    }

    @Override
    public void put(String key, JsonObject value) {
        database.update(
                "insert into channel_records (dispatcher, provider, kind, key, value) values (?, ?, ?, ?, ?) on conflict do update set value = excluded.value",
                dispatcher,
                provider,
                kind,
                key,
                value.toString());
    }

    @Override
    public void remove(String key) {
        database.update("delete" + FROM_OWN_RECORDS + " and key = ?", dispatcher, provider, kind, key);
    }

    @Override
    public Map<String, JsonObject> all() {
        Map<String, JsonObject> all = new LinkedHashMap<>();
        database.list(
                        StoredRecord.class,
                        "select key, value" + FROM_OWN_RECORDS + " order by id",
                        dispatcher,
                        provider,
                        kind)
                .forEach(stored -> all.put(stored.key(), Json.parseObject(stored.value())));
        return all;
    }
}
