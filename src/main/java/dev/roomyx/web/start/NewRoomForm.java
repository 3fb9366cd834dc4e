package dev.roomyx.web.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.Person;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.memory.ReviewRecall;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.ProjectFiles;
import dev.roomyx.run.QuestionOpening;
import dev.roomyx.run.ReviewOpening;
import dev.roomyx.run.ReviewScope;
import dev.roomyx.run.RoomOpening;
import dev.roomyx.run.RunBounds;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunInputs;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.run.context.ContextText;
import dev.roomyx.text.SafeText;
import dev.roomyx.web.page.FormText;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.multipart.MultipartFile;

/**
 * The fields of the form that starts a room or a review. Only a room's question is needed. What cannot be used is refused with a
 * {@link FieldException} or a {@link SettingException}.
 *
 * @param request is new each time that the form is shown, so that sending it twice starts one room
 * @param options one on each line, like {@code files}
 * @param scope {@code branch}, {@code staged}, {@code range} or {@code files}. Only {@code range} reads the range.
 * @param allowLarge is sent by the button that answers the question before a large run
 */
record NewRoomForm(
        @Nullable String request,
        @Nullable String question,
        @Nullable String options,
        @Nullable Boolean quick,
        @Nullable String scope,
        @Nullable String range,
        @Nullable String focus,
        @Nullable String files,
        @Nullable String context,
        @Nullable List<MultipartFile> uploads,
        @Nullable List<SeatRows.@Nullable Row> seats,
        @Nullable Long maxRounds,
        @Nullable Long maxTokens,
        @Nullable Double maxCost,
        @Nullable Double maxMinutes,
        @Nullable Boolean allowLarge) {

    private static final String PASTED = "pasted text";

    /** Is equal for two submissions of the same form with the same content. */
    String identity() {
        List<String> names = uploadedFiles().stream()
                .map(file -> file.getOriginalFilename() + file.getSize())
                .toList();
        return Arrays.asList(
                        request,
                        question,
                        options,
                        quick,
                        scope,
                        range,
                        focus,
                        files,
                        context,
                        names,
                        seats,
                        maxRounds,
                        maxTokens,
                        maxCost,
                        maxMinutes)
                .toString();
    }

    QuestionOpening toQuestion() {
        String words = FormText.of(question);
        if (words.isEmpty()) {
            throw FormField.QUESTION.refusal("Give a question for the room to decide.");
        }
        return FormField.OPTIONS.read(() -> QuestionOpening.of(words, FormText.lines(options)));
    }

    /** Reads what is selected for a review. */
    ReviewOpening toReview(ProjectFiles project, boolean isInRepository) {
        ReviewScope.Source source = source();
        List<String> names = FormText.lines(files);
        if (source != ReviewScope.Source.FILES && !isInRepository) {
            throw FormField.SCOPE.refusal("This project is in no git repository. Choose “Whole files”, and name them.");
        }
        if (source == ReviewScope.Source.FILES && names.isEmpty()) {
            throw FormField.FILES.refusal("Name the files to review.");
        }
        if (source == ReviewScope.Source.RANGE && FormText.of(range).isEmpty()) {
            throw FormField.RANGE.refusal("Give a range of commits, such as main...HEAD.");
        }
        FormField.FILES.check(() -> project.requireInside(names));
        FormField chosen = source == ReviewScope.Source.FILES ? FormField.FILES : FormField.SCOPE;
        String commits = source == ReviewScope.Source.RANGE ? FormText.of(range) : "";
        Material material = chosen.read(() -> project.material(source, commits, names));
        if (material.isEmpty()) {
            throw chosen.refusal(nothingToReview(material));
        }
        return new ReviewOpening(material, FormText.orNull(focus), ReviewRecall.local(false));
    }

    private static String nothingToReview(Material material) {
        String reason = "There is nothing to review. Choose other changes, or other files.";
        List<String> leftOut = material.leftOut().stream()
                .map(file -> file.path() + " (" + file.reason() + ")")
                .toList();
        return leftOut.isEmpty() ? reason : reason + " Left out: " + SafeText.abridge(leftOut);
    }

    private ReviewScope.Source source() {
        return switch (FormText.of(scope)) {
            case "branch" -> ReviewScope.Source.BRANCH;
            case "staged" -> ReviewScope.Source.STAGED;
            case "range" -> ReviewScope.Source.RANGE;
            case "files" -> ReviewScope.Source.FILES;
            default -> throw FormField.SCOPE.refusal("Choose one.");
        };
    }

    /** Reads the named files, the pasted text and the uploads. In a review the named files are what is reviewed, and no context. */
    ContextReader readContext(ProjectFiles project, RunFormat format) {
        List<String> names = format == RunFormat.REVIEW ? List.of() : FormText.lines(files);
        ContextReader reader = FormField.FILES.read(() -> project.readerOf(names));
        FormField.FILES.check(() -> RunInputs.requireWithinLimit(reader.texts()));
        if (!FormText.of(context).isEmpty()) {
            FormField.CONTEXT.check(
                    () -> add(reader, PASTED, FormText.of(context).getBytes(UTF_8)));
        }
        for (MultipartFile file : uploadedFiles()) {
            String name = SafeText.line(String.valueOf(file.getOriginalFilename()));
            try {
                byte[] content = file.getBytes();
                FormField.UPLOADS.check(() -> add(reader, name, content));
            } catch (IOException e) {
                throw FormField.UPLOADS.refusal("Cannot read " + name + ": " + RoomyxException.reason(e) + ".");
            }
        }
        return reader;
    }

    private static void add(ContextReader reader, String name, byte[] content) {
        reader.addContent(name, content);
        RunInputs.requireWithinLimit(reader.texts());
    }

    /** A browser sends a part without a name if no file is chosen. */
    private List<MultipartFile> uploadedFiles() {
        return Objects.requireNonNullElse(uploads, List.<MultipartFile>of()).stream()
                .filter(file -> !FormText.of(file.getOriginalFilename()).isEmpty())
                .toList();
    }

    /**
     * Returns the request for a room with the form's seats and bounds.
     *
     * @param texts what every seat gets
     */
    NewRoom toRequest(RoomOpening opening, List<ContextText> texts, PersonaLibrary library) {
        List<Person> usual = opening.format().usualSeats();
        SeatRows rows = SeatRows.read(seats, usual, library);
        RunChoices choices = RunChoices.NONE
                .withSeats(rows.agents(), rows.personas())
                .withContext(texts)
                .withBounds(bounds(rows.agents()))
                .allowingLargeRun(Boolean.TRUE.equals(allowLarge));
        if (Boolean.TRUE.equals(quick) && opening.format() != RunFormat.REVIEW) {
            choices = choices.withFormat(RunFormat.QUICK);
        }
        boolean leftAsOffered = rows.people().equals(usual) && rows.agents().isEmpty();
        return NewRoom.of(opening, choices).withRoster(leftAsOffered ? List.of() : rows.people());
    }

    private RunBounds bounds(Map<String, String> agents) {
        RunBounds bounds = new RunBounds(maxRounds, maxTokens, maxCost, maxMinutes, null);
        return agents.containsValue(SeatSettings.OUTSIDE) ? bounds.withTimeForAPerson() : bounds;
    }
}
