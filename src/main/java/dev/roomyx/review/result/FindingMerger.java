package dev.roomyx.review.result;

import java.util.List;

/** Decides which reports of a review are the same fault, and what the votes on them come to. */
interface FindingMerger {

    /** Returns one finding for each fault, in no particular order. */
    List<Finding> merge(ReportLedger ledger);
}
