package dev.roomyx.host.store;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The host's SQLite database. A change is on disk when its call, or the transaction around it, returns. All threads
 * share one connection under a lock, so none sees a transaction half done. Every failure is a {@link RoomyxException}.
 */
public final class HostDatabase implements AutoCloseable {
    private final Path file;
    private final SingleConnectionDataSource connection;
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private boolean closed;

    /** Opens the file, and migrates it to this release's schema. One from a later release is refused. */
    public HostDatabase(Path file) {
        SqliteLibrary.useScratchFolder();
        this.file = file;
        String url = "jdbc:sqlite:" + file.toUri()
                + "?journal_mode=WAL&synchronous=FULL&foreign_keys=true&busy_timeout=5000";
        try {
            Flyway.configure()
                    .dataSource(new DriverManagerDataSource(url))
                    .locations("classpath:roomyx/host/migrations")
                    .validateOnMigrate(true)
                    .ignoreMigrationPatterns("*:pending")
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw new RoomyxException(
                    "Cannot open " + file + ", which is damaged or from a later release, and was left as it is: "
                            + SafeText.excerpt(String.valueOf(e.getMessage()), 300),
                    e);
        }
        this.connection = new SingleConnectionDataSource(url, true);
        this.jdbc = JdbcClient.create(connection);
        this.transactions = new TransactionTemplate(new DataSourceTransactionManager(connection));
    }

    /** Runs an insert, update or delete, and returns how many rows changed. */
    public int update(String sql, @Nullable Object... arguments) {
        return use(() -> jdbc.sql(sql).params(arguments).update());
    }

    /** Inserts one row, and returns its id. */
    public long insert(String sql, @Nullable Object... arguments) {
        return inTransaction(() -> {
            update(sql, arguments);
            return first(Long.class, "select last_insert_rowid()").orElseThrow();
        });
    }

    /** Runs a query. Each row becomes a record whose components are the columns in camel case, or a single value. */
    public <T> List<T> list(Class<T> type, String sql, @Nullable Object... arguments) {
        return use(() -> jdbc.sql(sql).params(arguments).query(type).list());
    }

    public <T> Optional<T> first(Class<T> type, String sql, @Nullable Object... arguments) {
        return list(type, sql, arguments).stream().findFirst();
    }

    /** Runs {@code work} in a transaction, which an exception rolls back. A nested call joins the outer transaction. */
    public void atomically(Runnable work) {
        inTransaction(() -> {
            work.run();
            return true;
        });
    }

    /** Like {@link #atomically}, for work that has a result. */
    public <T> T inTransaction(Supplier<T> work) {
        return use(() -> requireNonNull(transactions.execute(status -> work.get())));
    }

    private synchronized <T> T use(Supplier<T> work) {
        if (closed) {
            throw new RoomyxException("The host is stopping.");
        }
        try {
            return work.get();
        } catch (DataAccessException | TransactionException e) {
            throw new RoomyxException(
                    "Cannot use " + file + ": " + e.getMostSpecificCause().getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        connection.destroy();
    }
}
