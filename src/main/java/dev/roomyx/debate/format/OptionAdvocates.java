package dev.roomyx.debate.format;

import dev.roomyx.log.Roster;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Deals the owner's pitches out to the seats, which argue for them in the owner's place. */
final class OptionAdvocates {
    private final List<String> seats;
    private final List<Long> ownersPitches;

    OptionAdvocates(Roster roster, Verdict verdict) {
        this.seats = roster.ids();
        this.ownersPitches = verdict.candidates().stream()
                .filter(candidate -> candidate.from().equals(Roster.OWNER))
                .map(Candidate::seq)
                .toList();
    }

    /** The pitches that a seat argues for. Every pitch has an advocate, and every seat a pitch. */
    List<Long> pitchesOf(String seat) {
        int place = seats.indexOf(seat);
        return IntStream.range(0, ownersPitches.size())
                .filter(index -> index % seats.size() == place || index == place % ownersPitches.size())
                .mapToObj(ownersPitches::get)
                .toList();
    }

    /** All the seats, starting with the first advocate of one of the owner's pitches. */
    List<String> inTurnFor(Candidate ownersPitch) {
        List<String> inTurn = new ArrayList<>(seats);
        Collections.rotate(inTurn, -ownersPitches.indexOf(ownersPitch.seq()));
        return inTurn;
    }
}
