package dev.roomyx.agent.openai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.TurnResult.Status;
import dev.roomyx.agent.Usage;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each error that servers send is taken to mean. */
class ChatErrorTest extends ChatFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SETUP            | 401 | Invalid API Key. Check the key in OPENAI_API_KEY | {'error':{'message':'Invalid API Key','type':'authentication_error','code':401}}
            SETUP            | 400 | Check the key             | [{'error':{'code':400,'message':'API key not valid. Please pass a valid API key.'}}]
            SETUP            | 403 | Check the key             | ""
            SETUP            | 402 | Add credit                | {'error':{'message':'Insufficient Balance'}}
            SETUP            | 429 | Add credit                | {'error':{'message':'You exceeded your current quota.','code':'insufficient_quota'}}
            SETUP            | 404 | ollama pull m             | {'error':{'message':'model `m` not found','type':'not_found_error'}}
            SETUP            | 404 | a model named m           | {'object':'error','message':'The model `m` does not exist.','code':404}
            SETUP            | 400 | a model named m           | {'error':{'message':'m is not a valid model ID','code':400}}
            SETUP            | 404 | /v1/chat/completions: 404 page not found. Check that base_url | 404 page not found
            SETUP            | 200 | a web page. Check that    | <!DOCTYPE html><title>Chat</title>
            SETUP            | 200 | Check the key             | {'error':{'message':'No auth credentials found','code':401}}
            SETUP            | 407 | user and password         | ""
            RATE_LIMIT       | 429 | your current quota        | [{'error':{'code':429,'message':'You exceeded your current quota.'}}]
            RATE_LIMIT       | 529 | Overloaded                | {'type':'error','error':{'type':'overloaded_error','message':'Overloaded'}}
            RATE_LIMIT       | 503 | Loading model             | {'error':{'message':'Loading model','type':'unavailable_error','code':503}}
            RATE_LIMIT       | 200 | error: slow down          | {'error':{'message':'Provider returned error','code':429,'metadata':{'raw':'slow down'}}}
            RATE_LIMIT       | 200 | Later                     | {'error':{'message':'Later','code':'rate_limit_exceeded'}}
            UNAVAILABLE      | 500 | HTTP 500 from http://127. | {'error':'error loading model: unknown model architecture'}
            UNAVAILABLE      | 503 | Down                      | {'detail':'Down'}
            UNAVAILABLE      | 502 | a web page                | <html><h1>Bad Gateway</h1></html>
            UNAVAILABLE      | 200 | Upstream died             | {'choices':[{'error':{'code':502,'message':'Upstream died'},'message':{'content':'a'}}]}
            UNSPECIFIED      | 200 | sent no chat completion   | {'choices':[]}
            UNSPECIFIED      | 200 | not valid JSON            | {'choices':[
            UNSPECIFIED      | 422 | body.model: Required      | {'detail':[{'loc':['body','model'],'msg':'Required'}]}
            REFUSAL          | 400 | was filtered              | {'error':{'message':'The response was filtered','code':'content_filter'}}
            CONTEXT_OVERFLOW | 400 | Too long                  | {'error':{'message':'Too long','code':'context_length_exceeded'}}
            CONTEXT_OVERFLOW | 400 | 215000 tokens             | {'error':{'message':'prompt is too long: 215000 tokens > 200000 maximum'}}
            CONTEXT_OVERFLOW | 400 | 9000 in the messages      | {'message':'This model`s maximum context length is 8192 tokens. However, you requested 13096 tokens (9000 in the messages, 4096 in the completion).'}
            CONTEXT_OVERFLOW | 400 | 14418 tokens              | {'error':{'code':400,'message':'request (14418 tokens) exceeds the available context size (8192 tokens), try increasing it','type':'exceed_context_size_error'}}
            CONTEXT_OVERFLOW | 500 | Context size              | {'error':{'code':500,'message':'Context size has been exceeded.'}}
            CONTEXT_OVERFLOW | 400 | 15857 tokens              | {'error':'Trying to keep the first 15857 tokens when context the overflows.'}
            CONTEXT_OVERFLOW | 200 | initial prompt            | {'error':'The number of tokens to keep from the initial prompt is greater than the context length'}
            CONTEXT_OVERFLOW | 413 | HTTP 413                  | <html>Request Entity Too Large</html>
            """)
    void anErrorIsClassifiedAndShownInItsOwnWords(Problem problem, int status, String shown, String body) {
        TurnResult result = resultOf(new Answer(status, body));
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.problem()).as(result.text()).isEqualTo(problem);
        assertThat(result.text()).contains(shown).doesNotContain("{", "<");
        assertThat(requests).extracting(Seen::url).doesNotHaveDuplicates();
    }

    @Test
    void aFailureKeepsItsUsage() {
        assertThat(resultOf(new Answer(200, "{'error':'died','usage':{'prompt_tokens':7}}"))
                        .usage())
                .isEqualTo(new Usage(7, 0));
    }

    @Test
    void theWaitIsReadFromHeadersOrTheBody() {
        assertThat(waitAfter("", Map.of("Retry-After", "2", "retry-after-ms", "1500")))
                .hasMillis(1500);
        assertThat(waitAfter("", Map.of("Retry-After", "Wed, 21 Oct 2015 07:28:00 GMT")))
                .isZero();
        assertThat(waitAfter("", Map.of("Retry-After", "Fri, 1 Jan 2100 00:00:00 GMT")))
                .isPositive();
        assertThat(waitAfter("", Map.of("Retry-After", "soon"))).isZero();
        assertThat(waitAfter("[{'error':{'details':[{'retryDelay': '44.5s'}]}}]", Map.of()))
                .hasMillis(44_500);
    }

    private Duration waitAfter(String body, Map<String, String> headers) {
        return resultOf(new Answer(429, body, headers)).retryAfter();
    }

    @Test
    void azureGetsItsQueryAndHeaderAndNeitherIsShown() {
        script = request -> error(401, "No " + request.headers().getFirst("api-key") + " at " + request.url());
        AgentRuntime runtime = create(new OpenAiProvider(), address() + "/d?api-version=2024-10-21&sig=hush%21");
        assertThat(ask(runtime).text() + runtime.examine())
                .contains("No [hidden] at /d/chat/completions")
                .doesNotContain(KEY, "hush", "2024");
        assertThat(requests.get(0).url()).hasToString("/d/chat/completions?api-version=2024-10-21&sig=hush%21");
    }

    @Test
    void aRedirectIsShownAndNotFollowed() {
        String target = "http://" + address() + "/elsewhere";
        TurnResult result = resultOf(new Answer(308, "", Map.of("Location", target + "?token=hush")));
        assertThat(result.problem()).isEqualTo(Problem.SETUP);
        assertThat(result.text()).contains("redirects to " + target + ".");
        assertThat(requests).hasSize(1);
    }

    @Test
    void anEndlessResponseIsGivenUp() {
        assertThat(resultOf(new Answer(200, "x".repeat(9 << 20))).text()).contains("larger than the limit of 8 MiB");
    }
}
