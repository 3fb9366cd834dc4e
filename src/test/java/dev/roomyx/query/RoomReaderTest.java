package dev.roomyx.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.Json;
import dev.roomyx.log.Message;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.testing.BlockedCall;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomReaderTest {
    private Sandbox box;
    private RoomReader reader;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        reader = new RoomReader(box.room(), new OwnerQueue(box.room(), box.clock));
    }

    private static List<Long> seqs(MessagePage page) {
        return page.messages().stream().map(Message::seq).toList();
    }

    private ParticipantView.Delta delta(String agent, Long since, PageLimits limits) {
        return (ParticipantView.Delta) reader.delta(agent, since, limits);
    }

    @Test
    void theTranscriptComesInPages() {
        box.fill(250);
        assertThat(reader.transcript(0, PageLimits.NONE))
                .extracting(page -> page.messages().size(), MessagePage::hasMore, MessagePage::nextSeq)
                .containsExactly(200, true, 200L);
        assertThat(reader.transcript(200, PageLimits.limit(50)))
                .extracting(MessagePage::hasMore, MessagePage::nextSeq)
                .containsExactly(false, 250L);
        assertThat(reader.transcript(7, PageLimits.limit(0))).isEqualTo(new MessagePage(List.of(), true, 7));
        assertThat(reader.transcript(999, PageLimits.NONE)).isEqualTo(new MessagePage(List.of(), false, 999));
    }

    @Test
    void maxCharsBoundsTheWholeResultButAPageHoldsOneMessage() {
        box.fill(100);
        assertThat(Json.compact(delta("cy", null, new PageLimits(null, 2_000L))).length())
                .isBetween(1_700, 2_000);
        assertThat(seqs(reader.transcript(0, new PageLimits(null, 1L)))).containsExactly(1L);
    }

    @Test
    void largeMessagesEndATranscriptPageAndAreRefusedUnpaged() {
        IntStream.range(0, 3).forEach(n -> box.say("ann", "x".repeat(6 << 20)));
        assertThat(seqs(reader.transcript(0, PageLimits.NONE))).containsExactly(1L);
        assertThatThrownBy(() -> reader.delta("bo", null, PageLimits.NONE)).hasMessageContainingAll("16 MiB", "limit");
        assertThat(delta("bo", null, PageLimits.limit(3)).page().hasMore()).isTrue();
    }

    @Test
    void aDeltaKeepsWhatArrivedWhileTheParticipantWasThinking() {
        box.say("bo", "one");
        long shown = delta("ann", null, PageLimits.NONE).page().nextSeq();
        box.say("cy", "meanwhile");
        box.say("ann", "reply", "--seen " + shown);
        ParticipantView.Delta delta = delta("ANN", null, PageLimits.NONE);
        assertThat(seqs(delta.page())).containsExactly(2L);
        assertThat(delta)
                .extracting(
                        ParticipantView.Delta::cursorFrom,
                        ParticipantView.Delta::sinceSeq,
                        view -> view.page().nextSeq())
                .containsExactly("agent-seen", 1L, 3L);
        assertThat(delta("bo", null, PageLimits.NONE).cursorFrom()).isEqualTo("agent-last-message");
        assertThat(delta("bo", 2L, PageLimits.NONE).cursorFrom()).isEqualTo("caller");
    }

    @Test
    void aDetailHoldsOneParticipantsMessages() {
        box.fill(9);
        ParticipantView.Detail detail = (ParticipantView.Detail) reader.detail("bo", 2, PageLimits.limit(2));
        assertThat(seqs(detail.page())).containsExactly(4L, 6L);
        assertThat(detail.lastSeq()).isEqualTo(8);
    }

    @Test
    void anUnknownParticipantIsNotFoundAndTheRosterIsNamed() {
        Outcome delta = box.run("room delta r.jsonl --for zed");
        assertThat(delta.json()).hasToString("{\"found\":false}");
        assertThat(delta.err()).contains("ann, bo, cy");
    }

    @Test
    void aWaitEndsOnlyForWhatItAskedFor() {
        CompletableFuture<WaitResult> result = CompletableFuture.supplyAsync(
                () -> reader.await(new WaitRequest(0, "ann", false, Duration.ofSeconds(30), PageLimits.NONE)));
        box.say("ann", "own");
        box.run("room steer r.jsonl veto no").ok();
        await().during(Duration.ofMillis(200)).until(() -> !result.isDone());
        box.say("bo", "other");
        assertThat(seqs(result.join().page())).containsExactly(2L);
        assertThat(result.join().pendingCommands()).hasSize(1);
    }

    @Test
    void aWaitEndsOnACommandOrTimesOutWithoutAnError() {
        assertThat(box.run("room wait r.jsonl --since 0 --commands --timeout 0.05")
                        .json())
                .hasToString(
                        "{\"messages\":[],\"has_more\":false,\"next_seq\":0,\"pending_commands\":[],\"timed_out\":true}");
        CompletableFuture<Outcome> wait =
                CompletableFuture.supplyAsync(() -> box.run("room wait r.jsonl --since 0 --commands"));
        box.run("room steer r.jsonl veto no").ok();
        assertThat(wait.join().ok()).contains("\"timed_out\": false", "\"kind\": \"veto\"");
    }

    /** The waiters' own time-out is an hour, since the read that follows a time-out would find the message anyway. */
    @RepeatedTest(10)
    void aWaitEndsAlsoBehindWaitsThatIgnoreTheMessage() {
        WaitRequest byTheAuthor = new WaitRequest(0, "ann", false, Duration.ofHours(1), PageLimits.NONE);
        try (RoomReader shared = reader) {
            List<CompletableFuture<WaitResult>> ignoring = Stream.generate(
                            () -> BlockedCall.start(() -> shared.await(byTheAuthor)))
                    .limit(8)
                    .toList();
            CompletableFuture<WaitResult> waiting =
                    BlockedCall.start(() -> shared.await(WaitRequest.forMessages(0, Duration.ofHours(1))));
            box.say("ann", "own");

            assertThat(waiting).succeedsWithin(Duration.ofSeconds(5));
            assertThat(seqs(waiting.join().page())).containsExactly(1L);
            assertThat(ignoring).noneMatch(CompletableFuture::isDone);
        }
    }
}
