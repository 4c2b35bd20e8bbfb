/* Records each side's CM messages, and plays two sides as one log. */
#include "track/cm/both_ends.h"

#define MAX_MESSAGES 200000
#define MAX_RECORDINGS 32

static void discard(struct rdt_cm_recording *recording)
{
	rdt_heap_free(recording->heap);
	*recording = (struct rdt_cm_recording){ .scope = recording->scope };
}

static void stop_recording(struct rdt_cm *cm)
{
	rdt_vec_each(recording, &cm->recordings)
		discard(*recording);
	cm->recordings.count = 0;
	cm->context.may_join_ends = false;
}

/* With more than two machines it is not certain who spoke to whom. */
static bool is_third_host(const struct rdt_cm *cm, const char *host)
{
	const struct rdt_scope *other = NULL;

	rdt_vec_each(recording, &cm->recordings) {
		const struct rdt_scope *scope = (*recording)->scope;

		if (scope->host == host)
			continue;
		if (other && other->host != scope->host)
			return true;
		other = scope;
	}
	return false;
}

static struct rdt_cm_recording *recording_for(struct rdt_cm *cm, struct rdt_scope *scope,
                                              enum rdt_cm_side side)
{
	struct rdt_cm_scope *state = rdt_cm_scope_of(cm, scope);

	if (state->recording)
		return state->recording;
	if (cm->recordings.count == MAX_RECORDINGS || is_third_host(cm, scope->host)) {
		stop_recording(cm);
		return NULL;
	}
	state->recording = RDT_NEW(cm->context.heap, struct rdt_cm_recording);
	*state->recording = (struct rdt_cm_recording){ .scope = scope,
		                                       .heap = rdt_heap_child(cm->context.heap),
		                                       .side = side };
	rdt_vec_push(cm->context.heap, &cm->recordings, state->recording);
	return state->recording;
}

void rdt_cm_record(struct rdt_cm *cm, const struct rdt_cm_role *role, const struct rdt_event *event)
{
	struct rdt_cm_recording *recording = recording_for(cm, event->scope, role->side);

	if (!recording || !recording->heap)
		return;
	if (recording->side != role->side) {
		discard(recording);
		return;
	}
	if (++cm->recorded > MAX_MESSAGES) {
		cm->too_many_recorded = true;
		stop_recording(cm);
		return;
	}
	rdt_vec_push(recording->heap, &recording->messages,
	             (struct rdt_cm_recorded){
			     .role = role,
			     .line = rdt_line_clone(recording->heap, event->lines),
			     .fields = rdt_fields_clone(recording->heap, event->fields),
			     .time_us = event->scope->now_us,
			     .first_end = cm->last_endpoint + 1 });
}

bool rdt_cm_is_recorded(const struct rdt_cm_conns *conns)
{
	const struct rdt_cm_scope *state = conns->scope->slots[RDT_SLOT_CM];

	return state->recording && state->recording->heap;
}

void rdt_cm_record_gap(struct rdt_cm *cm, struct rdt_scope *scope, struct rdt_str function)
{
	const struct rdt_cm_scope *state = scope->slots[RDT_SLOT_CM];
	struct rdt_cm_recording *recording = state->recording;

	if (!recording || !recording->heap || ++cm->recorded > MAX_MESSAGES)
		return;
	function.ptr = rdt_strdup(recording->heap, function);
	rdt_vec_push(recording->heap, &recording->messages,
	             (struct rdt_cm_recorded){ .time_us = scope->now_us, .function = function });
}

/* Passes on only the events that need both sides. Each side has already emitted the others. */
static void emit_two_sided(void *self, const struct rdt_event *event)
{
	const struct rdt_tracker_context *context = self;
	struct rdt_str why = rdt_fields_get(event->fields, "why").text;

	if (!strcmp(event->name, "cm.unconfirmed") ||
	    (!strcmp(event->name, "cm.unpaired") && !rdt_str_is(why, "timeout") &&
	     !rdt_str_is(why, "never-established")) ||
	    (!strcmp(event->name, "cm.late") &&
	     rdt_str_is(rdt_fields_get(event->fields, "awaited").text, "disconnect")))
		context->emit(context->self, event);
}

static void pass_time(struct rdt_cm *cm, struct rdt_scope *scope, int64_t time_us)
{
	if (time_us > scope->now_us)
		scope->now_us = scope->logged_us = time_us;
	if (scope->now_us > scope->wake_us) {
		scope->wake_us = INT64_MAX;
		rdt_cm_tracker.tick(cm, scope);
	}
}

static int64_t joint_time(const struct rdt_cm_recorded *message)
{
	return message->time_us == RDT_UNKNOWN ? RDT_UNKNOWN : message->time_us + message->shift_us;
}

static void play(struct rdt_cm *cm, struct rdt_scope *scope, const struct rdt_cm_recorded *message)
{
	if (!message->role) {
		rdt_cm_tracker.gap(cm, scope, message->function);
		return;
	}
	struct rdt_line line = *message->line;

	line.at.time_us = joint_time(message);
	line.at.order = ++scope->lines;
	cm->last_endpoint = message->first_end - 1;
	rdt_cm_tracker.event(cm, message->role,
	                     &(struct rdt_event){ .scope = scope,
	                                          .lines = &line,
	                                          .line_count = 1,
	                                          .fields = message->fields,
	                                          .repeats = 1 });
}

/* A copy of the active side's, with no state. It keeps its address, since findings point to it. */
static struct rdt_scope *joint_scope(struct rdt_cm *cm, const struct rdt_scope *active,
                                     struct rdt_cm_recording *passive)
{
	struct rdt_heap *heap = rdt_heap_child(cm->context.heap);
	struct rdt_fields facts = *rdt_fields_clone(heap, &active->facts);

	if (!passive->joint)
		passive->joint = RDT_NEW(cm->context.heap, struct rdt_scope);
	struct rdt_scope *scope = passive->joint;

	rdt_heap_free(scope->heap);
	*scope = *active;
	scope->heap = heap;
	scope->facts = facts;
	scope->now_us = scope->logged_us = RDT_UNKNOWN;
	scope->wake_us = INT64_MAX;
	memset((void *)scope->slots, 0, sizeof(scope->slots));
	return scope;
}

void rdt_cm_play_together(struct rdt_cm *cm, const struct rdt_cm_recording *active,
                          struct rdt_cm_recording *passive)
{
	struct rdt_scope *scope = joint_scope(cm, active->scope, passive);
	struct rdt_tracker_context context = cm->context;
	const struct rdt_cm_recording *sides[] = { active, passive };
	/* Past the end of either log, silence says nothing. */
	int64_t last_us = RDT_MIN(active->scope->logged_us,
	                          passive->scope->logged_us + passive->scope->to_log_us);
	size_t next[] = { 0, 0 };

	context.heap = scope->heap;
	context.self = &cm->context;
	context.emit = emit_two_sided;
	context.may_join_ends = false;
	struct rdt_cm *joint = rdt_cm_new(cm->knowledge, &context);

	joint->unconfirmed = cm->unconfirmed;
	joint->previews = cm->previews;
	joint->pairs_only = true;
	while (next[0] < active->messages.count || next[1] < passive->messages.count) {
		size_t side = next[0] == active->messages.count ||
		              (next[1] < passive->messages.count &&
		               joint_time(&passive->messages.at[next[1]]) <
		                       active->messages.at[next[0]].time_us);
		const struct rdt_cm_recorded *message = &sides[side]->messages.at[next[side]++];

		if (joint_time(message) <= last_us)
			pass_time(joint, scope, joint_time(message));
		play(joint, scope, message);
	}
	pass_time(joint, scope, last_us);
	rdt_cm_tracker.scope_end(joint, scope);
}
