package dev.roomyx.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.roomyx.platform.process.Sleeper;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** What this JVM holds after each hour of a soak. */
public final class Trends {
    /** Less than the smallest object, so that keeping anything for each request shows. */
    private static final int MAX_BYTES_PER_REQUEST = 16;
    /** Pools keep a few idle threads and connections for a while. */
    private static final int SLACK = 8;

    private record Hour(long heap, long threads, long descriptors, long requests) {}

    private final List<Hour> hours = new ArrayList<>();
    private long counted;

    public Trends(String title) {
        System.out.printf(
                "%n%s%n%n| Hour | Live heap, KiB | Threads | Descriptors | Requests |%n|---|---|---|---|---|%n", title);
    }

    /** Ends an hour, once no call waits. Its requests are the tool calls that the server has counted since the last. */
    public void record(URI server, String... headers) {
        await().atMost(Duration.ofSeconds(60)).until(() -> meter(server, "roomyx_calls_waiting", headers) == 0);
        long total = meter(server, "roomyx_tool_calls_seconds_count", headers);
        // The second collection frees what the first one's cleaners let go.
        System.gc();
        Sleeper.millis(200);
        System.gc();
        Hour hour = new Hour(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount(),
                total - counted);
        counted = total;
        hours.add(hour);
        System.out.printf(
                "| %d | %d | %d | %d | %d |%n",
                hours.size(), hour.heap >> 10, hour.threads, hour.descriptors, hour.requests);
    }

    /** A new server counts from zero. */
    public void restarted() {
        counted = 0;
    }

    private static long meter(URI server, String name, String... headers) {
        List<String> series = RawHttp.get(server, "/actuator/prometheus", headers)
                .body()
                .lines()
                .filter(line -> line.startsWith(name))
                .toList();
        assertThat(series).as(name).isNotEmpty();
        return (long) series.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Compares the two halves of the hours after {@code warmUp}, each by its least value, which leaves out what is only passing. */
    public void assertFlatAfter(int warmUp) {
        List<Hour> steady = hours.subList(warmUp, hours.size());
        long requests = steady.stream().mapToLong(Hour::requests).sum() / 2;
        double perRequest = (double) growth(steady, Hour::heap) / requests;
        System.out.printf(
                "%nAfter hour %d: %+.1f bytes of heap a request, %+d threads, %+d descriptors, %+d requests an hour%n",
                warmUp,
                perRequest,
                growth(steady, Hour::threads),
                growth(steady, Hour::descriptors),
                growth(steady, Hour::requests));
        assertThat(perRequest).as("bytes kept for each request").isLessThan(MAX_BYTES_PER_REQUEST);
        assertThat(growth(steady, Hour::threads)).as("more threads").isLessThan(SLACK);
        assertThat(growth(steady, Hour::descriptors)).as("more descriptors").isLessThan(SLACK);
        assertThat(growth(steady, Hour::requests)).as("more requests an hour").isLessThan(steady.get(0).requests / 10);
    }

    private static long growth(List<Hour> hours, ToLongFunction<Hour> measure) {
        int half = hours.size() / 2;
        return hours.stream().skip(half).mapToLong(measure).min().orElseThrow()
                - hours.stream().limit(half).mapToLong(measure).min().orElseThrow();
    }
}
