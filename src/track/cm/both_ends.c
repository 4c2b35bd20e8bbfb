/* Lines up the logs of a host and its target, and says how far that can be trusted. */
#include "track/cm/both_ends.h"
#include "track/cm/offset.h"

/* The passive side makes a controller shortly before the active side asks for its queues. */
#define CREATION_US 200000
/* How long the news of a refusal may take to reach the active side's log. */
#define REFUSAL_US 100000
#define BURST_GAP_US RDT_CM_SECOND_US
#define MAX_DRIFT_PPM 200
/* What two machines' dates are taken to be good for. */
#define WALL_ERROR_US RDT_CM_SECOND_US

struct marks {
	RDT_VEC(struct rdt_cm_window) windows;
	RDT_VEC(int64_t) requests_us;
};

struct meeting {
	struct rdt_cm_recording *active, *passive;
	enum rdt_basis basis;
	struct rdt_cm_offset offset;
	int64_t wall_us; /* the offset by the dates, or RDT_UNKNOWN */
	struct marks marks;
};

static int64_t event_of(const struct rdt_cm_recorded *message)
{
	return message->role && message->role->verb == rdt_cm_do_event
	               ? rdt_value_int(rdt_fields_get(message->fields, "event"))
	               : RDT_UNKNOWN;
}

static struct marks queue_marks(struct rdt_heap *heap, const struct meeting *meeting)
{
	struct rdt_map waiting = { .heap = heap };
	struct marks marks = { 0 };

	rdt_vec_each(message, &meeting->active->messages) {
		if (event_of(message) == RDT_UNKNOWN || message->time_us == RDT_UNKNOWN)
			continue;
		struct rdt_str id = rdt_fields_get(message->fields, "id").text;
		const struct rdt_cm_recorded *asked = rdt_map_remove(&waiting, id);

		if (event_of(message) == RDT_CM_ROUTE_RESOLVED)
			rdt_map_put(&waiting, id, message);
		else if (asked && event_of(message) == RDT_CM_ESTABLISHED)
			rdt_vec_push(heap, &marks.windows,
			             (struct rdt_cm_window){ asked->time_us, message->time_us });
	}
	rdt_vec_each(message, &meeting->passive->messages)
		if (event_of(message) == RDT_CM_CONNECT_REQUEST && message->time_us != RDT_UNKNOWN)
			rdt_vec_push(heap, &marks.requests_us, message->time_us);
	return marks;
}

static bool does(const struct rdt_cm_recorded *message, void (*verb)(const struct rdt_cm_message *))
{
	return message->role && message->role->verb == verb && message->time_us != RDT_UNKNOWN;
}

static struct marks controller_marks(struct rdt_heap *heap, const struct meeting *meeting)
{
	struct marks marks = { 0 };

	rdt_vec_each(message, &meeting->active->messages)
		if (does(message, rdt_cm_do_queues))
			rdt_vec_push(heap, &marks.windows,
			             (struct rdt_cm_window){ message->time_us - CREATION_US,
			                                     message->time_us });
	rdt_vec_each(message, &meeting->passive->messages)
		if (does(message, rdt_cm_do_created))
			rdt_vec_push(heap, &marks.requests_us, message->time_us);
	return marks;
}

/* It changes no endpoint, and is only recorded. */
void rdt_cm_do_refusal(const struct rdt_cm_message *message)
{
	(void)message;
}

static struct rdt_str refusal_of(struct rdt_buf *text, const struct rdt_cm_recorded *message)
{
	text->len = 0;
	if (does(message, rdt_cm_do_refusal))
		rdt_value_print(text, rdt_fields_get(message->fields, "refusal"));
	return rdt_buf_str(text);
}

/* Only refusals that both sides name alike. */
static struct marks refusal_marks(struct rdt_heap *heap, const struct meeting *meeting)
{
	struct rdt_map sent = { .heap = heap }, received = { .heap = heap };
	struct rdt_buf text = { .heap = heap };
	struct marks marks = { 0 };

	rdt_vec_each(message, &meeting->passive->messages)
		if (refusal_of(&text, message).len)
			rdt_map_put(&sent, rdt_buf_str(&text), message);
	rdt_vec_each(message, &meeting->active->messages) {
		if (!rdt_map_get(&sent, refusal_of(&text, message)))
			continue;
		rdt_map_put(&received, rdt_buf_str(&text), message);
		rdt_vec_push(
			heap, &marks.windows,
			(struct rdt_cm_window){ message->time_us - REFUSAL_US, message->time_us });
	}
	rdt_vec_each(message, &meeting->passive->messages)
		if (rdt_map_get(&received, refusal_of(&text, message)))
			rdt_vec_push(heap, &marks.requests_us, message->time_us);
	return marks;
}

static int64_t magnitude(int64_t us)
{
	return us < 0 ? -us : us;
}

static bool fits_dates(const struct meeting *meeting)
{
	return meeting->wall_us != RDT_UNKNOWN &&
	       magnitude(meeting->offset.offset_us - meeting->wall_us) <= 2 * WALL_ERROR_US;
}

/* Any one connect fits any other, so against the dates it takes more. */
static bool try_marks(struct rdt_heap *heap, struct meeting *meeting, struct marks marks,
                      enum rdt_basis basis)
{
	size_t most = marks.windows.count < marks.requests_us.count ? marks.windows.count
	                                                            : marks.requests_us.count;

	meeting->marks = marks;
	meeting->offset = rdt_cm_find_offset(
		heap,
		(struct rdt_cm_connects){ marks.windows.at, marks.windows.count,
	                                  marks.requests_us.at, marks.requests_us.count },
		meeting->wall_us);
	size_t fitting = meeting->offset.fitting;
	bool convincing = !meeting->offset.ambiguous && (fitting > 2 || fitting == most) &&
	                  (fitting > 1 || meeting->wall_us == RDT_UNKNOWN);

	if (fitting && (convincing || fits_dates(meeting)))
		meeting->basis = basis;
	return meeting->basis != RDT_BY_NOTHING;
}

static bool share_transport(const struct meeting *meeting)
{
	const struct rdt_cm_transport *tried = NULL;

	rdt_vec_each(one, &meeting->active->messages) {
		if (!one->role || one->role->transport == tried)
			continue;
		tried = one->role->transport;
		rdt_vec_each(other, &meeting->passive->messages)
			if (other->role && other->role->transport == tried)
				return true;
	}
	return false;
}

static bool overlap(const struct meeting *meeting, int64_t offset_us)
{
	const struct rdt_cm_recording *active = meeting->active, *passive = meeting->passive;
	int64_t from_us = active->messages.at[0].time_us,
		other_us = passive->messages.at[0].time_us;
	int64_t margin_us = 60 * RDT_CM_SECOND_US;

	return from_us != RDT_UNKNOWN && other_us != RDT_UNKNOWN &&
	       from_us <= passive->scope->logged_us + offset_us + margin_us &&
	       other_us + offset_us <= active->scope->logged_us + margin_us;
}

static struct meeting meet(struct rdt_heap *heap, struct rdt_cm_recording *active,
                           struct rdt_cm_recording *passive)
{
	const struct rdt_scope *a = active->scope, *b = passive->scope;
	struct meeting meeting = { .active = active, .passive = passive, .wall_us = RDT_UNKNOWN };

	if (a->host == b->host || !share_transport(&meeting))
		return meeting;
	if (a->wall_offset_us != RDT_UNKNOWN && b->wall_offset_us != RDT_UNKNOWN &&
	    a->wall_has_year == b->wall_has_year)
		meeting.wall_us = b->wall_offset_us - a->wall_offset_us;
	struct meeting refused = meeting;

	/* One queue's connect cannot tell which side logged its refusal first. */
	if (try_marks(heap, &meeting, queue_marks(heap, &meeting), RDT_BY_QUEUES) &&
	    meeting.offset.fitting > 1)
		return meeting;
	if (try_marks(heap, &refused, refusal_marks(heap, &refused), RDT_BY_REFUSALS))
		return refused;
	if (meeting.basis ||
	    try_marks(heap, &meeting, controller_marks(heap, &meeting), RDT_BY_CONTROLLERS))
		return meeting;
	meeting.offset = (struct rdt_cm_offset){ meeting.wall_us, WALL_ERROR_US, 0, false };
	if (meeting.wall_us != RDT_UNKNOWN && overlap(&meeting, meeting.wall_us))
		meeting.basis = RDT_BY_DATES;
	return meeting;
}

/* The offset for the requests from `first` that come close together, since clocks drift. */
static int64_t offset_at(struct rdt_heap *heap, const struct marks *marks, size_t first,
                         size_t *end, int64_t offset_us, int64_t slack_us)
{
	const int64_t *requests_us = marks->requests_us.at;
	struct rdt_cm_connects near = { marks->windows.at, 0, requests_us + first, 0 };

	for (*end = first + 1; *end < marks->requests_us.count &&
	                       requests_us[*end] - requests_us[*end - 1] < BURST_GAP_US;)
		++*end;
	near.request_count = *end - first;
	rdt_vec_each(window, &marks->windows) {
		if (window->to_us < requests_us[first] + offset_us - slack_us && !near.window_count)
			near.windows++;
		else if (window->from_us <= requests_us[*end - 1] + offset_us + slack_us)
			near.window_count++;
	}
	struct rdt_cm_offset found = rdt_cm_find_offset(heap, near, offset_us);

	return found.fitting && magnitude(found.offset_us - offset_us) <= slack_us ? found.offset_us
	                                                                           : offset_us;
}

static void shift_messages(struct rdt_heap *heap, const struct meeting *meeting)
{
	const struct marks *marks = &meeting->marks;
	int64_t offset_us = meeting->offset.offset_us;
	size_t next = 0;

	if (!marks->requests_us.at)
		return;
	int64_t span_us =
		marks->requests_us.at[marks->requests_us.count - 1] - marks->requests_us.at[0];
	int64_t slack_us = span_us / 1000000 * MAX_DRIFT_PPM + meeting->offset.error_us;

	rdt_vec_each(message, &meeting->passive->messages) {
		if (message->time_us == RDT_UNKNOWN)
			continue;
		if (next < marks->requests_us.count &&
		    message->time_us >= marks->requests_us.at[next])
			offset_us = offset_at(heap, marks, next, &next, meeting->offset.offset_us,
			                      slack_us);
		message->time_us += offset_us;
	}
}

static const char *name_of(const struct rdt_cm_recording *recording)
{
	return recording->scope->host ? recording->scope->host : "the other log";
}

static void note_meeting(struct rdt_cm *cm, const struct meeting *meeting)
{
	const struct rdt_cm_offset *offset = &meeting->offset;
	struct rdt_line_up alignment = { meeting->basis, offset->offset_us, offset->error_us,
		                         .dated = meeting->wall_us != RDT_UNKNOWN };

	if (alignment.dated && !fits_dates(meeting))
		alignment.dates_us = magnitude(offset->offset_us - meeting->wall_us);
	RDT_NOTE(cm->context.notes, RDT_NOTE_LINED_UP, .name = name_of(meeting->active),
	         .other = name_of(meeting->passive), .count = offset->fitting,
	         .alignment = alignment);
}

static void join(struct rdt_cm *cm, struct rdt_heap *heap, const struct meeting *meeting)
{
	struct rdt_scope *passive = meeting->passive->scope;
	bool exact = meeting->basis == RDT_BY_QUEUES && meeting->offset.fitting > 1 &&
	             passive->since_boot && meeting->active->scope->since_boot;

	passive->partner = meeting->active->scope;
	passive->to_log_us = meeting->offset.offset_us;
	passive->error_us = exact ? 0 : meeting->offset.error_us + 1;
	if (!exact && !(passive->since_boot && passive->partner->since_boot))
		passive->error_us += WALL_ERROR_US;
	note_meeting(cm, meeting);
	if (exact) {
		shift_messages(heap, meeting);
		rdt_cm_play_together(cm, meeting->active, meeting->passive);
	}
}

static bool is_better(const struct meeting *a, const struct meeting *b)
{
	return a->basis != b->basis ? a->basis > b->basis : a->offset.fitting > b->offset.fitting;
}

static bool can_be(const struct rdt_cm_recording *recording, enum rdt_cm_side side)
{
	return recording->heap && recording->messages.count && recording->side == side;
}

void rdt_cm_join_ends(struct rdt_cm *cm)
{
	struct rdt_heap *heap = rdt_heap_child(cm->context.heap);

	rdt_vec_each(passive, &cm->recordings) {
		struct meeting best = { 0 };
		const struct rdt_cm_recording *stranger = NULL;

		rdt_vec_each(active, &cm->recordings) {
			if (!can_be(*active, RDT_CM_ACTIVE) || !can_be(*passive, RDT_CM_PASSIVE))
				continue;
			struct meeting meeting = meet(heap, *active, *passive);

			if (meeting.basis && is_better(&meeting, &best))
				best = meeting;
			if ((*active)->scope->host != (*passive)->scope->host)
				stranger = *active;
		}
		if (best.basis)
			join(cm, heap, &best);
		else if (stranger)
			RDT_NOTE(cm->context.notes, RDT_NOTE_NOT_LINED_UP,
			         .name = name_of(stranger), .other = name_of(*passive));
	}
	rdt_vec_each(scope, &cm->scopes)
		if (cm->too_many_recorded && (*scope)->host != cm->scopes.at[0]->host)
			RDT_NOTE(cm->context.notes, RDT_NOTE_TOO_MANY_TO_LINE_UP);
	rdt_heap_free(heap);
}
