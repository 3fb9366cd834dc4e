package dev.roomyx.json;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fault in JSON says where it is. */
class JsonFaultPlaceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"a": 1 "b": 2}      | , at column 9)
        {"a": 1 "b": 2}~     | , at column 9)
        {"a": 1,}            | , at column 9)
        {"a": 1 "b":~ 2}     | , on line 1, column 9)
        {"a": 1,~ "b" 2}     | , on line 2, column 6)
        {"a": 1} {}          | follows the JSON value, at column 10
        """)
    void aFaultHasItsColumnAndInSeveralLinesItsLine(String text, String place) {
        assertThatThrownBy(() -> Json.parse(text.replace('~', '\n'))).hasMessageEndingWith(place);
    }
}
