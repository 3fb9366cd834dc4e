package dev.roomyx.debate.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.Roster;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameMaskerTest {
    private static final Roster ROSTER = new Roster(
            Roster.parse("ann:Ann Lee,pg:Postgres,li:李明,ola:Оля,som:สมชาย,min:민수,ali:علي,will:Will,a:A,kim"));
    private final NameMasker masker = new NameMasker(ROSTER, List.of("Is postgres enough? Ask @will."));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        As Ann Lee said, and Ann's plan shows | As _ said, and _'s plan shows
        @ANN, @pg and @Postgres               | _, _ and _
        Postgres scales                       | Postgres scales
        我同意李明的看法，Ann也是             | 我同意_的看法，_也是
        Оля права, ОЛЯ                        | _ права, _
        ตามที่สมชายบอก                        | ตามที่_บอก
        민수는 맞다                           | _는 맞다
        قال علي ذلك                           | قال _ ذلك
        Will says it will work                | _ says it will work
        kim and Kim                           | _ and _
        A plan for Annex B, by bob@pg.org     | A plan for Annex B, by bob@pg.org
        """)
    void discussionHidesNamesThatAreNotTheSubject(String text, String masked) {
        assertThat(masker.maskNames(text)).isEqualTo(masked.replace("_", "[a participant]"));
    }

    @Test
    void aPitchHidesOnlyMentions() {
        assertThat(masker.maskMentions("Ann Lee and @ann, not @Annotation"))
                .isEqualTo("Ann Lee and [a participant], not @Annotation");
    }
}
