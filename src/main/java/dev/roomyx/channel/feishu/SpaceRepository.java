package dev.roomyx.channel.feishu;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Records;
import dev.roomyx.error.RoomyxException;
import java.util.List;
import java.util.Optional;

/** Stores the collaboration spaces. A group is at most one space, and no two spaces have the same name. */
final class SpaceRepository {
    private final Records records;

    SpaceRepository(ChannelHost host) {
        this.records = host.records("spaces");
    }

    Optional<CollaborationSpace> find(String chatId) {
        return Optional.ofNullable(records.get(chatId)).map(CollaborationSpace::fromJson);
    }

    /** The spaces, oldest first. */
    List<CollaborationSpace> all() {
        return records.all().values().stream().map(CollaborationSpace::fromJson).toList();
    }

    /**
     * Stores a space, in place of any that its group is already.
     *
     * @throws RoomyxException if another group's space has this name
     */
    synchronized void save(CollaborationSpace space) {
        for (CollaborationSpace other : all()) {
            if (other.name().equals(space.name()) && !other.chatId().equals(space.chatId())) {
                throw new RoomyxException("The space in " + other.chatId() + " has that name. Choose another.");
            }
        }
        records.put(space.chatId(), space.toJson());
    }

    void remove(CollaborationSpace space) {
        records.remove(space.chatId());
    }
}
