/*
 * In: records.
 * Out: an event for each known message, which engine.h then runs the rules on.
 * Uses: the rest of rules/ but load/; core, util.
 */
#ifndef RDT_RULES_RUN_RECOGNISE_H
#define RDT_RULES_RUN_RECOGNISE_H

#include "core/line_filter.h"
#include "core/meaning.h"
#include "core/notes.h"
#include "core/source.h"
#include "rules/rule.h"

/* How long a message waits for its next line. Some logs count in whole seconds. */
#define RDT_MESSAGE_PATIENCE_US 2000000

struct rdt_recogniser;

struct rdt_recogniser *rdt_recogniser_new(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                          bool exhaustive, struct rdt_event_sink sink);
/* Where to count and name the lines on which a pattern gives up. Call it before the first one. */
void rdt_recogniser_report_to(struct rdt_recogniser *recogniser, const struct rdt_sources *sources,
                              struct rdt_notes *notes);
/*
 * For the reader, to make the hints that spare rdt_recognise() its search. A line that one of
 * `notable` may match gets some too, and so is not passed over. That may be NULL.
 */
struct rdt_line_filter rdt_recogniser_filter(struct rdt_recogniser *recogniser,
                                             const struct rdt_patterns *notable);
/* For the reader, to use between records. */
struct rdt_lookup rdt_recogniser_lookup(struct rdt_recogniser *recogniser);
/* `watchers` are those of the record's scope whose patterns apply to it. */
void rdt_recognise(struct rdt_recogniser *recogniser, const struct rdt_record *record,
                   uint32_t watchers);
/* Ends the messages of several lines whose next line is overdue, or with `all` every one. */
void rdt_recogniser_flush(struct rdt_recogniser *recogniser, struct rdt_scope *scope, bool all);
/* Has it mark, by its id, each pattern that takes a line. `used` may be NULL. */
void rdt_recogniser_mark_used(struct rdt_recogniser *self, bool *used);

#endif
