package dev.roomyx.manual;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A comparison that accepted too much would let every guide pass. */
class ShownOutputTest {
    @Test
    void withoutAnEllipsisEveryLineMustBeShown() {
        ShownOutput shown = new ShownOutput("scored 85\n");

        assertThat(shown.matches("scored 85\n")).isTrue();
        assertThat(shown.matches("scored 86\n")).isFalse();
        assertThat(shown.matches("scored 85\nand a warning\n")).isFalse();
        assertThat(shown.matches("")).isFalse();
    }

    @Test
    void anEllipsisStandsForLinesOnlyWhereItIsAlone() {
        assertThat(new ShownOutput("first\n…\nlast\n").matches("first\na\nb\nlast\n"))
                .isTrue();
        assertThat(new ShownOutput("first\n…\nlast\n").matches("first\nnot last\n"))
                .isFalse();
        assertThat(new ShownOutput("first … last\n").matches("first and last\n"))
                .isTrue();
        assertThat(new ShownOutput("first … last\n").matches("first a\nb last\n"))
                .isFalse();
    }

    @Test
    void anIdMayDifferAndIsRemembered() {
        ShownOutput shown = new ShownOutput("queued cmd-1a2b3c4d for #2\n");

        assertThat(shown.matches("queued cmd-99887766 for #2\n")).isTrue();
        assertThat(shown.matches("queued cmd-99887766 for #3\n")).isFalse();
        assertThat(shown.realIds("queued cmd-99887766 for #2\n")).containsEntry("cmd-1a2b3c4d", "cmd-99887766");
    }
}
