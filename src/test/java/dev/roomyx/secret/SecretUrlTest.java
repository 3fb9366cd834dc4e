package dev.roomyx.secret;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretUrlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://app:«{a4}/9{a3}+{a11}»@db.shop.io/x",
                "postgres://app:«{a6}({d3}{a6}»@db.shop.io/x",
                "postgres://app:«{a6};{d3}{a6}»@db.shop.io/x",
                "open(\"app:«PW»@tcp(db.shop.io:3306)/x\")",
                "DSN=mysql://app:«PW»@tcp(db.shop.io:3306)/x",
                "jdbc:oracle:thin:scott/«PW»@db.shop.io:1521/x",
                "jdbc:oracle:thin:scott/«PW»@//db.shop.io/x"
            })
    void masksAPasswordWithPunctuationOrInADriversOwnFormat(String template) {
        MarkedText.assertMaskedAsCertain(template);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app:«PW»@tcp(db:3306)/x",
                "app:«PW»@unix(/run/mysql.sock)/x",
                "jdbc:oracle:thin:scott/«PW»@localhost"
            })
    void isNotCertainWithoutARealHost(String template) {
        MarkedText.assertMaskedAsUncertain(template);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://shop.io:8443/{a12}/ann@shop.io",
                "https://shop.io:port/users/ann2@shop.io",
                "file://C:/{a12}1/ann@shop.io",
                "psql postgres://app:{a12}1$(id)@db.shop.io",
                "psql postgres://app:{a12}1;reboot;@db.shop.io",
                "Sprintf(\"%v:%v@tcp(%v)/x\", a, b, c)",
                "\"app:\"+pw12+\"@tcp(db.shop.io)/x\"",
                "jdbc:oracle:thin:@db.shop.io:1521/x"
            })
    void leavesPathsAndCodeVisible(String template) {
        MarkedText.assertVisible(template);
    }
}
