package dev.roomyx.host;

import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.DispatcherStateRepository;
import dev.roomyx.host.approval.ApprovalService;
import dev.roomyx.host.chat.ChannelHostFactory;
import dev.roomyx.host.chat.ChannelIntake;
import dev.roomyx.host.chat.ChannelRegistry;
import dev.roomyx.host.chat.ChannelTeams;
import dev.roomyx.host.chat.ChatCommands;
import dev.roomyx.host.chat.LocalReplyRepository;
import dev.roomyx.host.chat.NoticeSender;
import dev.roomyx.host.chat.ReplyService;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.ChannelInbox;
import dev.roomyx.host.inbox.ChatRepository;
import dev.roomyx.host.inbox.InputQueries;
import dev.roomyx.host.inbox.ReplyTracker;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.notice.NoticeRepository;
import dev.roomyx.host.notice.ReplyReminder;
import dev.roomyx.host.rooms.HostedRoomEndpoints;
import dev.roomyx.host.rooms.HostedRoomRepository;
import dev.roomyx.host.rooms.HostedRoomRunner;
import dev.roomyx.host.rooms.HostedRoomService;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.host.supervision.AgentWorkerFactory;
import dev.roomyx.host.supervision.EventRecorder;
import dev.roomyx.host.supervision.PausePolicy;
import dev.roomyx.host.supervision.TurnRecorder;
import dev.roomyx.host.supervision.WorkerServices;
import dev.roomyx.host.team.TeamService;
import dev.roomyx.host.teammate.AgentQueries;
import dev.roomyx.host.teammate.RuntimeCatalog;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.host.teammate.WorktreeQueries;
import dev.roomyx.host.teammate.WorktreeService;
import dev.roomyx.host.usage.UsageService;
import dev.roomyx.host.workflow.WorkflowService;
import java.time.Clock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;

/** The host's repositories and services. Each is a plain class whose one constructor names what it needs. */
@Configuration(proxyBeanMethods = false)
@Profile("host")
@Import({
    AgentRepository.class,
    ActivityRepository.class,
    DispatcherStateRepository.class,
    LocalReplyRepository.class,
    AgentInbox.class,
    ChannelInbox.class,
    InputQueries.class,
    ChatRepository.class,
    ReplyTracker.class,
    NoticeRepository.class,
    ChatNotifier.class,
    ReplyReminder.class,
    UsageService.class,
    ApprovalService.class,
    AgentQueries.class,
    AgentTokens.class,
    RoleAgentLauncher.class,
    EventRecorder.class,
    TurnRecorder.class,
    PausePolicy.class,
    WorkerServices.class,
    AgentWorkerFactory.class,
    AgentSupervisor.class,
    RuntimeCatalog.class,
    WorktreeQueries.class,
    WorktreeService.class,
    TeammateService.class,
    TeamService.class,
    CronJobs.class,
    ChannelTeams.class,
    ChatCommands.class,
    ChannelIntake.class,
    ChannelHostFactory.class,
    ChannelRegistry.class,
    ReplyService.class,
    NoticeSender.class,
    HostedRoomRepository.class,
    HostedRoomEndpoints.class,
    HostedRoomRunner.class,
    HostedRoomService.class
})
class HostServicesConfiguration {
    private static final Duration SCRIPT_STEP_LIMIT = Duration.ofSeconds(10);

    @Bean
    WorkflowService workflowService(HostDatabase database, AgentInbox inbox, TeammateService teammates, Clock clock) {
        return new WorkflowService(database, inbox, teammates, clock, SCRIPT_STEP_LIMIT);
    }
}
