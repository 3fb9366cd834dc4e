package dev.roomyx.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.channel.ChatCommand;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeChatService;
import dev.roomyx.testing.FakeChatService.Place;
import dev.roomyx.testing.FakeChatService.Posted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for the channel of every chat service. It admits {@code ann} and {@code owner}, but not {@code bob}. */
abstract class ChatServiceContract extends ChannelContract {
    protected FakeChatService service;
    private int lastNumber = 100;

    abstract FakeChatService newService() throws IOException;

    @Override
    protected void prepareHost() throws IOException {
        service = newService();
        JsonObject channel = new JsonObject()
                .put("id", "chat")
                .put("provider", service.provider())
                .put("config", service.config());
        editConfig(
                "{'id': 'desk',",
                "{'id': 'desk', 'approvals': 'ask', 'channels': [" + channel
                        + ", {'id': 'local', 'provider': 'builtin:local'}],");
        box.run("host access approve desk " + service.user("ann")).ok();
        box.run("host access approve desk " + service.user("owner") + (namesOwner() ? "" : " --owner"))
                .ok();
    }

    /** Whether the service itself says who owns the bot. */
    boolean namesOwner() {
        return false;
    }

    @AfterEach
    void disconnect() throws Exception {
        service.close();
    }

    @Override
    protected void restart() {
        int before = service.connections();
        super.restart();
        eventually(() -> assertThat(service.connections()).isGreaterThan(before));
    }

    @Override
    String say(int number, String text) {
        return service.say(number, "ann", Place.DIRECT, false, text);
    }

    @Override
    String typed(String command) {
        return service.typed(command);
    }

    @Override
    String chat() {
        return service.directChat("ann");
    }

    @Override
    List<String> replies() {
        return service.posted().stream().map(Posted::text).toList();
    }

    /** Says something that mentions the bot if it is in the group, and returns its {@code message_id}. */
    protected String say(String from, Place place, String text) {
        lastNumber++;
        return service.say(lastNumber, from, place, place != Place.DIRECT, text);
    }

    /** All that has reached {@code desk}. A last message, which is left out, shows that nothing more is on its way. */
    protected List<String> heard() {
        String last = "the-last-word-" + lastNumber;
        say("ann", Place.DIRECT, last);
        eventually(() -> assertThat(inputsOf("desk")).anyMatch(input -> input.contains(last)));
        return inputsOf("desk").stream()
                .filter(input -> input.contains("<channel") && !input.contains("the-last-word"))
                .toList();
    }

    protected Posted awaitPosted(Predicate<Posted> wanted) {
        eventually(() -> assertThat(service.posted()).anyMatch(wanted));
        return service.posted().stream().filter(wanted).findFirst().orElseThrow();
    }

    protected void reply(String chat, String text, String messageId) {
        call(
                "desk",
                "channel.reply",
                new JsonObject().put("chat_id", chat).put("text", text).put("message_id", messageId));
    }

    /** Has ann write, and answers her. */
    protected void replyToAnn(String text) {
        String id = say("ann", Place.DIRECT, "hello");
        eventually(() -> assertThat(inputsOf("desk")).isNotEmpty());
        reply(chat(), text, id);
    }

    @Test
    void aStrangerIsHeardOnlyOnceTheOwnerHasPressedTheButton() {
        say("bob", Place.DIRECT, "first");
        Posted request = awaitPosted(message -> !message.buttons().isEmpty());
        assertThat(request.chat()).isEqualTo(service.directChat("owner"));
        awaitPosted(message -> message.chat().equals(service.directChat("bob")));
        service.click("bob", request, "Approve");
        service.click("ann", request, "Approve");
        say("bob", Place.DIRECT, "second");
        assertThat(heard()).isEmpty();

        service.click("owner", request, "Approve");
        say("bob", Place.DIRECT, "third");
        box.run("host access revoke desk " + service.user("bob")).ok();
        say("bob", Place.DIRECT, "fourth");
        assertThat(heard()).singleElement().asString().contains("third");
    }

    @Test
    void theOperatorAdmitsAStrangerByTheCodeThatTheyWereGiven() {
        say("bob", Place.DIRECT, "first");
        Posted note = awaitPosted(message -> message.chat().equals(service.directChat("bob")));
        String code = note.text().replaceFirst("(?s).*code (\\w+).*", "$1");
        assertThat(box.run("host access list desk").ok()).contains(code + ": " + service.user("bob"));
        box.run("host access approve desk " + code).ok();
        say("bob", Place.DIRECT, "second");
        assertThat(heard()).singleElement().asString().contains("second");
    }

    @Test
    void inAGroupOnlyAnAdmittedPersonWhoMentionsTheBotIsHeard() {
        service.say(1, "ann", Place.GROUP, false, "among ourselves");
        say("bob", Place.GROUP, "let me in");
        say("ann", Place.GROUP, "for the bot");
        assertThat(heard()).singleElement().asString().contains("for the bot", "chat_id=\"" + service.group() + "\"");
        assertThat(awaitPosted(message -> !message.buttons().isEmpty()).chat()).isEqualTo(service.group());
    }

    @Test
    void aReplyAndTheAnswerToACommandStayInTheThread() {
        String id = say("ann", Place.THREAD, "hello");
        assertThat(awaitInputs("desk", 1).get(0)).contains("thread_id=\"" + service.thread() + "\"");
        reply(service.group(), "here", id);
        say("ann", Place.THREAD, service.typed("/usage"));
        awaitPosted(message -> message.text().contains("input tokens"));
        assertThat(service.posted()).hasSize(2).allMatch(Posted::inThread);
        assertThat(heard()).hasSize(1);
    }

    @Test
    void helpListsEveryCommandAndReachesNoAgent() {
        say("ann", Place.DIRECT, service.typed("/help"));

        String help = awaitPosted(message -> message.text().contains("/status")).text();
        assertThat(ChatCommand.values()).allSatisfy(command -> assertThat(help).contains(command.text()));
        assertThat(help).doesNotContain("/approve");
        assertThat(heard()).isEmpty();
        assertThat(box.run("host send desk /help --wait 30").ok()).contains("/ask", "/approve");
    }

    @Test
    void aThreadThatIsBoundReachesItsTeamAndTheRestOfTheGroupDoesNot() {
        String team = call(
                        "desk",
                        "team.create",
                        "{'name_prefix':'team','leader_agent_runtime':'main','intent':'work','prompt':'start'}")
                .string("team_name");
        awaitInputs(team, 1);
        call(
                "desk",
                "channel.bind_channel",
                "{'chat_id':'%s','thread_id':'%s','team_name':'%s'}",
                service.group(),
                service.thread(),
                team);
        say("ann", Place.THREAD, "for the team");
        say("ann", Place.GROUP, "for the desk");
        assertThat(awaitInputs(team, 2).get(1)).contains("for the team");
        assertThat(heard()).singleElement().asString().contains("for the desk");
    }

    @Test
    void aLongReplyArrivesWholeAndInOrderThroughARateLimit() {
        List<String> lines = IntStream.range(0, 900)
                .mapToObj(n -> "if (a < b && c[" + n + "]) { return 1; }")
                .toList();
        service.rateLimitNextMessage();
        replyToAnn("```java\n" + String.join("\n", lines) + "\n```");
        assertThat(replies()).hasSizeGreaterThan(1);
        assertThat(replies().stream().collect(joining("\n")).lines().filter(line -> line.contains("return")))
                .containsExactlyElementsOf(lines);
    }

    @Test
    void anAgentsTextPingsNoChannel() {
        replyToAnn("Look, " + service.pingOfEveryone() + " now");
        assertThat(service.posted()).singleElement().matches(message -> !message.pings());
    }

    @Test
    void aFileIsSavedInTheCacheWhateverItsName() {
        service.sendFile(1, "ann", "../../notes.txt", "the content".getBytes(UTF_8));
        Path saved = Path.of(awaitInputs("desk", 1).get(0).replaceFirst("(?s).*saved at ([^]]+)].*", "$1"));
        assertThat(saved.normalize())
                .startsWith(root.directory().resolve("cache/channels/desk"))
                .hasContent("the content");
    }

    @ParameterizedTest
    @CsvSource({"Approve,true", "Deny,false"})
    void onlyTheOwnerSeesAndAnswersARequestForApproval(String label, boolean approved) {
        say("ann", Place.DIRECT, "hold");
        awaitInputs("desk", 1);
        String command = "echo '<b>*a*</b> & `b`' > c";
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        live("desk").listener.accept(new AgentEvent.PermissionRequest("Bash", command, answer));
        Posted request = awaitPosted(message -> !message.buttons().isEmpty());
        assertThat(request.chat()).isEqualTo(service.directChat("owner"));
        assertThat(request.text()).contains(command);

        service.click("ann", request, label);
        assertThat(answer).isNotDone();
        service.click("owner", request, label);
        eventually(() -> assertThat(answer).isCompletedWithValue(approved));
        awaitPosted(message ->
                message.id().equals(request.id()) && message.buttons().isEmpty());
        assertThat(service.posted())
                .filteredOn(message -> message.text().contains("echo"))
                .hasSize(1);
    }

    @Test
    void aLostConnectionIsMadeAgainAndNoLogHoldsASecret() throws IOException {
        say("ann", Place.DIRECT, "before");
        int before = service.connections();
        service.dropConnection();
        eventually(() -> assertThat(service.connections()).isGreaterThan(before));
        say("ann", Place.DIRECT, "after");
        assertThat(heard()).hasSize(2);
        String written = Files.readString(root.directory().resolve("logs/host.log"))
                + box.run("host status").ok();
        assertThat(written).contains("channel chat: connected").doesNotContain(service.secrets());
    }
}
