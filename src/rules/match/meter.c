#include "rules/match/meter.h"

#define WORD_BITS 64

/* The words of a checkpoint's row that may have a bit set. */
struct span {
	size_t from, to;
};

struct rdt_meter {
	struct rdt_heap *heap;
	const struct rdt_checkpoints *checkpoints;
	size_t steps, max_steps;
	size_t offset;     /* of the last step */
	uint64_t *visited; /* a row for each checkpoint, with a bit for each offset */
	size_t rows, row_words, room;
	struct span used[RDT_MAX_CHECKPOINTS];
};

struct rdt_meter *rdt_meter_new(struct rdt_heap *heap)
{
	struct rdt_meter *meter = RDT_NEW(heap, struct rdt_meter);

	meter->heap = heap;
	return meter;
}

static void forget(struct rdt_meter *meter, size_t first_row, size_t end_row)
{
	for (size_t row = first_row; row < end_row; row++) {
		struct span *used = &meter->used[row];

		if (!used->to)
			continue;
		memset(meter->visited + row * meter->row_words + used->from, 0,
		       (used->to - used->from) * sizeof(*meter->visited));
		*used = (struct span){ 0, 0 };
	}
}

void rdt_meter_start(struct rdt_meter *meter, const struct rdt_checkpoints *checkpoints,
                     size_t subject_bytes, size_t max_steps)
{
	forget(meter, 0, meter->rows);
	meter->checkpoints = checkpoints;
	meter->steps = meter->offset = 0;
	meter->max_steps = max_steps;
	meter->rows = checkpoints ? checkpoints->count : 0;
	meter->row_words = subject_bytes / WORD_BITS + 1;

	size_t words = meter->rows * meter->row_words;

	if (words > meter->room) {
		uint64_t *visited = rdt_alloc(meter->heap, words * sizeof(*visited));

		rdt_free(meter->visited);
		meter->visited = visited;
		meter->room = words;
	}
}

static bool is_first_visit(struct rdt_meter *meter, size_t row, size_t offset)
{
	size_t at = offset / WORD_BITS;
	uint64_t *word = &meter->visited[row * meter->row_words + at];
	uint64_t bit = UINT64_C(1) << offset % WORD_BITS;
	struct span *used = &meter->used[row];

	if (*word & bit)
		return false;
	*word |= bit;
	if (!used->to || at < used->from)
		used->from = at;
	if (at >= used->to)
		used->to = at + 1;
	return true;
}

enum rdt_meter_answer rdt_meter_pass(struct rdt_meter *meter, size_t checkpoint, size_t offset)
{
	if (++meter->steps > meter->max_steps)
		return RDT_METER_STOP;
	if (!meter->checkpoints) {
		meter->steps += offset > meter->offset ? offset - meter->offset : 0;
		meter->offset = offset;
	} else if (meter->checkpoints->first_inside[checkpoint]) {
		forget(meter, meter->checkpoints->first_inside[checkpoint], checkpoint);
	} else if (checkpoint && !is_first_visit(meter, checkpoint, offset)) {
		return RDT_METER_BACKTRACK;
	}
	return RDT_METER_GO_ON;
}
