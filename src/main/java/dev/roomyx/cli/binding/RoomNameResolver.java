package dev.roomyx.cli.binding;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.git.Git;
import dev.roomyx.run.history.KnownRoom;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the room that was typed for a {@link LogOrId} parameter. */
record RoomNameResolver(ClassFileAnnotations.Values annotation) {

    /** Returns whether a word is a path, which is told without a look at any list of rooms. A file wins over a room's name. */
    static boolean isPath(String word, CommandEnvironment environment) {
        if (word.contains("/") || word.contains("\\") || word.endsWith(".jsonl")) {
            return true;
        }
        Path file = environment.resolve(word);
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(file);
    }

    /**
     * Returns the room with this name, or {@code null} if the name is to be taken as a path.
     *
     * @throws RoomyxException if the name can only be a room's, and there is no such room
     */
    @Nullable
    KnownRoom find(String name, @Nullable Path registry, CommandEnvironment environment) {
        RoomFinder finder = RoomFinder.of(environment, registry);
        if (name.equals(RoomFinder.LAST) && annotation.isTrue("isReview")) {
            return finder.lastReview(new Git(environment.variables()));
        }
        KnownRoom room = finder.find(name);
        if (room != null && !room.logExists() && !annotation.isTrue("mayBeGone")) {
            throw new RoomyxException("The log of the room " + name + " has been moved or deleted. `roomyx room delete "
                    + name + "` removes what is left of it.");
        }
        return room;
    }

    /** Returns whether the command is to work with the room's registry. */
    boolean bringsItsRegistry() {
        return !annotation.isTrue("isSource");
    }
}
