/* Finds the messages that only BAD has: by their shapes, or in a saved model by their events. */
#include "db/read/event_summaries.h"
#include "output/inspect/diff/diff.h"
#include "rules/rule.h"

#define MAX_GOOD_SHAPES 250000
#define MAX_NEW_SHAPES 10000

struct rdt_shapes {
	struct rdt_diff *diff;
	struct rdt_buf shape;
	struct rdt_map good, fresh; /* by hash; `fresh` gives an index of diff->messages */
	bool good_cut, fresh_cut;
};

struct rdt_shapes *rdt_shapes_new(struct rdt_diff *diff)
{
	struct rdt_shapes *shapes = RDT_NEW(diff->heap, struct rdt_shapes);

	shapes->diff = diff;
	shapes->shape.heap = shapes->good.heap = shapes->fresh.heap = diff->heap;
	return shapes;
}

/* Stacks are compared through their findings, since stale frames differ in every report. */
static bool is_frame(struct rdt_str shape)
{
	(void)rdt_str_take(&shape, "? ");
	const char *plus = memchr(shape.ptr, '+', shape.len);

	return plus && !memchr(shape.ptr, ' ', (size_t)(plus - shape.ptr)) &&
	       (rdt_glob("?*+#", shape) || rdt_glob("?*+# [*]", shape));
}

static uint64_t hash_of(struct rdt_shapes *shapes, const struct rdt_record *record)
{
	rdt_shape_of(&shapes->shape, record->message);
	return rdt_hash(RDT_HASH_START, rdt_buf_str(&shapes->shape));
}

void rdt_shapes_observe_good(void *observer, const struct rdt_record *record)
{
	struct rdt_shapes *shapes = observer;
	struct rdt_diff *diff = shapes->diff;

	if (shapes->good_cut)
		return;
	uint64_t hash = hash_of(shapes, record);

	rdt_map_put(&shapes->good, RDT_BYTES(hash), shapes);
	shapes->good_cut = shapes->good.count > MAX_GOOD_SHAPES;
	if (shapes->good_cut)
		rdt_diff_note(diff,
		              "GOOD has more than %d shapes of message, so messages are "
		              "not compared.",
		              MAX_GOOD_SHAPES);
}

static void add_shape(struct rdt_shapes *shapes, struct rdt_str key,
                      const struct rdt_record *record)
{
	struct rdt_diff *diff = shapes->diff;

	if (diff->messages.count == MAX_NEW_SHAPES) {
		if (!shapes->fresh_cut)
			rdt_diff_note(diff, "Only the first %d new shapes of message are kept.",
			              MAX_NEW_SHAPES);
		shapes->fresh_cut = true;
		return;
	}
	size_t *index = RDT_NEW(diff->heap, size_t);
	struct rdt_diff_message message = { rdt_strdup(diff->heap, rdt_buf_str(&shapes->shape)),
		                            (int64_t)record->repeats,
		                            .at = RDT_DIFF_PLACE(record->line.at) };

	message.first = rdt_str_of(diff->redactor ? rdt_strdup(diff->heap, record->message) : NULL);
	*index = diff->messages.count;
	rdt_map_put(&shapes->fresh, key, index);
	rdt_vec_push(diff->heap, &diff->messages, message);
}

void rdt_shapes_observe_bad(void *observer, const struct rdt_record *record)
{
	struct rdt_shapes *shapes = observer;

	if (shapes->good_cut || !record->message.len)
		return;
	uint64_t hash = hash_of(shapes, record);
	struct rdt_str key = RDT_BYTES(hash);

	if (rdt_map_get(&shapes->good, key) || is_frame(rdt_buf_str(&shapes->shape)))
		return;
	const size_t *index = rdt_map_get(&shapes->fresh, key);

	if (index)
		shapes->diff->messages.at[*index].count += (int64_t)record->repeats;
	else
		add_shape(shapes, key, record);
}

/* An event that a tracker derived quotes a line that may well be in both runs. */
static bool is_derived(struct rdt_str name)
{
	for (size_t i = 0; rdt_trackers[i]; i++)
		for (const char *const *emitted = rdt_trackers[i]->emits; *emitted; emitted++)
			if (rdt_str_is(name, *emitted))
				return true;
	return false;
}

void rdt_diff_events(struct rdt_diff *diff)
{
	struct rdt_heap *heap = diff->heap;
	struct rdt_map seen = { .heap = heap };
	struct rdt_buf shape = { .heap = heap };
	const struct rdt_event_summary *event =
		rdt_read_event_names(heap, diff->runs[RDT_GOOD].model);

	while (rdt_cursor_next(event))
		rdt_map_put(&seen, rdt_str_of(event->name), diff);
	event = rdt_read_event_counts(heap, diff->runs[RDT_BAD].model);
	while (rdt_cursor_next(event)) {
		if (rdt_map_get(&seen, rdt_str_of(event->name)) ||
		    is_derived(rdt_str_of(event->name)))
			continue;
		rdt_shape_of(&shape, rdt_str_of(event->text));
		struct rdt_str text = rdt_buf_str(&shape);

		/* The text includes the line's prefix. A bare time stamp says nothing. */
		(void)rdt_str_take(&text, "[#] ");
		rdt_vec_push(heap, &diff->messages,
		             (struct rdt_diff_message){ rdt_strdup(heap, text), event->count,
		                                        RDT_DIFF_PLACE(event->at), RDT_STR("") });
	}
	rdt_diff_note(diff,
	              "A database holds only the messages that its rules know, so only those are "
	              "compared, by kind. Give two logs to compare all.");
}
