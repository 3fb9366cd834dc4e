package dev.roomyx.agent.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChatUrlsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://h:8080                        | http://h:8080/v1/* http://h:8080/*
            HTTP://h:8080/v1//                   | http://h:8080/v1/* http://h:8080/*
            localhost:8080/v1                    | http://localhost:8080/v1/* http://localhost:8080/*
            192.0.2.1                            | http://192.0.2.1/v1/* http://192.0.2.1/*
            "api.a.test/api"                     | https://api.a.test/api/* https://api.a.test/api/v1/*
            a.test:443                           | https://a.test:443/v1/* https://a.test:443/*
            https://a.test/v1/chat/completions/  | https://a.test/v1/* https://a.test/*
            https://a.test/chat/completions      | https://a.test/* https://a.test/v1/*
            https://a.test/d/x?api-version=1     | https://a.test/d/x/*?api-version=1 https://a.test/d/x/v1/*?api-version=1
            https://r.openai.azure.com/          | https://r.openai.azure.com/openai/v1/*
            https://a.test?api-version=1         | https://a.test/openai/deployments/m/*?api-version=1 https://a.test/openai/v1/*?api-version=1
            """)
    void aBaseUrlIsTakenAsPeopleTypeIt(String typed, String expected) {
        assertThat(ChatUrls.chatCompletions(typed, "base_url", "m"))
                .map(URI::toString)
                .containsExactly(expected.replace("*", "chat/completions").split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ftp://h", "http://ann:hush@h", "http://h:99999", "http://h/ ?key=hush"})
    void anUnusableUrlIsRefusedWithoutBeingQuoted(String typed) {
        assertThatThrownBy(() -> ChatUrls.chatCompletions(typed, "OPENAI_BASE_URL", "m"))
                .hasMessageStartingWith("Set OPENAI_BASE_URL to")
                .hasMessageNotContaining("hush")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | http://127.0.0.1:11434
            box                      | http://box:11434
            "box:1"                  | http://box:1
            :2                       | http://127.0.0.1:2
            0.0.0.0                  | http://127.0.0.1:11434
            http://0.0.0.0:3/        | http://127.0.0.1:3
            ::                       | http://[::1]:11434
            [::]:4                   | http://[::1]:4
            2001:db8::1              | http://[2001:db8::1]:11434
            https://a.test           | https://a.test
            a.test/ollama/           | http://a.test:11434/ollama
            http://box:5/v1/         | http://box:5
            http://box:5/api/chat    | http://box:5
            """)
    void ollamaHostIsReadAsOllamaReadsIt(String typed, String base) {
        assertThat(ChatUrls.ollama(typed, "OLLAMA_HOST")).hasToString(base + "/api/chat");
    }
}
