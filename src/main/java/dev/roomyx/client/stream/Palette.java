package dev.roomyx.client.stream;

import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Vote;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.verdict.Standing;

/** The colours of people, message labels, candidates and seats. */
public final class Palette {
    /** Mid-tones, which read on dark and on light backgrounds. */
    private static final int[] PEOPLE = {39, 170, 36, 208, 105, 70, 204, 31, 137, 135};

    private Palette() {}

    /** The colour of an author. It follows the position in the roster, which never changes. */
    public static Style person(String from, Roster roster) {
        String id = roster.idOf(from);
        if (id.equals(Roster.OWNER)) {
            return Style.NOTICE;
        }
        if (id.equals(Roster.DISPATCHER)) {
            return Style.MUTED;
        }
        int place = roster.ids().indexOf(id);
        return Style.colored(PEOPLE[Math.floorMod(place >= 0 ? place : id.hashCode(), PEOPLE.length)]);
    }

    static Style label(Message message) {
        if (message.records(CommandKind.VETO) || message.vote() == Vote.NO || message.is(Kind.CHALLENGE)) {
            return Style.BAD;
        }
        if (message.command() != null || message.vote() == Vote.RESERVATIONS) {
            return Style.NOTICE;
        }
        if (message.vote() == Vote.YES) {
            return Style.GOOD;
        }
        return message.is(Kind.PITCH) ? Style.ACCENT : Style.MUTED;
    }

    public static Style standing(Standing standing) {
        return switch (standing) {
            case AGREED -> Style.GOOD.bold();
            case PASSED -> Style.GOOD;
            case BORDERLINE -> Style.NOTICE;
            case FAILED, VETOED -> Style.BAD;
            case UNSCORED, WITHDRAWN, SUPERSEDED -> Style.MUTED;
        };
    }

    public static Style seat(SeatStatus.State state) {
        return switch (state) {
            case THINKING -> Style.ACCENT;
            case IDLE -> Style.MUTED;
            case ABSENT -> Style.BAD;
        };
    }
}
