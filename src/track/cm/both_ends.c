/* Lines up the logs of a host and its target, and says how far that can be trusted. */
#include "track/cm/both_ends.h"
#include "track/cm/offset.h"
#include "track/cm/preview.h"

#include <stdlib.h>

/* The passive side makes a controller shortly before the active side asks for its queues. */
#define CREATION_US 200000
/* How long a refusal may take to reach the active side's log. */
#define REFUSAL_US 100000
#define BURST_GAP_US RDT_SECOND_US
#define MAX_DRIFT_PPM 200
/* The error that is assumed between the dates of two machines. */
#define WALL_ERROR_US RDT_SECOND_US

struct alignment {
	struct rdt_cm_recording *active, *passive;
	enum rdt_basis basis;
	struct rdt_cm_offset offset;
	int64_t wall_us; /* the offset by the dates, or RDT_UNKNOWN */
	struct rdt_cm_connects marks;
};

static bool does(const struct rdt_cm_recorded *message, const char *verb)
{
	return message->role && !strcmp(message->role->verb->name, verb) &&
	       message->time_us != RDT_UNKNOWN;
}

static int64_t event_of(const struct rdt_cm_recorded *message)
{
	return does(message, "event") ? rdt_value_int(rdt_fields_get(message->fields, "event"))
	                              : RDT_UNKNOWN;
}

static struct rdt_cm_connects queue_marks(struct rdt_heap *heap, const struct alignment *alignment)
{
	struct rdt_map waiting = { .heap = heap };
	struct rdt_cm_connects marks = { 0 };

	rdt_vec_each(message, &alignment->active->messages) {
		if (event_of(message) == RDT_UNKNOWN)
			continue;
		struct rdt_str id = rdt_fields_get(message->fields, "id").text;
		const struct rdt_cm_recorded *asked = rdt_map_remove(&waiting, id);

		if (event_of(message) == RDT_CM_ROUTE_RESOLVED)
			rdt_map_put(&waiting, id, message);
		else if (asked && event_of(message) == RDT_CM_ESTABLISHED)
			rdt_vec_push(heap, &marks.windows,
			             (struct rdt_cm_window){ asked->time_us, message->time_us });
	}
	rdt_vec_each(message, &alignment->passive->messages)
		if (event_of(message) == RDT_CM_CONNECT_REQUEST)
			rdt_vec_push(heap, &marks.requests_us, message->time_us);
	return marks;
}

static struct rdt_cm_connects controller_marks(struct rdt_heap *heap,
                                               const struct alignment *alignment)
{
	struct rdt_cm_connects marks = { 0 };

	rdt_vec_each(message, &alignment->active->messages)
		if (does(message, "queues"))
			rdt_vec_push(heap, &marks.windows,
			             (struct rdt_cm_window){ message->time_us - CREATION_US,
			                                     message->time_us });
	rdt_vec_each(message, &alignment->passive->messages)
		if (does(message, "created"))
			rdt_vec_push(heap, &marks.requests_us, message->time_us);
	return marks;
}

static struct rdt_str refusal_of(struct rdt_buf *text, const struct rdt_cm_recorded *message)
{
	text->len = 0;
	if (does(message, "refusal"))
		rdt_value_print(text, rdt_fields_get(message->fields, "refusal"));
	return rdt_buf_str(text);
}

/* Only refusals that both sides name alike. */
static struct rdt_cm_connects refusal_marks(struct rdt_heap *heap,
                                            const struct alignment *alignment)
{
	struct rdt_map sent = { .heap = heap }, received = { .heap = heap };
	struct rdt_buf text = { .heap = heap };
	struct rdt_cm_connects marks = { 0 };

	rdt_vec_each(message, &alignment->passive->messages)
		if (refusal_of(&text, message).len)
			rdt_map_put(&sent, rdt_buf_str(&text), message);
	rdt_vec_each(message, &alignment->active->messages) {
		if (!rdt_map_get(&sent, refusal_of(&text, message)))
			continue;
		rdt_map_put(&received, rdt_buf_str(&text), message);
		rdt_vec_push(
			heap, &marks.windows,
			(struct rdt_cm_window){ message->time_us - REFUSAL_US, message->time_us });
	}
	rdt_vec_each(message, &alignment->passive->messages)
		if (rdt_map_get(&received, refusal_of(&text, message)))
			rdt_vec_push(heap, &marks.requests_us, message->time_us);
	return marks;
}

static bool fits_dates(const struct alignment *alignment)
{
	return alignment->wall_us != RDT_UNKNOWN &&
	       llabs(alignment->offset.offset_us - alignment->wall_us) <= 2 * WALL_ERROR_US;
}

/* Any single connect fits any other, so an offset that the dates contradict needs more. */
static bool try_marks(struct rdt_heap *heap, struct alignment *alignment,
                      struct rdt_cm_connects marks, enum rdt_basis basis)
{
	size_t most = RDT_MIN(marks.windows.count, marks.requests_us.count);

	alignment->marks = marks;
	alignment->offset = rdt_cm_find_offset(heap, marks, alignment->wall_us);
	size_t fitting = alignment->offset.fitting;
	bool convincing = !alignment->offset.ambiguous && (fitting > 2 || fitting == most) &&
	                  (fitting > 1 || alignment->wall_us == RDT_UNKNOWN);

	if (fitting && (convincing || fits_dates(alignment)))
		alignment->basis = basis;
	return alignment->basis != RDT_BY_NOTHING;
}

static bool share_transport(const struct alignment *alignment)
{
	const struct rdt_cm_transport *tried = NULL;

	rdt_vec_each(one, &alignment->active->messages) {
		if (!one->role || one->role->transport == tried)
			continue;
		tried = one->role->transport;
		rdt_vec_each(other, &alignment->passive->messages)
			if (other->role && other->role->transport == tried)
				return true;
	}
	return false;
}

static bool overlap(const struct alignment *alignment, int64_t offset_us)
{
	const struct rdt_cm_recording *active = alignment->active, *passive = alignment->passive;
	int64_t from_us = active->messages.at[0].time_us,
		other_us = passive->messages.at[0].time_us;
	int64_t margin_us = RDT_MINUTE_US;

	return from_us != RDT_UNKNOWN && other_us != RDT_UNKNOWN &&
	       from_us <= passive->scope->logged_us + offset_us + margin_us &&
	       other_us + offset_us <= active->scope->logged_us + margin_us;
}

static struct alignment align(struct rdt_heap *heap, struct rdt_cm_recording *active,
                              struct rdt_cm_recording *passive)
{
	const struct rdt_scope *a = active->scope, *b = passive->scope;
	struct alignment alignment = { .active = active,
		                       .passive = passive,
		                       .wall_us = RDT_UNKNOWN };

	if (a->host == b->host || !share_transport(&alignment))
		return alignment;
	if (a->wall_offset_us != RDT_UNKNOWN && b->wall_offset_us != RDT_UNKNOWN &&
	    a->wall_has_year == b->wall_has_year)
		alignment.wall_us = b->wall_offset_us - a->wall_offset_us;
	struct alignment refused = alignment;

	/* One queue's connect cannot tell which side logged its refusal first. */
	if (try_marks(heap, &alignment, queue_marks(heap, &alignment), RDT_BY_QUEUES) &&
	    alignment.offset.fitting > 1)
		return alignment;
	if (try_marks(heap, &refused, refusal_marks(heap, &refused), RDT_BY_REFUSALS))
		return refused;
	if (alignment.basis ||
	    try_marks(heap, &alignment, controller_marks(heap, &alignment), RDT_BY_CONTROLLERS))
		return alignment;
	alignment.offset = (struct rdt_cm_offset){ alignment.wall_us, WALL_ERROR_US, 0, false };
	if (alignment.wall_us != RDT_UNKNOWN && overlap(&alignment, alignment.wall_us))
		alignment.basis = RDT_BY_DATES;
	return alignment;
}

/* The offset for the requests from `first` that come close together, since clocks drift. */
static int64_t offset_at(struct rdt_heap *heap, const struct rdt_cm_connects *marks, size_t first,
                         size_t *end, int64_t offset_us, int64_t slack_us)
{
	int64_t *requests_us = marks->requests_us.at;
	struct rdt_cm_connects near = { .windows.at = marks->windows.at,
		                        .requests_us.at = requests_us + first };

	for (*end = first + 1; *end < marks->requests_us.count &&
	                       requests_us[*end] - requests_us[*end - 1] < BURST_GAP_US;)
		++*end;
	near.requests_us.count = *end - first;
	rdt_vec_each(window, &marks->windows) {
		if (window->to_us < requests_us[first] + offset_us - slack_us &&
		    !near.windows.count)
			near.windows.at++;
		else if (window->from_us <= requests_us[*end - 1] + offset_us + slack_us)
			near.windows.count++;
	}
	struct rdt_cm_offset found = rdt_cm_find_offset(heap, near, offset_us);

	return found.fitting && llabs(found.offset_us - offset_us) <= slack_us ? found.offset_us
	                                                                       : offset_us;
}

static void shift_messages(struct rdt_heap *heap, const struct alignment *alignment)
{
	const struct rdt_cm_connects *marks = &alignment->marks;
	int64_t offset_us = alignment->offset.offset_us;
	size_t next = 0;

	if (!marks->requests_us.at)
		return;
	int64_t span_us =
		marks->requests_us.at[marks->requests_us.count - 1] - marks->requests_us.at[0];
	int64_t slack_us = span_us / RDT_SECOND_US * MAX_DRIFT_PPM + alignment->offset.error_us;

	rdt_vec_each(message, &alignment->passive->messages) {
		if (message->time_us == RDT_UNKNOWN)
			continue;
		if (next < marks->requests_us.count &&
		    message->time_us >= marks->requests_us.at[next])
			offset_us = offset_at(heap, marks, next, &next, alignment->offset.offset_us,
			                      slack_us);
		message->shift_us = offset_us;
	}
}

static const char *name_of(const struct rdt_cm_recording *recording)
{
	return recording->scope->host ? recording->scope->host : "the other log";
}

static void note_alignment(struct rdt_cm *cm, const struct alignment *alignment)
{
	const struct rdt_cm_offset *offset = &alignment->offset;
	struct rdt_line_up line_up = { alignment->basis, offset->offset_us, offset->error_us,
		                       .dated = alignment->wall_us != RDT_UNKNOWN };

	if (line_up.dated && !fits_dates(alignment))
		line_up.dates_us = llabs(offset->offset_us - alignment->wall_us);
	RDT_NOTE(cm->context.notes, RDT_NOTE_LINED_UP, .name = name_of(alignment->active),
	         .other = name_of(alignment->passive), .count = offset->fitting,
	         .alignment = line_up);
}

static void join(struct rdt_cm *cm, struct rdt_heap *heap, const struct alignment *alignment)
{
	struct rdt_scope *passive = alignment->passive->scope;
	bool exact = alignment->basis == RDT_BY_QUEUES && alignment->offset.fitting > 1 &&
	             passive->since_boot && alignment->active->scope->since_boot;

	passive->partner = alignment->active->scope;
	passive->to_log_us = alignment->offset.offset_us;
	passive->error_us = exact ? 0 : alignment->offset.error_us + 1;
	if (!exact && !(passive->since_boot && passive->partner->since_boot))
		passive->error_us += WALL_ERROR_US;
	if (!cm->previews || alignment->passive->noted != passive->partner)
		note_alignment(cm, alignment);
	alignment->passive->noted = passive->partner;
	cm->has_joined = true;
	if (exact) {
		shift_messages(heap, alignment);
		rdt_cm_play_together(cm, alignment->active, alignment->passive);
	}
}

static bool is_better(const struct alignment *a, const struct alignment *b)
{
	return a->basis != b->basis ? a->basis > b->basis : a->offset.fitting > b->offset.fitting;
}

static bool can_be(const struct rdt_cm_recording *recording, enum rdt_cm_side side)
{
	return recording->heap && recording->messages.count && recording->side == side;
}

static void part_ends(struct rdt_cm *cm)
{
	rdt_vec_each(scope, &cm->scopes)
		if ((*scope)->partner) {
			(*scope)->partner = NULL;
			(*scope)->to_log_us = (*scope)->error_us = 0;
		}
	cm->has_joined = false;
}

void rdt_cm_join_ends(struct rdt_cm *cm)
{
	struct rdt_heap *heap = rdt_heap_child(cm->context.heap);

	if (cm->has_joined && !cm->too_many_recorded)
		part_ends(cm);
	rdt_vec_each(passive, &cm->recordings) {
		struct alignment best = { 0 };
		const struct rdt_cm_recording *unaligned = NULL;

		rdt_vec_each(active, &cm->recordings) {
			if (!can_be(*active, RDT_CM_ACTIVE) || !can_be(*passive, RDT_CM_PASSIVE))
				continue;
			struct alignment alignment = align(heap, *active, *passive);

			if (alignment.basis && is_better(&alignment, &best))
				best = alignment;
			if ((*active)->scope->host != (*passive)->scope->host)
				unaligned = *active;
		}
		if (best.basis)
			join(cm, heap, &best);
		else if (unaligned && !cm->previews)
			RDT_NOTE(cm->context.notes, RDT_NOTE_NOT_LINED_UP,
			         .name = name_of(unaligned), .other = name_of(*passive));
	}
	rdt_vec_each(scope, &cm->scopes)
		if (cm->too_many_recorded && (*scope)->host != cm->scopes.at[0]->host)
			RDT_NOTE(cm->context.notes, RDT_NOTE_TOO_MANY_TO_LINE_UP);
	rdt_heap_free(heap);
}

bool rdt_cm_has_two_ends(const void *state)
{
	const struct rdt_cm *cm = state;
	bool active = false, passive = false;

	rdt_vec_each(recording, &cm->recordings) {
		active |= can_be(*recording, RDT_CM_ACTIVE);
		passive |= can_be(*recording, RDT_CM_PASSIVE);
	}
	return !cm->too_many_recorded && (cm->has_joined || (active && passive));
}

void rdt_cm_preview_ends(void *state)
{
	struct rdt_cm *cm = state;

	cm->previews = true;
	rdt_cm_join_ends(cm);
	cm->previews = false;
}
