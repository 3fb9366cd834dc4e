package dev.roomyx.workspace;

import dev.roomyx.log.GoalEdit;
import dev.roomyx.owner.Order;
import dev.roomyx.secret.SecretScanner;
import org.jspecify.annotations.Nullable;

/** Masks the keys in what an owner types, before it is stored. */
public final class OwnerWords {

    private OwnerWords() {}

    /** Returns a goal edit with the keys in its texts masked. */
    public static GoalEdit withoutKeys(GoalEdit edit) {
        return new GoalEdit(
                withoutKeys(edit.statement()),
                withoutKeys(edit.criteria()),
                edit.pass(),
                edit.fail(),
                edit.max(),
                edit.quorum());
    }

    /** Returns an order with the keys in its texts masked. */
    static Order withoutKeys(Order order) {
        GoalEdit goal = order.goal();
        return new Order(
                order.kind(),
                SecretScanner.mask(order.body()),
                order.targetSeq(),
                goal == null ? null : withoutKeys(goal),
                order.add(),
                order.to());
    }

    /** Returns a text with its keys masked, or {@code null} for none. */
    public static @Nullable String withoutKeys(@Nullable String text) {
        return text == null ? null : SecretScanner.mask(text);
    }
}
