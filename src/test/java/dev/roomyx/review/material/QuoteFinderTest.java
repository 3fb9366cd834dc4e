package dev.roomyx.review.material;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.CodeLine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuoteFinderTest {

    private static final ReviewedFile FILE = ReviewedFile.fromSignedLines(
            "src/Pay.java",
            "modified",
            List.of(
                    " close();",
                    "-check(user);",
                    "+\tif (a < b && c) {",
                    "+",
                    "+\t\tcharge(\"&lt;\");",
                    "+close();",
                    " close();"));

    private static Integer lineOf(String quote, Long claimed) {
        List<CodeLine> lines = new QuoteFinder(FILE).find(quote, claimed);
        return lines.isEmpty() ? null : lines.get(0).number();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (a < b && c) {",
                "a < b",
                "if(a<b&&c){",
                "  if (a < b && c) {\r\n    charge(",
                "if (a &lt; b &amp;&amp; c) {",
                "2 + \tif (a < b && c) {\n3 + \n4 + \t\tcharge(",
                "+if (a < b",
                "`a < b`",
                "```java\nif (a < b && c) {\n```",
                "check(user);",
                "if (a < b ...) {",
                "... a < b && c …",
                "if (a < b && c) {\n  // ...\n close();",
                "if (a < b /* ... */) [...] charge(",
                "-check(user);\n+if (a < b"
            })
    void aQuoteIsFoundHoweverItWasCopied(String quote) {
        assertThat(lineOf(quote, 99L)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "``",
                "12 +",
                "if (a > b",
                "CLOSE();",
                "...",
                "if (...) {",
                "charge(...) a < b",
                "if (a < b ... refund(",
                "charge(\"&lt;\"); refund();"
            })
    void whatIsNotThereIsNotFound(String quote) {
        assertThat(lineOf(quote, 2L)).isNull();
    }

    @Test
    void ofSeveralPlacesTheNearestIsTakenOrElseAChangedOne() {
        assertThat(lineOf("close();", 1L)).isEqualTo(1);
        assertThat(lineOf("close();", 40L)).isEqualTo(6);
        assertThat(lineOf("close();", null)).isEqualTo(5);
    }

    @Test
    void aFileIsFoundAsModelsNameIt() {
        Material material = new Material(
                "it", List.of(FILE, ReviewedFile.whole("a/x", "1"), ReviewedFile.whole("b/x", "1")), List.of());

        assertThat(List.of("./src/Pay.java", "b/src/Pay.java", "/home/me/src/Pay.java", "src\\Pay.java:12", "Pay.java"))
                .allSatisfy(name -> assertThat(material.fileNamed(name)).isEqualTo(FILE));
        assertThat(List.of("", "x", "ay.java", "test/Pay.java"))
                .allSatisfy(name -> assertThat(material.fileNamed(name)).isNull());
    }
}
