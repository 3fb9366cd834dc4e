package dev.roomyx.channel.feishu;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.Records;
import dev.roomyx.channel.TeamPolicy;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.FileNames;
import io.modelcontextprotocol.common.McpTransportContext;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A host in memory, which records what a channel tells it. Every tool call is the dispatcher's. */
final class FakeChannelHost implements ChannelHost {
    final List<Inbound> delivered = new CopyOnWriteArrayList<>();
    final List<String> answered = new CopyOnWriteArrayList<>();
    final List<String> decisions = new CopyOnWriteArrayList<>();
    final List<String> log = new CopyOnWriteArrayList<>();
    final Set<String> teams = ConcurrentHashMap.newKeySet();
    final Set<String> waitingApprovals = ConcurrentHashMap.newKeySet();
    volatile Runnable afterCreatingTeam = () -> {};
    volatile Runnable beforeDelivering = () -> {};

    private final Map<String, Records> records = new ConcurrentHashMap<>();
    private final Path folder;

    FakeChannelHost(Path folder) {
        this.folder = folder;
    }

    @Override
    public boolean deliver(Inbound message) {
        beforeDelivering.run();
        return !hasDelivered(message.id()) && delivered.add(message);
    }

    @Override
    public boolean hasDelivered(String messageId) {
        return delivered.stream().anyMatch(message -> message.id().equals(messageId));
    }

    @Override
    public void keepReply(String chat, String text) {
        throw new AssertionError("Feishu sends its replies itself.");
    }

    @Override
    public boolean hasTeam(String name) {
        return teams.contains(name);
    }

    @Override
    public void checkTeamPolicy(TeamPolicy policy) {}

    @Override
    public String createTeam(String key, String namePrefix, String intent, TeamPolicy policy) {
        teams.add(namePrefix + key);
        afterCreatingTeam.run();
        return namePrefix + key;
    }

    @Override
    public void markAnswered(String messageId) {
        answered.add(messageId);
    }

    @Override
    public boolean answerApproval(String id, boolean approved) {
        return waitingApprovals.remove(id) && decisions.add(id + " " + approved);
    }

    @Override
    public String teamOf(McpTransportContext call) {
        return null;
    }

    @Override
    public Records records(String kind) {
        return records.computeIfAbsent(kind, missing -> new MemoryRecords());
    }

    @Override
    public Path stateFolder() {
        return folder;
    }

    @Override
    public Path cacheFile(String name) {
        FileNames.createFolder(folder.resolve(name).getParent());
        return folder.resolve(name);
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public void log(String line) {
        log.add(line);
    }

    private static final class MemoryRecords implements Records {
        private final Map<String, String> values = new LinkedHashMap<>();

        @Override
        public synchronized JsonObject get(String key) {
            return values.containsKey(key) ? Json.parseObject(values.get(key)) : null;
        }

        @Override
        public synchronized void put(String key, JsonObject value) {
            values.put(key, value.toString());
        }

        @Override
        public synchronized void remove(String key) {
            values.remove(key);
        }

        @Override
        public synchronized Map<String, JsonObject> all() {
            Map<String, JsonObject> copy = new LinkedHashMap<>();
            values.keySet().forEach(key -> copy.put(key, get(key)));
            return copy;
        }
    }
}
