package dev.roomyx.channel.feishu.access;

/** Decides who is heard. These are all of the rules, in their order. */
public final class AccessPolicy {
    /** What becomes of a message. Only an admitted one reaches an agent. */
    public enum Decision {
        ADMIT,
        DROP,
        PAIR,
        INTRODUCE
    }

    private AccessPolicy() {}

    public static Decision decide(Access access, AccessRequest request) {
        return switch (request.sender()) {
            case PERSON -> request.inGroup() ? personInGroup(access, request) : direct(access, request);
            case BOT -> bot(access, request);
            case UNKNOWN -> Decision.DROP;
        };
    }

    private static Decision personInGroup(Access access, AccessRequest request) {
        if ((access.requireMention() && !request.mentionsUs()) || isGroupBlocked(access, request.chatId())) {
            return Decision.DROP;
        }
        Decision decision = access.allowChats().contains(request.chatId()) ? Decision.ADMIT : direct(access, request);
        return decision == Decision.ADMIT
                        && request.introduces()
                        && access.allowUsers().contains(request.senderId())
                ? Decision.INTRODUCE
                : decision;
    }

    private static Decision direct(Access access, AccessRequest request) {
        boolean allowed = access.allowUsers().contains(request.senderId());
        return switch (access.direct()) {
            case DISABLED -> Decision.DROP;
            case ALL -> Decision.ADMIT;
            case ALLOWLIST -> allowed ? Decision.ADMIT : Decision.DROP;
            case PAIRING -> allowed ? Decision.ADMIT : Decision.PAIR;
        };
    }

    /** An introduction lasts while the chat is open and whoever made it is still allowed. */
    private static Decision bot(Access access, AccessRequest request) {
        boolean vouchedFor =
                request.introducedBy() != null && access.allowUsers().contains(request.introducedBy());
        return request.inGroup() && request.mentionsUs() && vouchedFor && !isGroupBlocked(access, request.chatId())
                ? Decision.ADMIT
                : Decision.DROP;
    }

    private static boolean isGroupBlocked(Access access, String chatId) {
        return access.group() == Access.GroupPolicy.BLOCK
                || (access.group() == Access.GroupPolicy.ALLOWLIST
                        && !access.allowChats().contains(chatId));
    }
}
