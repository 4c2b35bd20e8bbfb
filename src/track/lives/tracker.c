/* The hooks: events, the passing of time, lost lines, and the end of a run or scope. */
#include "track/lives/lives.h"
#include "track/trackers.h"

/*
 * The kernel reports a rate limit only with the next line that it lets through. Its interval is
 * 5 s, so a finding this recent may rest on a line that was suppressed.
 */
#define RATE_LIMIT_US 10000000

static void *start(const void *knowledge, const struct rdt_tracker_context *context)
{
	struct rdt_life_tracking *tracker = RDT_NEW(context->heap, struct rdt_life_tracking);

	(void)knowledge;
	tracker->context = context;
	tracker->lives_table = rdt_model_table(context->model, "t_lives");
	tracker->steps_table = rdt_model_table(context->model, "t_life_steps");
	tracker->key.heap = tracker->from.heap = tracker->to.heap = context->heap;
	tracker->expected.heap = tracker->json.heap = context->heap;
	return tracker;
}

/* A scope's slot: the state machines that it has had an event of. */
struct seen {
	struct rdt_lives **at;
	size_t count, room;
};

static struct seen *seen_in(const struct rdt_scope *scope)
{
	return scope->slots[RDT_SLOT_LIVES];
}

static struct rdt_lives *lives_of(struct rdt_life_tracking *tracker, struct rdt_scope *scope,
                                  const struct rdt_state_machine *machine)
{
	if (!seen_in(scope))
		scope->slots[RDT_SLOT_LIVES] = RDT_NEW(scope->heap, struct seen);
	rdt_vec_each(known, seen_in(scope))
		if ((*known)->machine == machine)
			return *known;
	struct rdt_lives *lives = RDT_NEW(scope->heap, struct rdt_lives);

	lives->tracker = tracker;
	lives->machine = machine;
	lives->scope = scope;
	lives->by_key.heap = scope->heap;
	rdt_list_init(&lives->open);
	rdt_list_init(&lives->ended);
	rdt_list_init(&lives->placed);
	rdt_list_init(&lives->dirty);
	rdt_list_init(&lives->doubted);
	for (size_t i = 0; i < machine->states.count; i++)
		rdt_list_init(&lives->timers[i]);
	rdt_vec_push(scope->heap, seen_in(scope), lives);
	return lives;
}

static void on_event(void *state, const void *role, const struct rdt_event *event)
{
	const struct rdt_machine_event *step = role;

	rdt_lives_take(lives_of(state, event->scope, step->machine), step, event);
}

static void run_timers(struct rdt_lives *lives, struct rdt_list *timers)
{
	rdt_list_each(link, timers) {
		struct rdt_life *life = RDT_LIFE(link, in_timer);

		if (life->due_us >= lives->scope->now_us) {
			rdt_scope_wake(lives->scope, life->due_us);
			return;
		}
		rdt_list_remove(link);
		rdt_life_report_stuck(lives, life);
	}
}

static void tick(void *state, struct rdt_scope *scope)
{
	(void)state;
	rdt_vec_each(lives, seen_in(scope))
		for (size_t i = 0; i < (*lives)->machine->states.count; i++)
			run_timers(*lives, &(*lives)->timers[i]);
}

static bool is_recent(const struct rdt_life_fault *fault, const struct rdt_scope *scope)
{
	return fault->time_us == RDT_UNKNOWN || fault->time_us >= scope->logged_us - RATE_LIMIT_US;
}

/* Marks the findings that the lost lines could disprove. */
static void doubt(struct rdt_lives *lives, struct rdt_life *life, bool rate_limit)
{
	struct rdt_scope *scope = lives->scope;
	bool own_function = rate_limit && lives->machine->knows_printers;
	bool was_idle = life->stuck_at_line && life->stuck_at_line + 1 >= scope->lines;

	life->illegal.doubted =
		life->illegal.fields && rate_limit && is_recent(&life->illegal, scope);
	life->stuck.doubted =
		life->stuck.fields &&
		(own_function || was_idle || (rate_limit && is_recent(&life->stuck, scope)));
	if ((life->illegal.doubted || life->stuck.doubted) && rdt_list_empty(&life->in_doubted)) {
		rdt_list_append(&lives->doubted, &life->in_doubted);
		rdt_scope_watch(scope, RDT_SLOT_LIVES, true);
	}
}

static void lose_lines(struct rdt_lives *lives, struct rdt_str function)
{
	const struct rdt_state_machine *machine = lives->machine;

	if (function.len && machine->knows_printers &&
	    !rdt_names_match(&machine->printed_by, function))
		return;
	RDT_NOTE(lives->tracker->context->notes,
	         function.len && !machine->knows_printers ? RDT_NOTE_LIVES_RATE_LIMITED
	                                                  : RDT_NOTE_LIVES_LOST,
	         .name = machine->name);
	rdt_list_each(link, &lives->placed) {
		doubt(lives, RDT_LIFE(link, in_placed), function.len);
		rdt_life_lose_track(lives, RDT_LIFE(link, in_placed));
	}
}

static void gap(void *state, struct rdt_scope *scope, struct rdt_str function)
{
	(void)state;
	if (seen_in(scope))
		rdt_vec_each(lives, seen_in(scope))
			lose_lines(*lives, function);
}

/* An event needs a line, and a gap has none, so findings are taken back on the line after it. */
static bool on_line(void *state, const struct rdt_record *record)
{
	(void)state;
	rdt_scope_watch(record->scope, RDT_SLOT_LIVES, false);
	rdt_vec_each(lives, seen_in(record->scope)) {
		rdt_list_each(link, &(*lives)->doubted) {
			struct rdt_life *life = RDT_LIFE(link, in_doubted);

			rdt_list_remove(link);
			if (life->stuck.doubted)
				rdt_life_withdraw(*lives, life, &life->stuck, &record->line);
			if (life->illegal.doubted)
				rdt_life_withdraw(*lives, life, &life->illegal, &record->line);
		}
	}
	return false;
}

static void store(void *state, struct rdt_scope *scope)
{
	(void)state;
	rdt_vec_each(lives, seen_in(scope))
		rdt_list_each(link, &(*lives)->dirty)
			rdt_life_store(*lives, RDT_LIFE(link, in_dirty));
}

static void drop_programs(struct rdt_lives *lives, struct rdt_list *list)
{
	rdt_list_each(link, list)
		if (RDT_LIFE(link, by_age)->last.run)
			rdt_life_drop(lives, RDT_LIFE(link, by_age));
}

static void run_end(void *state, struct rdt_scope *scope)
{
	(void)state;
	if (!seen_in(scope))
		return;
	rdt_vec_each(lives, seen_in(scope)) {
		drop_programs(*lives, &(*lives)->open);
		drop_programs(*lives, &(*lives)->ended);
	}
}

/* A life whose limit has not run out may go on after the log, so it is only stored. */
static void scope_end(void *state, struct rdt_scope *scope)
{
	rdt_vec_each(lives, seen_in(scope))
		rdt_list_each(link, &(*lives)->open)
			rdt_life_mark_dirty(*lives, RDT_LIFE(link, by_age));
	store(state, scope);
}

const struct rdt_tracker rdt_life_tracker = {
	.section = "state_machines",
	.role = "step",
	/* Each state machine has derived events of its own: see rules/load/state_machines.c. */
	.emits = (const char *const[]){ NULL },
	.slot = RDT_SLOT_LIVES,
	.knowledge_bytes = sizeof(struct rdt_state_machines),
	.load_section = rdt_machines_load,
	.load_role = rdt_machines_load_role,
	.start = start,
	.event = on_event,
	.line = on_line,
	.tick = tick,
	.store = store,
	.gap = gap,
	.run_end = run_end,
	.scope_end = scope_end,
};
