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

    public static Decision decide(Access access, AccessRequest knock) {
        return switch (knock.sender()) {
            case PERSON -> knock.inGroup() ? personInGroup(access, knock) : direct(access, knock);
            case BOT -> bot(access, knock);
            case UNKNOWN -> Decision.DROP;
        };
    }

    private static Decision personInGroup(Access access, AccessRequest knock) {
        if ((access.requireMention() && !knock.mentionsUs()) || isClosed(access, knock.chatId())) {
            return Decision.DROP;
        }
        Decision decision = access.allowChats().contains(knock.chatId()) ? Decision.ADMIT : direct(access, knock);
        return decision == Decision.ADMIT
                        && knock.introduces()
                        && access.allowUsers().contains(knock.senderId())
                ? Decision.INTRODUCE
                : decision;
    }

    private static Decision direct(Access access, AccessRequest knock) {
        boolean allowed = access.allowUsers().contains(knock.senderId());
        return switch (access.direct()) {
            case DISABLED -> Decision.DROP;
            case ALL -> Decision.ADMIT;
            case ALLOWLIST -> allowed ? Decision.ADMIT : Decision.DROP;
            case PAIRING -> allowed ? Decision.ADMIT : Decision.PAIR;
        };
    }

    /** An introduction lasts while the chat is open and whoever made it is still allowed. */
    private static Decision bot(Access access, AccessRequest knock) {
        boolean vouchedFor = knock.introducedBy() != null && access.allowUsers().contains(knock.introducedBy());
        return knock.inGroup() && knock.mentionsUs() && vouchedFor && !isClosed(access, knock.chatId())
                ? Decision.ADMIT
                : Decision.DROP;
    }

    private static boolean isClosed(Access access, String chatId) {
        return access.group() == Access.GroupPolicy.BLOCK
                || (access.group() == Access.GroupPolicy.ALLOWLIST
                        && !access.allowChats().contains(chatId));
    }
}
