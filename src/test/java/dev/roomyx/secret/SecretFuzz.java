package dev.roomyx.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.FakeKeys;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Secrets are in order and hold no substitution. Masking keeps every line break, and a second time changes nothing. */
public final class SecretFuzz {
    private SecretFuzz() {}

    public static List<String> seeds() {
        return Stream.concat(
                        KeySamples.all(new Random(1)).stream().map(KeySamples.Sample::text),
                        Stream.of(FakeKeys.privateKey(), FakeKeys.privateKey().replace("\n", "\\n\" +\r\n+\"")))
                .toList();
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        int end = 0;
        for (FoundSecret secret : SecretScanner.find(text)) {
            assertThat(secret.start()).isBetween(end, secret.end() - 1);
            assertThat(text.substring(secret.start(), secret.end())).doesNotContainPattern("\\$[({]|#\\{");
            end = secret.end();
        }

        String masked = SecretScanner.mask(text);
        assertThat(masked.replaceAll("[^\r\n]", "")).isEqualTo(text.replaceAll("[^\r\n]", ""));
        assertThat(SecretScanner.mask(masked)).isEqualTo(masked);
    }
}
