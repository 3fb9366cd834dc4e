package dev.roomyx.secret;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretLiteralTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SECRET_KEY = \"«django-insecure-a8(x$k)={l20}%s&&{l9}»\"",
                "PASSWORD = \"«Xy7(Vk;ax<{d3}»\"",
                "PASSWORD = '«){a4}[|{>,{d2}»'",
                "PASSWORD = \"«Xy7$PW»\"",
                "PASSWORD = \"«it'sPW»\"",
                "PASSWORD = \"«a\\\"PW»\"",
                "PASSWORD = \"«ПарольPW»\"",
                "client_secret = \"«Xq(Vk;zx<q!»\"",
                "{\"user\":\"ann\",\"password\":\"«a(PW»\",\"next\":\"b\"}",
                "\"{\\\"password\\\":\\\"«a(PW»\\\"}\"",
                "password = \"«a(PW»$suffix\"",
                "password = \"«PW»$(reboot)\""
            })
    void masksAPlainLiteralWhateverItHolds(String template) {
        MarkedText.assertMaskedAsUncertain(template);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password = b\"«PW»\"",
                "#define WIFI_PASSWORD   \"«PW»\"",
                "ENV DB_PASSWORD «PW»",
                "tool --password «PW» --verbose",
                "API_KEY = (\n+    \"«{a40}»\"\n+)",
                "String password =\n        \"«PW»\";",
                "password: >-\n  «PW»\nuser: ann",
                "password: ${DB_PASSWORD:«PW»}",
                ": ${DB_PASSWORD:-«PW»}",
                "if password == \"«PW»\":",
                "if (password !== '«PW»') {",
                "pw = \"«PW»\"",
                "adminPw = \"«PW»\"",
                "**Password:** «PW»",
                "**Password**: `«PW»`"
            })
    void masksOtherFormsOfAssignment(String template) {
        MarkedText.assertMaskedAsUncertain(template);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password = \"$DB_PASSWORD_12\"",
                "password = \"%DB_PASSWORD_12%\"",
                "password = \"${run(12)}\"",
                "password = \"$(cat<pw12)\"",
                "password = \"a`id`12345\"",
                "password = f\"a{run(12)}b\"",
                "password = \"a{run(12)}\"",
                "password = \"a=12;run(a)\"",
                "password = \"{{vault.db12}}\"",
                "password = \"%(db_12)s\"",
                "password = \"a\\(run(12))\"",
                "password = \"<secret-12>\"",
                "password = \"^(?=.*[A-Z]).{12,}$\"",
                "password = \"x'OR'12'='12\"",
                "password = \"admin12(';--\"",
                "password = `a${run(12)}`",
                "sql = \"WHERE password='\"+get(12)+\"'\"",
                "sql = \"WHERE password='$_GET[p12]'\"",
                "sql = \"WHERE password='$u->p12'\"",
                "ask(\"password:\");run(x12);say(\"\")",
                "log(\"password=\",run(12),\"\")",
                "typeof password === \"function\"",
                "password = (\n    run(x12))",
                "password: |\n  run12x --now",
                "${DB_PASSWORD:?missing12}",
                "${DB_PASSWORD:-$OTHER_12}",
                "${DB_PASSWORD:-$(cat pw12)}",
                "Give the --password argument",
                "upw = \"tiger12\""
            })
    void leavesInterpolationAndCodeVisible(String template) {
        MarkedText.assertVisible(template);
    }
}
