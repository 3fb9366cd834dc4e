package dev.roomyx.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayWidthTest {
    @ParameterizedTest
    @CsvSource({"abc,3", "咖啡,4", "e\u0301,1", "✅,2", "❤️,2", "👍🏽,2", "👨‍👩‍👧,2", "🇳🇱,2"})
    void widthCountsCells(String text, int cells) {
        assertThat(DisplayWidth.width(text)).isEqualTo(cells);
    }

    @Test
    void wrappingLosesNothingAndFitsAnyWidth() {
        Random random = new Random(3);
        List<String> pieces = List.of("word", " ", "  ", "咖", "e\u0301", "👨‍👩‍👧", "🇳🇱", "x".repeat(30));
        for (int round = 0; round < 500; round++) {
            String text =
                    random.ints(25, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
            int width = 2 + random.nextInt(40);
            List<String> rows = DisplayWidth.wrap(text, width).stream()
                    .map(range -> text.substring(range.start(), range.end()))
                    .toList();
            assertThat(String.join("", rows).replace(" ", "")).isEqualTo(text.replace(" ", ""));
            assertThat(rows).allSatisfy(row -> {
                assertThat(DisplayWidth.width(row)).isLessThanOrEqualTo(width);
                assertThat(row).doesNotStartWith("\u0301").doesNotEndWith("\u200d");
            });
        }
    }
}
