package dev.roomyx.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.secret.KeySamples.Sample;
import dev.roomyx.testing.FakeKeys;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretScannerTest {
    static List<Sample> samples() {
        return KeySamples.all(new Random(1));
    }

    private static String fill(String template) {
        return KeySamples.fill(template, new Random(1));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void findsAndMasksOnlyTheValueOfEachKind(Sample sample) {
        for (String before : List.of("", "+", "-", "one\r\nsee ", "\"a\\n")) {
            String text = before + sample.text() + "\r\nnext";
            int start = before.length() + sample.before().length();
            String masked = before + sample.before() + "[masked: " + sample.kind() + "]" + sample.after() + "\r\nnext";

            assertThat(SecretScanner.find(text))
                    .containsExactly(new FoundSecret(
                            sample.kind(), start, start + sample.secret().length(), sample.isCertain()));
            assertThat(SecretScanner.mask(text)).isEqualTo(masked);
            assertThat(SecretScanner.mask(masked)).isEqualTo(masked);
        }
    }

    @Test
    void findsBothKeysInTheFileThatTheAwsConsoleExports() {
        String csv = "Access key ID,Secret access key\r\n" + FakeKeys.aws() + "," + FakeKeys.awsSecret() + "\r\n";

        assertThat(SecretScanner.mask(csv)).endsWith("key\r\n[masked: AWS access key],[masked: AWS secret key]\r\n");
        assertThat(SecretScanner.find(csv)).hasSize(2).allMatch(FoundSecret::isCertain);
    }

    @Test
    void theKeysOfTheTestHelperAreCertain() {
        String text = String.join(" ", FakeKeys.aws(), FakeKeys.github(), FakeKeys.openAi(), FakeKeys.privateKey());

        assertThat(SecretScanner.find(text)).hasSize(4).allMatch(FoundSecret::isCertain);
    }

    @Test
    void maskingAgainChangesNothingWhereKeysRunIntoEachOther() {
        String masked = SecretScanner.mask(fill("key-{h32}{d10}:AA{a33} ://glpat-{a20}.token:{a20}"));

        assertThat(SecretScanner.mask(masked)).isEqualTo(masked);
    }

    @Test
    void aCommentForAnotherScannerSwitchesNothingOff() {
        assertThat(SecretScanner.find(FakeKeys.github() + " # gitleaks:allow")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DB_PASSWORD=«Sunshine»",
                "export DB_PASS='«tiger{d2}»'",
                "  password: «correcthorse»",
                "spring.datasource.password=«tiger{d1}»",
                "password = «{a6}{d4}»",
                "{\"password\":\"«Pa$$w0rd{d1}»\"}",
                "\"{\\\"password\\\": \\\"«tiger{d2}»\\\"}\"",
                "String password = \"«MyPassword{d3}!»\";",
                "password := \"«k9$mP2v{a6}»\"",
                "const password: string = '«supersecret»';",
                "'password' => '«tiger{d2}»',",
                "config[\"password\"] = \"«tiger{d2}»\"",
                "source.setPassword(\"«tiger{d2}»\");",
                "properties.put(\"password\", \"«tiger{d2}»\");",
                "<password>«tiger{d2}»</password>",
                "<property name=\"db.password\" value=\"«tiger{d2}»\"/>",
                "- name: DB_PASSWORD\n  value: «tiger{d2}»",
                "mysql --password=«tiger{d2}» shop",
                "key=$a,token=$b:token=«{a20}»",
                "SECRET_KEY_BASE=«{h64}»",
                "/items?key=name&token=«{a20}»&page=2",
                "password = \"«{a12}{d2}»${suffix}\"",
                "password = \"«{a12}{d2}»$suffix\"",
                "PASSWORD=«tiger{d2}»&&reboot",
                "PASSWORD=«tiger{d2}»$(reboot)"
            })
    void masksALiteralThatIsAssignedToATellingName(String template) {
        String marked = fill(template);
        String text = marked.replaceAll("[«»]", "");

        assertThat(SecretScanner.mask(text).replaceAll("\\[masked: \\w+]", "#"))
                .isEqualTo(marked.replaceAll("«.*»", "#"));
        assertThat(SecretScanner.find(text)).noneMatch(FoundSecret::isCertain);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: ${DB_PASSWORD}",
                "PASSWORD=$DB_PASSWORD_2",
                "set PASSWORD=%DB_PASSWORD_2%",
                "token: ${{ secrets.TOKEN_2 }}",
                "password = System.getenv(\"DB_PASSWORD\");",
                "password = input2",
                "password = x1y2z3;",
                "token=12345+offset",
                "token={a16}.constructor",
                "private_key: Ed{d5}PrivateKey",
                "__name(isValidHTTPToken, \"isValidHTTPToken\");",
                "secret: Base64String",
                "password: Utf16Bytes;",
                "\"js-tokens\": \"4.0.0-beta.1\"",
                "\"generate-password\": \"^1.7.10\"",
                "password=form1.field2",
                "password: *shared1",
                "this.password = password;",
                "password: string",
                "token = sha256Digest",
                "token=a1+b2*c3+d4+e5+f6+g7;",
                "const apiKey = process.env.OPENAI_API_KEY;",
                "static final String PASSWORD = \"db.password\";",
                "token = \"access_token\"",
                "fields = [\"password\", \"address\"]",
                "Your password: something that you will remember",
                "password: \"Must have 8 characters\"",
                "if (password==other12) {",
                "PWD=/home/ann2/shop",
                "public_key = \"{a32}\"",
                "pk_live_{a24}",
                "class=\"sk-folding-cube-spinner-container\"",
                "task-{h32}",
                "commit {h40}",
                "Authorization: Bearer YOUR_ACCESS_TOKEN",
                "\"Authorization\": \"Bearer \" + token",
                "url = \"postgres://shop:\"+pw12+\"@db.shop.io\"",
                "url = `postgres://shop:${run(12)}@db.shop.io`",
                "url = \"postgres://shop:a1$secret@db.shop.io\"",
                "url = \"postgres://%s:%s@db.shop.io\"",
                "psql postgres://shop:$(cat${IFS}pw)@db.shop.io",
                "https://shop.io:8443?to=ann@shop.io",
                "query = \"password=\"+user1.field2+\"&a=b\"",
                "password = \"#{run(12)}\"",
                "password = \"eval(atob(x12))\""
            })
    void leavesReferencesCodeAndProseAlone(String template) {
        assertThat(SecretScanner.find(fill(template))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AKIA{C9}EXAMPLE",
                "aws_secret_access_key = {b30}EXAMPLEKEY",
                "ghp_{a4}xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
                "ghp_{a4}abcdefghijklmnopqrstuvwxyz012345",
                "sk-{h1}1212121212121212121212121212121",
                "glpat-{d8}-not-the-one-that-we-use",
                "X-Amz-Credential=AKIA{C16}%2F",
                "apiKey: 'AIza{a35}', authDomain: 'shop.example.com'",
                "whsec_MfKQ9r8GKYqr{a20}",
                "AccountKey=Eby8vdM02xNO{b74}==",
                "postgres://shop:{a15}{d1}@localhost/shop",
                "postgres://shop:{a15}{d1}@127.0.0.1/shop",
                "postgres://shop:{a15}{d1}@[::1]/shop",
                "postgres://shop:{a15}{d1}@db:5432/shop",
                "postgres://shop:{a15}{d1}@db.example.com/shop",
                "postgres://shop:password{d3}@db.shop.io/shop",
                "vault://:key_1234{d1}@shop.io",
                "postgres://postgres:{d0}postgres@db.shop.io/shop"
            })
    void examplesAndPublicKeysAreMaskedButNotCertain(String template) {
        assertThat(SecretScanner.find(fill(template))).isNotEmpty().noneMatch(FoundSecret::isCertain);
    }

    @Test
    void aTextWithoutAKeywordNeedsNoPattern() throws Exception {
        URL[] ourClasses = {
            SecretScanner.class.getProtectionDomain().getCodeSource().getLocation()
        };
        try (URLClassLoader withoutRe2j = new URLClassLoader(ourClasses, ClassLoader.getPlatformClassLoader())) {
            String text = "Should we not move the cart to Postgres? Ask Ann.";

            assertThat(withoutRe2j
                            .loadClass(SecretScanner.class.getName())
                            .getMethod("mask", String.class)
                            .invoke(null, text))
                    .isEqualTo(text);
        }
    }
}
