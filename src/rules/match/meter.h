/* Counts the steps of one match, and remembers at which bytes it has passed each checkpoint. */
#ifndef RDT_RULES_MATCH_METER_H
#define RDT_RULES_MATCH_METER_H

#include "rules/match/checkpoints.h"

enum rdt_meter_answer {
	RDT_METER_GO_ON,
	RDT_METER_BACKTRACK,
	RDT_METER_STOP,
};

struct rdt_meter;

struct rdt_meter *rdt_meter_new(struct rdt_heap *heap);
/* Without `checkpoints`, nothing is remembered, and each byte that is passed counts as a step. */
void rdt_meter_start(struct rdt_meter *meter, const struct rdt_checkpoints *checkpoints,
                     size_t subject_bytes, size_t max_steps);
/* The match has reached a checkpoint at an offset of the subject. Never raises. */
enum rdt_meter_answer rdt_meter_pass(struct rdt_meter *meter, size_t checkpoint, size_t offset);

#endif
