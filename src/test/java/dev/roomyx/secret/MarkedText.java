package dev.roomyx.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;

/** Checks a template of {@link KeySamples}, in which PW is a made-up password and « » enclose all that is masked. */
final class MarkedText {
    private MarkedText() {}

    static String plain(String template) {
        return fill(template).replaceAll("[«»]", "");
    }

    static void assertMasked(String template) {
        String masked = SecretScanner.mask(plain(template));

        assertThat(masked.replaceAll("\\[masked: [\\w ]+]", "«»"))
                .isEqualTo(fill(template).replaceAll("«.*?»", "«»"));
        assertThat(SecretScanner.mask(masked)).isEqualTo(masked);
    }

    private static String fill(String template) {
        return KeySamples.fill(template.replace("PW", "Tiger{d3}{a6}"), new Random(1));
    }
}
