package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.SharedLock;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads every line of a log, to list what is wrong with it or to write it again without its unreadable lines. */
final class LogAudit {

    private static final int TOUCH_LOCK_EVERY_LINES = 10_000;

    private final Path log;
    private final LogSnapshot snapshot;

    LogAudit(Path log, LogSnapshot snapshot) {
        this.log = log;
        this.snapshot = snapshot;
    }

    /** Reports unreadable lines, a torn last line, and seqs that repeat or fall. */
    void check(Consumer<Damage> findings) {
        LineScanner line = lines();
        long previous = 0;
        long highest = 0;
        try {
            for (long number = 1; line.next(); number++) {
                if (isBeforeMessages(line) || line.isBlank()) {
                    continue;
                }
                try {
                    long seq = line.message().seq();
                    if (seq <= highest) {
                        String problem = seq == highest ? "repeats" : "falls: it comes after seq " + highest;
                        findings.accept(new Damage(number, previous, "seq " + seq + " " + problem));
                    }
                    previous = seq;
                    highest = Math.max(highest, seq);
                } catch (InvalidJsonException e) {
                    String problem = line.isTorn(e) ? "it is torn: a write was cut short" : e.getMessage();
                    findings.accept(new Damage(number, previous, problem));
                }
            }
        } catch (IOException e) {
            throw RoomyxException.cannot("read", log, e);
        }
    }

    /** Backs the log up and rewrites it without its unreadable lines, or returns {@code null} if it has none. */
    @Nullable
    Repair repair(SharedLock lock, Clock clock) {
        LogIndex index = snapshot.index();
        if (index.damage.isEmpty() && index.length == index.stamp.size()) {
            return null;
        }
        Path real = FileNames.real(log);
        Path backup = AtomicFile.backUp(real, clock);
        AtomicLong removed = new AtomicLong();
        AtomicFile.at(real).write(out -> {
            removed.set(copyReadableLines(out, lock));
            // Windows cannot replace a file that is open.
            snapshot.close();
        });
        return new Repair(backup, removed.get());
    }

    private long copyReadableLines(OutputStream out, SharedLock lock) throws IOException {
        LineScanner line = lines();
        long removed = 0;
        for (long number = 0; line.next(); number++) {
            if (number % TOUCH_LOCK_EVERY_LINES == 0) {
                lock.touch();
            }
            if (isBeforeMessages(line) || line.isBlank() || line.messageOrNull() != null) {
                ByteBuffer bytes = line.bytes();
                out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
                if (!line.isTerminated()) {
                    out.write('\n');
                }
            } else {
                removed++;
            }
        }
        return removed;
    }

    private LineScanner lines() {
        return new LineScanner(snapshot.channel(), 0, snapshot.index().stamp.size());
    }

    private boolean isBeforeMessages(LineScanner line) {
        return line.start() < snapshot.index().messagesStart;
    }
}
