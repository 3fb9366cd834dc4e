package dev.roomyx.host.approval;

/** What happens to a request for permission. A listener must not block. */
public sealed interface ApprovalEvent {
    /** The request has begun to wait. */
    record Asked(PendingApproval approval) implements ApprovalEvent {}

    /** The request no longer waits. The outcome is a few words to show, such as {@code denied}. */
    record Closed(PendingApproval approval, String outcome) implements ApprovalEvent {}
}
