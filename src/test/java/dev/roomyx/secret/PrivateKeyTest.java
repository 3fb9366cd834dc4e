package dev.roomyx.secret;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.FakeKeys;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivateKeyTest {
    private static final String MARKER = "[masked: private key]";
    private static final List<String> LINES = FakeKeys.privateKey().lines().toList();
    private static final String BEGIN = LINES.get(0);
    private static final String END = LINES.get(LINES.size() - 1);
    private static final List<String> BODY = LINES.subList(1, LINES.size() - 1);

    /** Asserts that each of the body's lines becomes a marker, that nothing else changes, and that this is certain. */
    private static void assertMasks(String text, List<String> body) {
        String expected = text;
        for (String line : body) {
            expected = expected.replace(line, MARKER);
        }
        assertThat(SecretScanner.mask(text)).isEqualTo(expected).contains(MARKER);
        assertThat(SecretScanner.mask(expected)).isEqualTo(expected);
        assertThat(SecretScanner.find(text)).allMatch(FoundSecret::isCertain);
    }

    private static List<String> filled(String... templates) {
        return KeySamples.fill(String.join("\n", templates), new Random(1))
                .lines()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s\n",
                "%s\r\n",
                "    %s\n",
                "%s\\n",
                "%s\\\\r\\\\n",
                "%s ",
                "%s&#10;",
                "  \"%s\\n\" +\n",
                "  + '%s'\n",
                "# %s\n",
                "// %s\n",
                " * %s\n",
                "+%s\n",
                "-%s\n",
                "+    %s\n",
                "+  \"%s\\n\" +\n",
                "pem.append(\"%s\\n\");\n"
            })
    void masksEachLineOfTheBodyInAnyLayout(String layout) {
        assertMasks(LINES.stream().map(layout::formatted).collect(Collectors.joining()), BODY);
    }

    @Test
    void masksTheLastLineWhateverItsLength() {
        for (int length = 96; length < 144; length++) {
            String pem = FakeKeys.pem("PRIVATE KEY", length, new Random(length));

            assertThat(SecretScanner.mask(pem).lines().filter(line -> !line.startsWith("-----")))
                    .containsOnly(MARKER);
        }
    }

    @Test
    void aKeyIsOneSecret() {
        String pem = FakeKeys.privateKey();

        assertThat(SecretScanner.find(pem))
                .containsExactly(new FoundSecret("private key", BEGIN.length() + 1, pem.indexOf("\n" + END), true));
    }

    @Test
    void masksAKeyWithoutItsFirstOrLastLine() {
        assertMasks(FakeKeys.privateKey().replace(END, "The rest is prose."), BODY);
        assertMasks(FakeKeys.privateKey().replace(BEGIN, "@@ -9,6 +9,6 @@").replace("\n", "\n "), BODY);
    }

    @Test
    void keepsTheHeadersOfAnEncryptedKey() {
        String headers = "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC," + "A1B2C3D4".repeat(4) + "\n";

        assertMasks(FakeKeys.privateKey().replace(BEGIN, BEGIN + headers), BODY);
    }

    @Test
    void masksOpenSshPgpAndPuttyKeys() {
        List<String> ssh = filled("b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAAB{b18}", "+{b69}", "{b22}");
        assertMasks(String.join("\n", BEGIN, String.join("\n", ssh), END).replace("RSA PRIV", "OPENSSH PRIV"), ssh);

        List<String> pgp = filled("{b64}", "{b64}", "{b12}", "={b4}");
        String block = String.join("\n", BEGIN, "Version: 2", "", String.join("\n", pgp), END);
        assertMasks(block.replace("RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"), pgp);

        List<String> putty = filled("{b64}", "{b48}", "{h64}");
        assertMasks(
                "Public-Lines: 1\n%s\nPrivate-Lines: 1\n%s\nPrivate-MAC: %s\n".formatted(putty.toArray()),
                putty.subList(1, 2));
    }

    @Test
    void masksAKeyInJsonThatEscapesItsSigns() {
        String json = "{\"private_key\": \"" + FakeKeys.privateKey().replace("\n", "\\n") + "\"}";

        assertThat(SecretScanner.mask(json.replace("/", "\\/").replace("=", "\\u003d")))
                .isEqualTo("{\"private_key\": \"" + BEGIN + "\\n" + (MARKER + "\\n").repeat(5) + END + "\\n\"}");
    }

    @Test
    void masksAKeyInBase64ButNoCertificate() {
        String certificate = FakeKeys.pem("CERTIFICATE", 300, new Random(1));
        String key = Base64.getEncoder().encodeToString(FakeKeys.privateKey().getBytes(US_ASCII));

        assertMasks(
                "client-key-data: %s\nclient-certificate-data: %s\n%s"
                        .formatted(
                                key, Base64.getEncoder().encodeToString(certificate.getBytes(US_ASCII)), certificate),
                List.of(key));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Runtime.getRuntime().exec(command);",
                "deleteEveryCustomerAccountWithoutAsking",
                "x9Yq2Lk8Zr4Tm1Vb7Nc3Wd6Hs5Jf0Gp2Q(files)",
                "A1+B2+C3+d4+E5+F6+G7+H8+I9+J1+K2+L3",
                "rm -rf /",
                "shutdown"
            })
    void codeBetweenBeginAndEndStaysVisible(String code) {
        assertThat(SecretScanner.find(String.join("\n", BEGIN, code, END))).isEmpty();

        String text = String.join("\n", BEGIN, BODY.get(0), code, BODY.get(1), code, END);
        assertMasks(text, BODY);
        assertThat(SecretScanner.find(text)).hasSize(2);
    }

    @Test
    void codeThatNamesAHeaderIsUntouched() {
        assertThat(SecretScanner.find("pem.replace(\"%s\", \"\").replace(\"%s\", \"\");".formatted(BEGIN, END)))
                .isEmpty();
    }

    @Test
    void aShortenedKeyIsNotCertain() {
        assertThat(SecretScanner.find(String.join("\n", BEGIN, BODY.get(0), "...", END)))
                .singleElement()
                .matches(secret -> !secret.isCertain());
    }
}
