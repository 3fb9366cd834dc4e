package dev.roomyx.host.setup;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.store.SqliteLibrary;
import dev.roomyx.install.Finding;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/**
 * Checks that the host's database is sound, and that this release can open it. It works on a copy, since opening a
 * database migrates it, and even reading one that is not in use makes files beside it.
 */
final class DatabaseCheck {
    private static final String SUBJECT = "Database";
    private static final String WRITE_AHEAD_LOG = "-wal";

    private final HostRoot root;
    private final Path file;

    DatabaseCheck(HostRoot root) {
        this.root = root;
        this.file = root.directory().resolve("state/host.db");
    }

    Finding run() {
        if (Files.notExists(file)) {
            return Finding.ok(SUBJECT, "none yet; the host makes it when it first starts");
        }
        SqliteLibrary.useScratchFolder();
        try (ScratchFolder scratch = new ScratchFolder("roomyx-doctor")) {
            Path copy = scratch.path().resolve("host.db");
            copyTo(copy);
            String damage = firstDamage(copy);
            return damage == null ? open(copy) : damaged(damage);
        } catch (SQLException e) {
            return isDamage(e) ? damaged(String.valueOf(e.getMessage())) : unchecked(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return unchecked(RoomyxException.reason(e));
        } catch (RoomyxException e) {
            return unchecked(e.getMessage());
        }
    }

    /** A running host may write at any moment, so then SQLite makes the copy, page by page. */
    private void copyTo(Path copy) throws IOException, SQLException {
        if (OsLock.isHeld(root.lock())) {
            try (Connection source = DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?mode=ro")) {
                int code = source.unwrap(SQLiteConnection.class)
                        .getDatabase()
                        .backup("main", copy.toString(), null, 100, 50, -1);
                if (code != SQLiteErrorCode.SQLITE_OK.code) {
                    throw new SQLException(SQLiteErrorCode.getErrorCode(code).toString(), null, code);
                }
            }
            return;
        }
        Files.copy(file, copy);
        Path log = FileNames.withSuffix(FileNames.real(file), WRITE_AHEAD_LOG);
        if (Files.exists(log)) {
            Files.copy(log, FileNames.withSuffix(copy, WRITE_AHEAD_LOG));
        }
    }

    private static @Nullable String firstDamage(Path copy) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + copy.toUri());
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("pragma integrity_check(1)")) {
            String result = rows.next() ? rows.getString(1) : "it cannot be checked";
            return result.equals("ok") ? null : result;
        }
    }

    private static boolean isDamage(SQLException e) {
        return e.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
                || e.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code;
    }

    private Finding open(Path copy) {
        try {
            new HostDatabase(copy).close();
            return Finding.ok(SUBJECT, file + " is sound");
        } catch (RoomyxException e) {
            return Finding.fail(
                    SUBJECT,
                    e.getMessage().replace(copy.toString(), file.toString()),
                    "Use the release of roomyx that wrote it, or restore it from a backup.");
        }
    }

    private Finding damaged(String cause) {
        return Finding.fail(
                SUBJECT,
                file + " is damaged: " + SafeText.excerpt(cause, 200),
                "Stop the host, and restore it from a backup. Or move host.db* away, to start without its agents, inputs and jobs.");
    }

    private Finding unchecked(String cause) {
        return Finding.fail(SUBJECT, "cannot check " + file + ": " + SafeText.excerpt(cause, 200), "");
    }
}
