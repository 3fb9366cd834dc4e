package dev.roomyx.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;

/** Checks a template of {@link KeySamples}, in which PW is a made-up password and « » enclose all that is masked. */
final class MarkedText {
    private MarkedText() {}

    static void assertMaskedAsCertain(String template) {
        assertMasked(template);
        assertThat(secretsIn(template)).allMatch(FoundSecret::isCertain);
    }

    static void assertMaskedAsUncertain(String template) {
        assertMasked(template);
        assertThat(secretsIn(template)).noneMatch(FoundSecret::isCertain);
    }

    static void assertVisible(String template) {
        assertThat(secretsIn(template)).isEmpty();
    }

    private static List<FoundSecret> secretsIn(String template) {
        return SecretScanner.find(plain(template));
    }

    private static String plain(String template) {
        return fill(template).replaceAll("[«»]", "");
    }

    private static void assertMasked(String template) {
        String masked = SecretScanner.mask(plain(template));

        assertThat(masked.replaceAll("\\[masked: [\\w ]+]", "«»"))
                .isEqualTo(fill(template).replaceAll("«.*?»", "«»"));
        assertThat(SecretScanner.mask(masked)).isEqualTo(masked);
    }

    private static String fill(String template) {
        return KeySamples.fill(template.replace("PW", "Tiger{d3}{a6}"), new Random(1));
    }
}
