/*
 * In: the prefixes of each line.
 * Out: the host and boot that it belongs to, and a scope for each.
 * Uses: log/format, core, util.
 */
#ifndef RDT_LOG_BOOTS_BOOTS_H
#define RDT_LOG_BOOTS_BOOTS_H

#include "log/boots/timeline.h"
#include "log/format/notices.h"

void rdt_boots_init(struct rdt_boots *boots, struct rdt_heap *heap, struct rdt_record_sink sink,
                    struct rdt_notes *notes, struct rdt_calendar calendar);
/* `host`, which may be empty, is for the lines before any that names one. */
void rdt_boots_begin(struct rdt_boots *boots, uint32_t source, struct rdt_str host);
/* Completes its date, and counts it into its timeline, which starts again at a reboot. */
struct rdt_timeline *rdt_boots_place(struct rdt_boots *boots, struct rdt_prefix *prefix,
                                     const struct rdt_notice *notice,
                                     const struct rdt_placing *placing);
/* Gives the timeline its scope. */
void rdt_boots_open(struct rdt_boots *boots, struct rdt_timeline *timeline);
void rdt_boots_finish(struct rdt_boots *boots);

#endif
