package dev.roomyx.platform.process;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Decides who may use a file: by its mode bits, or on Windows by its access control list. */
public final class FilePermissions {
    private static final String OWNER_ONLY_FILE = "rw-------";
    private static final String OWNER_ONLY_FOLDER = "rwx------";

    private FilePermissions() {}

    /** Lets only this user use a file or folder. */
    public static void restrictToOwner(Path file) throws IOException {
        if (!OperatingSystem.isWindows()) {
            String mode = Files.isDirectory(file) ? OWNER_ONLY_FOLDER : OWNER_ONLY_FILE;
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
            return;
        }
        AclEntry fullControl = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(windowsUser(file))
                .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                .build();
        accessList(file).setAcl(List.of(fullControl));
    }

    /** Makes a new file or folder owner-only if the folder that holds it is. Windows does that by itself. */
    public static void inheritPrivacy(Path created) throws IOException {
        Path folder = created.toAbsolutePath().getParent();
        if (!OperatingSystem.isWindows() && folder != null && isPrivate(folder)) {
            restrictToOwner(created);
        }
    }

    /** Makes a folder owner-only with all that it holds, unless the folder is so already. On Windows it keeps what the folder inherits. */
    public static void restrictTreeToOwner(Path folder) throws IOException {
        if (OperatingSystem.isWindows() || isPrivate(folder)) {
            return;
        }
        restrictToOwner(folder);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, entry -> !Files.isSymbolicLink(entry))) {
            for (Path entry : entries) {
                try {
                    if (Files.isDirectory(entry)) {
                        restrictTreeToOwner(entry);
                    } else if (!isPrivate(entry)) {
                        Set<PosixFilePermission> owners = Files.getPosixFilePermissions(entry);
                        owners.retainAll(PosixFilePermissions.fromString(OWNER_ONLY_FOLDER));
                        Files.setPosixFilePermissions(entry, owners);
                    }
                } catch (NoSuchFileException gone) {
                    // A running room has removed one of its temporary files.
                }
            }
        }
    }

    /** The owner of a file that an administrator has made is the whole group, which leaves that user out when not elevated. */
    private static UserPrincipal windowsUser(Path file) throws IOException {
        String name = ProcessHandle.current().info().user().orElse(null);
        if (name == null) {
            return Files.getOwner(file);
        }
        return file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(name);
    }

    /** Gives a file the permissions of another. */
    public static void copy(Path from, Path to) throws IOException {
        if (!OperatingSystem.isWindows()) {
            Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
            return;
        }
        List<AclEntry> entries = accessList(from).getAcl();
        // A list that is set no longer follows its folder's. An empty one is what a disk without such lists reports.
        if (!entries.isEmpty() && !entries.equals(accessList(to).getAcl())) {
            accessList(to).setAcl(entries);
        }
    }

    private static AclFileAttributeView accessList(Path file) {
        return Files.getFileAttributeView(file, AclFileAttributeView.class);
    }

    /** Returns whether a file or folder is marked read-only, even if this user could write to it all the same. */
    public static boolean isReadOnly(Path path) throws IOException {
        if (!OperatingSystem.isWindows()) {
            return !Files.getPosixFilePermissions(path).contains(PosixFilePermission.OWNER_WRITE);
        }
        // On a folder the mark means only that Explorer shows it in a special way.
        DosFileAttributes attributes = Files.readAttributes(path, DosFileAttributes.class);
        return attributes.isReadOnly() && !attributes.isDirectory();
    }

    /** Creates a folder, and those above it, for their owner only. This is for the host, and fails on Windows. */
    public static void createPrivateFolders(Path folder) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(OWNER_ONLY_FOLDER)));
    }

    /** Creates an empty file for its owner only. This is for the host, and fails on Windows. */
    public static Path createPrivateFile(Path file) throws IOException {
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(OWNER_ONLY_FILE)));
    }

    /** Returns whether nobody but its owner has a right to a file or folder. This is for the host, and fails on Windows. */
    public static boolean isPrivate(Path path) throws IOException {
        return PosixFilePermissions.fromString(OWNER_ONLY_FOLDER).containsAll(Files.getPosixFilePermissions(path));
    }
}
