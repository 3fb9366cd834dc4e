package dev.roomyx.web.start;

import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.ProjectFiles;
import dev.roomyx.run.ReviewOpening;
import dev.roomyx.run.RoomOpening;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunPreview;
import dev.roomyx.run.RunService;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Service;

/** Estimates and starts the room that a form asks for. Both read the form in the same way, so what is estimated is what runs. */
@Service
final class NewRoomService {
    private final StartedRooms started = new StartedRooms();
    private final RoomService rooms;
    private final DetachedLauncher launcher;
    private final RoomCatalog catalog;
    private final LogFolder folder;
    private final RunEnvironment environment;
    private final ProjectFiles files;

    NewRoomService(
            RoomService rooms,
            DetachedLauncher launcher,
            RoomCatalog catalog,
            LogFolder folder,
            CommandEnvironment command) {
        this.rooms = rooms;
        this.launcher = launcher;
        this.catalog = catalog;
        this.folder = folder;
        this.environment = RunEnvironment.of(command).withNames(FormSettingNames.INSTANCE);
        this.files = new ProjectFiles(environment);
    }

    /** Says what the form's room would send and use. It calls no model, and writes no file. */
    EstimateView estimate(NewRoomForm form, RunFormat format) {
        RoomOpening opening = openingOf(form, format);
        ContextReader context = form.readContext(files, format);
        List<String> notes = new ArrayList<>();
        RunPreview preview = runs(notes::add).preview(form.toRequest(opening, context.texts(), personas()));
        List<OmittedFile> leftOut = context.leftOut().stream()
                .map(file -> OmittedFile.harmless(file.name(), file.reason()))
                .toList();
        String subject =
                opening instanceof ReviewOpening review ? review.material().subject() : null;
        return new EstimateView(subject, preview.leavingOut(leftOut), notes);
    }

    /** Starts the form's room, unless the same form has done so already, and returns the path of its page. */
    String start(NewRoomForm form, RunFormat format) {
        return started.startOnce(form.identity(), () -> {
            NewRoom request = form.toRequest(
                    openingOf(form, format), form.readContext(files, format).texts(), personas());
            return catalog.add(runs(note -> {}).start(request, launcher).log().path());
        });
    }

    boolean isInRepository() {
        return Git.isInRepository(FileNames.real(environment.workingDirectory()));
    }

    PersonaLibrary personas() {
        return new PersonaLibrary(environment.project(), environment.home());
    }

    private RoomOpening openingOf(NewRoomForm form, RunFormat format) {
        return format == RunFormat.REVIEW ? form.toReview(files, isInRepository()) : form.toQuestion();
    }

    private RunService runs(Consumer<String> notes) {
        return new RunService(rooms, folder, environment.withNotes(notes));
    }
}
