package dev.roomyx.review.result;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SarifLogTest {
    @ParameterizedTest
    @CsvSource({"src/a b.py, src/a%20b.py", "/work/a.py, file:///work/a.py", "C:/work/a b.py, file:///C:/work/a%20b.py"
    })
    void aPathOfAnySystemBecomesAUri(String path, String uri) {
        assertThat(SarifLog.uriOf(path)).isEqualTo(uri);
    }
}
