package dev.roomyx.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.lookup.LookupFormat;
import dev.roomyx.debate.lookup.LookupService;
import dev.roomyx.debate.lookup.RepositoryFiles;
import dev.roomyx.debate.lookup.RepositoryState;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Act;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Turn;
import dev.roomyx.platform.git.Git;
import dev.roomyx.review.format.ReviewFormat;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialFile;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.text.Keyword;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The list of the formats in which a room can be held. The methods describe a debate, and a format overrides those in which
 * it differs.
 */
public enum RunFormat implements Keyword {
    /** The full debate, or the choice among the owner's options if the log has any. */
    DEBATE,

    /** Drafts, checks, a merge and a vote on the merged text. */
    ASK {
        @Override
        DebateFormat questionRules(boolean hasOptions) {
            return Formats.merge(true);
        }

        @Override
        public List<String> phases(RoomLog log) {
            return List.of("pitch", "score", Turn.MERGE_PHASE, "vote");
        }
    },

    /** Drafts, checks and a merge, or only the scores of the owner's options and the brief. */
    QUICK {
        @Override
        DebateFormat questionRules(boolean hasOptions) {
            return hasOptions ? Formats.quickChoice() : Formats.merge(false);
        }

        @Override
        RunFormat after(StopReason end, RoomLog log) {
            if (end != StopReason.SCORED && end != StopReason.MERGED) {
                return this;
            }
            return hasOptions(log) ? DEBATE : ASK;
        }

        @Override
        public List<String> phases(RoomLog log) {
            return hasOptions(log) ? List.of("score", Turn.BRIEF_PHASE) : List.of("pitch", "score", Turn.MERGE_PHASE);
        }
    },

    /** Sealed findings on each part of a change, and the other seats' votes on them. */
    REVIEW {
        @Override
        DebateFormat rules(RoomLog log) {
            return ReviewFormat.of(materialOf(log));
        }

        @Override
        DebateFormat followUpRules(RoomLog log) {
            return ReviewFormat.followUp(materialOf(log));
        }

        @Override
        LookupScope usualLookups() {
            return LookupScope.PROJECT;
        }

        @Override
        DebateFormat withLookups(DebateFormat rules, Git git, Path root, Predicate<String> isHidden) {
            RepositoryFiles files = ((ReviewFormat) rules).material().repositoryAt(git, root, isHidden);
            return files == null ? rules : new LookupFormat(rules, new LookupService(files), false);
        }

        @Override
        RoomResult resultOf(RoomLog log) {
            return new FindingsResult(log, requireNonNull(ReviewResult.of(log)));
        }

        @Override
        ProjectSettings settings(@Nullable String base, RunEnvironment environment) {
            return ProjectSettings.before(base, environment);
        }

        @Override
        @Nullable
        String baseOf(RoomLog log) {
            return requireNonNull(planOf(log)).base();
        }

        @Override
        void protectStored(PrivateRoomFiles files) {
            files.protectStoredReview();
        }

        @Override
        public List<Person> usualSeats() {
            return AgentSeatFactory.REVIEW_ROSTER;
        }

        @Override
        public List<String> phases(RoomLog log) {
            return List.of(Turn.FIND_PHASE, Turn.VERIFY_PHASE);
        }

        @Override
        public String command() {
            return "review";
        }
    };

    /** Returns the format that a log shows. Of a question it shows only that it is no review, and the spec says the rest. */
    public static RunFormat of(RoomLog log) {
        return planOf(log) == null ? DEBATE : REVIEW;
    }

    /** Returns the rules by which the seats take their turns. */
    DebateFormat rules(RoomLog log) {
        return questionRules(hasOptions(log));
    }

    /** Returns the rules for a question, on which the owner may have given the only candidates. */
    DebateFormat questionRules(boolean hasOptions) {
        return Formats.full();
    }

    /** Returns the rules of a run in which the seats only reply to the owner. */
    DebateFormat followUpRules(RoomLog log) {
        return Formats.followUp();
    }

    /** Returns what the seats of a new room may look up, unless the caller chooses. */
    LookupScope usualLookups() {
        return LookupScope.NONE;
    }

    /** Lets the seats of some rules look up the files of the working tree at {@code root}, except for the hidden ones. */
    DebateFormat withLookups(DebateFormat rules, Git git, Path root, Predicate<String> isHidden) {
        RepositoryFiles files =
                new RepositoryFiles(git, root, RepositoryState.ofWorkingTree(git, root), Map.of(), isHidden);
        return new LookupFormat(rules, new LookupService(files), true);
    }

    /** Returns the format in which a room goes on after a run that ended for this reason. */
    RunFormat after(StopReason end, RoomLog log) {
        return this;
    }

    RoomResult resultOf(RoomLog log) {
        return new AnswerResult(log, Answer.of(log));
    }

    /** Reads the config and the personas that apply to a room with this {@linkplain RoomOpening#base base}. */
    ProjectSettings settings(@Nullable String base, RunEnvironment environment) {
        return ProjectSettings.current(environment);
    }

    /** Returns the {@linkplain RoomOpening#base base} that a room was opened with. */
    @Nullable
    String baseOf(RoomLog log) {
        return null;
    }

    /** Protects the files of a room that exists, which an earlier release may have left open. */
    void protectStored(PrivateRoomFiles files) {}

    /** Returns whether a room of this format can go on in another. */
    boolean canBecome(RunFormat other) {
        return command().equals(other.command());
    }

    /** Returns the participants of a room that names none. */
    public List<Person> usualSeats() {
        return AgentSeatFactory.DEFAULT_ROSTER;
    }

    /** Returns the phases of a round, in their order. */
    public List<String> phases(RoomLog log) {
        return List.of("pitch", "challenge", "answer", "score", "vote", Turn.BRIEF_PHASE);
    }

    /** Returns the command that starts and continues such a room. */
    public String command() {
        return "ask";
    }

    /** Returns the text that a review is about, as it was when the review began. */
    public static Material materialOf(RoomLog log) {
        ReviewPlan plan = planOf(log);
        if (plan == null) {
            throw new RoomyxException(log.path() + " is not a review.");
        }
        return new MaterialFile(log.path()).read(plan);
    }

    private static boolean hasOptions(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            Message first = snapshot.preview(1);
            return first != null && first.does(Act.OPTION);
        }
    }

    private static @Nullable ReviewPlan planOf(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            return ReviewPlan.of(snapshot);
        }
    }
}
