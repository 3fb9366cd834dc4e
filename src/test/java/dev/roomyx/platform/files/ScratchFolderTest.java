package dev.roomyx.platform.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
    @TempDir
    Path temporary;

    /** Makes what a killed process leaves: a folder whose lock nobody holds. */
    private Path abandoned(String name) throws IOException {
        Path folder = temporary.resolve(name);
        Files.writeString(Files.createDirectories(folder.resolve("files")).resolve("token"), "secret");
        Files.createFile(folder.resolve("roomyx-scratch.lock"));
        return folder;
    }

    private void sweep() {
        new ScratchFolder(temporary, "roomyx-next").close();
    }

    @Test
    void onlyAnAbandonedFolderIsSweptAndNoLinkIsFollowed() throws IOException {
        Path left = abandoned("roomyx-left");
        Path elsewhere = abandoned("elsewhere");
        Files.createSymbolicLink(left.resolve("files/skills"), elsewhere);
        Files.createSymbolicLink(temporary.resolve("roomyx-link"), elsewhere);
        Files.createDirectories(temporary.resolve("roomyx-checkout/files"));

        try (ScratchFolder live = new ScratchFolder(temporary, "roomyx-live")) {
            sweep();
            assertThat(live.path()).isEmptyDirectory();
        }

        assertThat(temporary.toFile().list()).containsExactlyInAnyOrder("elsewhere", "roomyx-link", "roomyx-checkout");
        assertThat(elsewhere.resolve("files/token")).exists();
    }

    @Test
    void anotherUsersFolderIsLeftAlone() throws IOException {
        assumeTrue(Files.getAttribute(temporary, "unix:uid").equals(0), "only root can give a folder away");
        Path theirs = Files.setAttribute(abandoned("roomyx-theirs"), "unix:uid", 12_345);

        sweep();

        assertThat(theirs.resolve("files/token")).exists();
    }
}
