package dev.roomyx.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FinalAnswersTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "Canberra|canberra.",
                "**Canberra**|\"CANBERRA\"!",
                "U.S.A.|USA",
                "New York|new-york",
                "(B)|b",
                "−5|-5",
                "x = 3|x=3",
                "Straße|STRASSE",
                "東京。|東京",
                "`42`|42."
            })
    void caseAndPunctuationMakeNoDifference(String one, String other) {
        assertThat(FinalAnswers.areEqual(one, other)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-5|5",
                "1.5|15",
                ".5|5",
                "1,5|15",
                "1/2|12",
                "1 1/2|11/2",
                "C++|C",
                "C#|C",
                "50%|50",
                "x>3|x<3",
                "(a+b)*c|a+b*c",
                "x-1|x1",
                "10²|102",
                "?|!",
                "n!|n",
                "5!|5",
                "f'(x)|f(x)",
                "$5|€5"
            })
    void signsThatChangeTheMeaningDo(String one, String other) {
        assertThat(FinalAnswers.areEqual(one, other)).isFalse();
    }
}
