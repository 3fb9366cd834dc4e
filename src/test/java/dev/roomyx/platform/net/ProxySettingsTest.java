package dev.roomyx.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxySettingsTest {
    private static Optional<HttpProxy> proxyFor(String url, Map<String, String> environment) {
        return new ProxySettings(environment).proxyFor(URI.create(url));
    }

    @Test
    void theSchemeChoosesTheVariableAndLowerCaseWins() {
        Map<String, String> environment =
                Map.of("HTTPS_PROXY", "http://upper:1", "https_proxy", "lower:2", "HTTP_PROXY", "http://plain/");
        assertThat(proxyFor("https://a.test", environment).orElseThrow()).hasToString("lower:2");
        assertThat(proxyFor("wss://a.test", environment).orElseThrow()).hasToString("lower:2");
        assertThat(proxyFor("http://a.test", environment).orElseThrow()).hasToString("plain:80");
        assertThat(proxyFor("http://a.test", Map.of("HTTPS_PROXY", "p:1", "HTTP_PROXY", " ")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://a.test          | ''                | false
            https://a.test          | *                 | true
            https://a.test          | b.test, A.TEST    | true
            https://api.a.test      | a.test            | true
            https://api.a.test      | .a.test           | true
            https://api.a.test      | *.a.test          | true
            https://nota.test       | a.test            | false
            https://a.test          | a.test:443        | true
            https://a.test:8443     | a.test:443        | false
            https://192.0.2.7       | 192.0.2.0/24      | true
            https://198.51.100.7    | 192.0.2.0/24      | false
            https://a.test          | 192.0.2.0/24      | false
            https://[2001:db8::1]   | 2001:db8::1       | true
            https://[2001:db8::1]:8 | [2001:db8::1]:8   | true
            https://localhost:8080  | ''                | true
            https://127.0.0.2       | ''                | true
            https://[::1]           | ''                | true
            https://127.a.test      | ''                | false
            """)
    void someHostsAreReachedDirectly(String url, String noProxy, boolean direct) {
        assertThat(proxyFor(url, Map.of("HTTPS_PROXY", "p:1", "no_proxy", noProxy))
                        .isEmpty())
                .isEqualTo(direct);
    }

    @Test
    void credentialsAreDecodedAndNeverShown() {
        HttpProxy proxy = proxyFor("https://a.test", Map.of("HTTPS_PROXY", "http://ann:p%40ss@p:1"))
                .orElseThrow();
        assertThat(proxy.headers()).containsExactly(Map.entry("Proxy-Authorization", "Basic YW5uOnBAc3M="));
        assertThat(proxy).hasToString("p:1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5://ann:hush@p:1", "http://ann:hush hush@p:1", "http://ann:hush@p:99999"})
    void anUnusableProxyIsAnErrorOnlyWhereItWouldBeUsed(String value) {
        Map<String, String> environment = Map.of("https_proxy", value);
        assertThatThrownBy(() -> proxyFor("https://a.test", environment))
                .hasMessageStartingWith("https_proxy must name an HTTP proxy")
                .hasMessageNotContaining("hush")
                .hasNoCause();
        assertThat(proxyFor("https://localhost", environment)).isEmpty();
    }
}
