package dev.roomyx.cli.host;

import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.json.JsonObject;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code host cron} and {@code host workflow} commands, for what agents have scheduled or scripted. */
public final class HostJobCommands {
    private static final String JOB = "The job's id, from `roomyx host cron`.";
    private static final Listing JOBS = new Listing(
            List.of("ID", "OWNER", "SCHEDULE", "ZONE", "NEXT RUN", "WHAT"),
            "There are no cron jobs.",
            job -> List.of(
                    job.string("id"),
                    job.string("owner"),
                    job.string("cron"),
                    job.string("tz"),
                    job.isTrue("enabled") ? job.string("next_run") : "disabled",
                    job.string(job.has("title") ? "title" : "prompt")));
    private static final Listing RUNS = new Listing(
            List.of("ID", "OWNER", "NAME", "STATE", "STARTED", "PROGRESS"),
            "There are no workflow runs.",
            run -> List.of(
                    run.string("run_id"),
                    run.string("owner"),
                    run.string("name"),
                    run.string("status"),
                    run.string("started_at"),
                    HostStatusText.progressOf(run)));

    private final CommandEnvironment environment;

    HostJobCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "cron", "list"},
            description = "List the cron jobs: prompts that run on a schedule.")
    void listJobs(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        JsonObject found = flag.client(environment).call("cron_jobs", new JsonObject().put("dispatcher", dispatcher));
        JOBS.print(environment, found.items("jobs", JsonObject.class), json);
    }

    @Command(
            name = {"host", "cron"},
            description = "The same as `host cron list`.")
    void listJobsByDefault(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        listJobs(dispatcher, json, flag);
    }

    @Command(
            name = {"host", "cron", "disable"},
            description = "Turn a cron job off.")
    void disable(@Argument(index = 0, description = JOB) String id, HostFlag flag) {
        flag.client(environment)
                .call("set_cron_job", new JsonObject().put("id", id).put("enabled", false));
        environment.print("Disabled " + id + ".");
    }

    @Command(
            name = {"host", "cron", "enable"},
            description = "Turn a cron job on again.")
    void enable(@Argument(index = 0, description = JOB) String id, HostFlag flag) {
        flag.client(environment)
                .call("set_cron_job", new JsonObject().put("id", id).put("enabled", true));
        environment.print("Enabled " + id + ".");
    }

    @Command(
            name = {"host", "workflow", "list"},
            description = "List the workflows: scripts that start agents.",
            help = "It shows those that run, and the latest that have ended.")
    void listRuns(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        JsonObject found = flag.client(environment).call("workflows", new JsonObject().put("dispatcher", dispatcher));
        RUNS.print(environment, found.items("runs", JsonObject.class), json);
    }

    @Command(
            name = {"host", "workflow"},
            description = "The same as `host workflow list`.")
    void listRunsByDefault(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = HostCommands.ONE_DISPATCHER)
                    @Nullable
                    String dispatcher,
            @Option(description = "Print JSON.") boolean json,
            HostFlag flag) {
        listRuns(dispatcher, json, flag);
    }

    @Command(
            name = {"host", "workflow", "stop"},
            description = "Stop a workflow, and close its agents.",
            help = "The agent that started it is told.")
    void stop(
            @Argument(index = 0, description = "The workflow's id, from `roomyx host workflow`.") String id,
            HostFlag flag) {
        JsonObject run = flag.client(environment).call("stop_workflow", new JsonObject().put("id", id));
        environment.print("The workflow " + id + " is " + run.string("status") + ".");
    }
}
