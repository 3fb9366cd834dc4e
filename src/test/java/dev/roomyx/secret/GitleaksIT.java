package dev.roomyx.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.secret.KeySamples.Sample;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.FakeKeys;
import dev.roomyx.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares the scanner with gitleaks, on made-up keys of our kinds. */
@Tag("interop")
class GitleaksIT {
    private static final String GITLEAKS =
            Programs.INTEROP.resolve("gitleaks/gitleaks").toString();
    private static final List<String> LAYOUTS = List.of("%s", "+  %s", "value = \"%s\"", "# see %s for now");

    @Test
    void allThatGitleaksFindsIsMasked(@TempDir Path scratch) throws Exception {
        Random random = new Random(1);
        List<String> entries = new ArrayList<>();
        for (int round = 0; round < 20; round++) {
            String layout = LAYOUTS.get(round % LAYOUTS.size());
            KeySamples.all(random).stream()
                    .map(Sample::text)
                    .map(layout::formatted)
                    .forEach(entries::add);
            entries.add(FakeKeys.pem("PRIVATE KEY", 1200 + round, random));
        }
        String corpus = String.join("\n.\n", entries) + "\n";
        String masked = SecretScanner.mask(corpus);

        JsonNode before = gitleaks(Files.writeString(scratch.resolve("plain.txt"), corpus));
        JsonNode after = gitleaks(Files.writeString(scratch.resolve("masked.txt"), masked));

        System.out.printf(
                "%d keys: gitleaks has %d findings, we have %d%n",
                entries.size(), before.size(), SecretScanner.find(corpus).size());
        assertThat(before.size()).isGreaterThan(entries.size() / 2);
        assertThat(before.values())
                .filteredOn(finding -> masked.contains(finding.get("Secret").asString()))
                .isEmpty();
        // Gitleaks takes whatever stands between a key's BEGIN and END for the key, even our markers.
        assertThat(after.values())
                .filteredOn(finding -> !finding.get("Secret").asString().contains("[masked: private key]"))
                .isEmpty();
    }

    private static JsonNode gitleaks(Path file) throws Exception {
        List<String> command =
                List.of(GITLEAKS, "dir", file.toString(), "--no-banner", "--exit-code=0", "-f", "json", "-r", "-");
        return JsonMapper.shared()
                .readTree(
                        new Child(file.getParent(), Map.of(), command).finish().ok());
    }
}
