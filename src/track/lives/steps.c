/* Finds an event's life, and moves it through the table. */
#include "track/lives/lives.h"

#include "util/clock.h"
#include "util/text.h"

static int64_t elapsed_us(const struct rdt_life *life, int64_t now_us)
{
	if (!life->entered || life->entered->at.time_us == RDT_UNKNOWN ||
	    now_us < life->entered->at.time_us)
		return RDT_UNKNOWN;
	return now_us - life->entered->at.time_us;
}

static bool all_in(uint64_t states, uint64_t set)
{
	return !(states & ~set);
}

static const char *status_of(const struct rdt_state_machine *machine, const struct rdt_life *life)
{
	if (life->stuck.fields)
		return "stuck";
	if (all_in(life->states, machine->failed))
		return "failed";
	return life->ended ? "ended" : "open";
}

void rdt_life_mark_dirty(struct rdt_lives *lives, struct rdt_life *life)
{
	if (rdt_list_empty(&life->in_dirty))
		rdt_list_append(&lives->dirty, &life->in_dirty);
}

void rdt_life_store(struct rdt_lives *lives, struct rdt_life *life)
{
	const char *state = rdt_states_text(&lives->tracker->to, lives->machine, life->states);
	int64_t in_state_us =
		life->ended || !state ? RDT_UNKNOWN : elapsed_us(life, lives->scope->now_us);

	RDT_PUT(lives->tracker->lives_table, rdt_int(life->id),
	        RDT_PLACE_COLUMNS(lives->scope, life->first),
	        rdt_text_or_null(lives->machine->name), rdt_nonempty(life->key),
	        rdt_text(life->key_json), rdt_text_or_null(state),
	        rdt_text_or_null(status_of(lives->machine, life)), rdt_int(life->from_start),
	        rdt_int(life->steps), rdt_int(life->illegal_steps), rdt_int(life->times_stuck),
	        rdt_int_or_null(in_state_us), rdt_int((int64_t)life->last.line),
	        rdt_int_or_null(life->last.time_us));
	rdt_list_remove(&life->in_dirty);
}

void rdt_life_drop(struct rdt_lives *lives, struct rdt_life *life)
{
	if (!life->ended || !rdt_list_empty(&life->in_dirty))
		rdt_life_store(lives, life);
	rdt_map_remove(&lives->by_key, life->key);
	rdt_list_remove(&life->by_age);
	rdt_list_remove(&life->in_placed);
	rdt_list_remove(&life->in_doubted);
	rdt_list_remove(&life->in_timer);
	rdt_life_forget_fault(&life->stuck);
	rdt_life_forget_fault(&life->illegal);
	rdt_free(life->entered);
	rdt_free(life->fields);
	rdt_free(life->key_json.ptr);
	rdt_free(life->key.ptr);
	rdt_free(life);
}

void rdt_life_lose_track(struct rdt_lives *lives, struct rdt_life *life)
{
	rdt_list_remove(&life->in_placed);
	rdt_list_remove(&life->in_timer);
	if (life->ended)
		return;
	life->states = lives->machine->any;
	rdt_life_mark_dirty(lives, life);
}

/* Such as "pci=0000:3b:00.0 ch=3". It lasts until the next call. */
static struct rdt_str key_of(const struct rdt_lives *lives, const struct rdt_fields *fields)
{
	struct rdt_buf *key = &lives->tracker->key;

	key->len = 0;
	rdt_vec_each(name, &lives->machine->key) {
		rdt_buf_puts(key, key->len ? " " : "");
		rdt_buf_puts(key, *name);
		rdt_buf_putc(key, '=');
		rdt_value_print(key, rdt_fields_get(fields, *name));
	}
	return rdt_buf_str(key);
}

static void make_room(struct rdt_lives *lives)
{
	if (lives->by_key.count < RDT_MAX_LIVES)
		return;
	if (!rdt_list_empty(&lives->ended)) {
		rdt_life_drop(lives, RDT_LIFE(lives->ended.next, by_age));
		return;
	}
	RDT_NOTE(lives->tracker->context->notes, RDT_NOTE_TOO_MANY_LIVES,
	         .name = lives->machine->name, .limit = RDT_MAX_LIVES);
	rdt_life_drop(lives, RDT_LIFE(lives->open.next, by_age));
}

static struct rdt_str key_as_json(struct rdt_lives *lives, const struct rdt_fields *fields)
{
	struct rdt_life_tracking *tracker = lives->tracker;

	tracker->fields.count = tracker->json.len = 0;
	rdt_vec_each(name, &lives->machine->key)
		rdt_fields_set(tracker->context->heap, &tracker->fields, *name,
		               rdt_fields_get(fields, *name));
	rdt_text_json_fields(&tracker->json, &tracker->fields);
	return rdt_str_of(rdt_strdup(lives->scope->heap, rdt_buf_str(&tracker->json)));
}

static struct rdt_life *new_life(struct rdt_lives *lives, const struct rdt_event *event,
                                 bool from_start, uint64_t states)
{
	struct rdt_heap *heap = lives->scope->heap;
	struct rdt_str key = key_of(lives, event->fields);
	struct rdt_life *life = RDT_NEW(heap, struct rdt_life);

	make_room(lives);
	life->key = (struct rdt_str){ rdt_strdup(heap, key), key.len };
	life->states = states;
	life->key_json = key_as_json(lives, event->fields);
	life->id = ++lives->tracker->last_id;
	life->first = event->lines[0].at;
	life->from_start = from_start;
	rdt_list_init(&life->by_age);
	rdt_list_init(&life->in_placed);
	rdt_list_init(&life->in_dirty);
	rdt_list_init(&life->in_doubted);
	rdt_list_init(&life->in_timer);
	rdt_map_put(&lives->by_key, life->key, life);
	return life;
}

/* Where the event leads from these states. Empty if each forbids it. */
static uint64_t targets(const struct rdt_machine_event *step, uint64_t states, bool *moves)
{
	uint64_t next = 0;

	for (; states; states &= states - 1) {
		int from = __builtin_ctzll(states), to = step->to[from];

		/* An event for many lives passes over those whose state has no step for it. */
		if (to != RDT_STEP_ILLEGAL || step->all)
			next |= RDT_STATE_BIT(to < 0 ? from : to);
		if (moves)
			*moves |= to >= 0;
	}
	return next;
}

/* Where stamps have whole seconds, two lines a moment apart can differ by a second. */
static int64_t deadline_us(const struct rdt_scope *scope, int64_t from_us, int64_t limit_us)
{
	if (!scope->since_boot && from_us % RDT_SECOND_US == 0)
		limit_us = (limit_us + RDT_SECOND_US - 1) / RDT_SECOND_US * RDT_SECOND_US;
	return from_us + limit_us;
}

static void start_timer(struct rdt_lives *lives, struct rdt_life *life)
{
	const struct rdt_state_machine *machine = lives->machine;
	int state = rdt_states_limit(machine, life->states);

	rdt_list_remove(&life->in_timer);
	if (state < 0 || life->stuck.fields)
		return;
	if (life->entered->at.time_us == RDT_UNKNOWN) {
		RDT_NOTE(lives->tracker->context->notes, RDT_NOTE_RULE_NEEDS_TIMES,
		         .name = machine->stuck_rule);
		return;
	}
	life->due_us =
		deadline_us(lives->scope, life->entered->at.time_us, machine->limits_us[state]);
	rdt_list_append(&lives->timers[state], &life->in_timer);
	rdt_scope_wake(lives->scope, life->due_us);
}

static void enter(struct rdt_lives *lives, struct rdt_life *life,
                  const struct rdt_machine_event *step, const struct rdt_event *event)
{
	struct rdt_heap *heap = lives->scope->heap;

	life->entered = rdt_line_replace(heap, life->entered, event->lines);
	/* An event for many lives lacks part of the key. */
	if (!step->all) {
		rdt_free(life->fields);
		life->fields = rdt_fields_clone(heap, event->fields);
	}
	start_timer(lives, life);
}

static void record_step(struct rdt_lives *lives, struct rdt_life *life,
                        const struct rdt_machine_event *step, const struct rdt_line *line,
                        uint64_t next, bool legal)
{
	struct rdt_life_tracking *tracker = lives->tracker;
	const char *from = rdt_states_text(&tracker->from, lives->machine, life->states);
	const char *to = rdt_states_text(&tracker->to, lives->machine, next);

	RDT_PUT(tracker->steps_table, rdt_int(life->id), RDT_PLACE_COLUMNS(lives->scope, line->at),
	        rdt_text_or_null(step->name), rdt_text_or_null(from), rdt_text_or_null(to),
	        rdt_int(legal), rdt_int_or_null(elapsed_us(life, line->at.time_us)));
	life->steps++;
	life->last = line->at;
	rdt_life_mark_dirty(lives, life);
}

static void advance(struct rdt_lives *lives, struct rdt_life *life,
                    const struct rdt_machine_event *step, const struct rdt_event *event)
{
	const struct rdt_state_machine *machine = lives->machine;
	bool moves = false;
	uint64_t next = targets(step, life->states, &moves);
	bool legal = next != 0;

	if (!legal) {
		rdt_life_report_illegal(lives, life, step, event);
		/* Either state may now be true. Allowing both avoids a second finding. */
		next = life->states | targets(step, machine->any, NULL);
	}
	if (moves && life->stuck.fields)
		rdt_life_report_moved(lives, life, event->lines, all_in(next, machine->failed));
	record_step(lives, life, step, event->lines, next, legal);
	/* After lost lines, the time in the state counts from the first event that shows it. */
	bool enters = moves || next != life->states || rdt_list_empty(&life->in_placed);

	life->states = next;
	life->ended = all_in(next, machine->final);
	if (enters)
		enter(lives, life, step, event);
	if (rdt_list_empty(&life->in_placed))
		rdt_list_append(&lives->placed, &life->in_placed);
	rdt_list_remove(&life->by_age);
	rdt_list_append(life->ended ? &lives->ended : &lives->open, &life->by_age);
}

/* Whether the event belongs to a later life of the same key. */
static bool is_over(const struct rdt_lives *lives, const struct rdt_life *life,
                    const struct rdt_machine_event *step)
{
	const struct rdt_state_machine *machine = lives->machine;
	uint64_t between = machine->final | RDT_STATE_BIT(RDT_NO_LIFE);

	if (step->begins)
		return !targets(step, life->states & ~between, NULL);
	if (!life->ended)
		return false;
	return !machine->has_beginning || rdt_list_empty(&life->in_placed) ||
	       !all_in(targets(step, life->states, NULL), machine->final);
}

/* Returns the states that the event leaves its life in. */
static uint64_t take_one(struct rdt_lives *lives, const struct rdt_machine_event *step,
                         const struct rdt_event *event)
{
	struct rdt_life *life = rdt_map_get(&lives->by_key, key_of(lives, event->fields));
	uint64_t states = lives->machine->any;

	if (life && is_over(lives, life, step)) {
		if (step->begins && !targets(step, life->states, NULL)) {
			rdt_life_report_illegal(lives, life, step, event);
			record_step(lives, life, step, event->lines, life->states, false);
		}
		if (life->stuck.fields)
			rdt_life_report_moved(lives, life, event->lines, true);
		if (step->begins)
			states = RDT_STATE_BIT(RDT_NO_LIFE);
		life->ended = true;
		rdt_life_mark_dirty(lives, life);
		rdt_life_drop(lives, life);
		life = NULL;
	}
	if (!life)
		life = new_life(lives, event, step->begins, states);
	advance(lives, life, step, event);
	return life->states;
}

static bool concerns(const struct rdt_lives *lives, const struct rdt_life *life,
                     const struct rdt_fields *fields)
{
	rdt_vec_each(name, &lives->machine->key) {
		const struct rdt_field *field = rdt_fields_find(fields, *name);

		if (field && !rdt_value_equal(field->value, rdt_fields_get(life->fields, *name)))
			return false;
	}
	return true;
}

static void take_all(struct rdt_lives *lives, const struct rdt_machine_event *step,
                     const struct rdt_event *event)
{
	/* A life that takes the step goes to the end of the list. */
	const struct rdt_list *last = lives->open.prev;

	rdt_list_each(link, &lives->open) {
		struct rdt_life *life = RDT_LIFE(link, by_age);
		bool moves = false;

		(void)targets(step, life->states, &moves);
		if (moves && concerns(lives, life, event->fields))
			advance(lives, life, step, event);
		if (link == last)
			break;
	}
}

void rdt_lives_take(struct rdt_lives *lives, const struct rdt_machine_event *step,
                    const struct rdt_event *event)
{
	uint64_t before = 0;

	if (step->all) {
		take_all(lives, step, event);
		return;
	}
	/* A logger may fold repeats into one line. They matter only while they change the state. */
	for (uint64_t i = 0; i < event->repeats; i++) {
		uint64_t after = take_one(lives, step, event);

		if (after == before)
			return;
		before = after;
		if (i == RDT_MAX_STATES) {
			rdt_life_lose_track(
				lives, rdt_map_get(&lives->by_key, key_of(lives, event->fields)));
			return;
		}
	}
}
