/* Tells the rules of illegal steps and of being stuck, and takes that back. */
#include "track/lives/lives.h"

const char *rdt_states_text(struct rdt_buf *out, const struct rdt_state_machine *machine,
                            uint64_t states)
{
	if (states & RDT_STATE_BIT(RDT_NO_LIFE))
		return NULL;
	out->len = 0;
	for (; states; states &= states - 1) {
		rdt_buf_puts(out, out->len ? " or " : "");
		rdt_buf_puts(out, machine->states.at[__builtin_ctzll(states)]);
	}
	return rdt_buf_cstr(out);
}

int rdt_states_limit(const struct rdt_state_machine *machine, uint64_t states)
{
	int longest = -1;

	for (; states; states &= states - 1) {
		int state = __builtin_ctzll(states);

		if (state == RDT_NO_LIFE || !machine->limits[state])
			return -1;
		if (longest < 0 || machine->limits_us[state] > machine->limits_us[longest])
			longest = state;
	}
	return longest;
}

/* The events that lead on from these states, but for those that may come anytime. */
static const char *expected(struct rdt_buf *out, const struct rdt_state_machine *machine,
                            uint64_t states)
{
	out->len = 0;
	rdt_vec_each(event, &machine->events) {
		bool leads_on = false;

		for (uint64_t rest = states; rest; rest &= rest - 1) {
			int from = __builtin_ctzll(rest);

			leads_on |= event->to[from] >= 0 &&
			            (event->begins || event->to[from] != event->to[RDT_NO_LIFE]);
		}
		if (leads_on)
			rdt_buf_printf(out, "%s%s", out->len ? " or " : "", event->name);
	}
	return out->len ? rdt_buf_cstr(out) : NULL;
}

static void set(struct rdt_life_tracking *tracker, const char *name, const char *text)
{
	rdt_fields_set(tracker->context->heap, &tracker->fields, name, rdt_text_or_null(text));
}

static void describe(struct rdt_lives *lives, const struct rdt_life *life,
                     const struct rdt_fields *captured)
{
	struct rdt_life_tracking *tracker = lives->tracker;

	rdt_fields_assign(tracker->context->heap, &tracker->fields, captured);
	set(tracker, "state_machine", lives->machine->name);
	set(tracker, "key", life->key.len ? life->key.ptr : NULL);
	set(tracker, "state", rdt_states_text(&tracker->from, lives->machine, life->states));
	set(tracker, "expected", expected(&tracker->expected, lives->machine, life->states));
}

static void emit(struct rdt_lives *lives, const char *name, const struct rdt_line *lines,
                 size_t line_count)
{
	const struct rdt_tracker_context *context = lives->tracker->context;

	context->emit(context->self, &(struct rdt_event){ .name = name,
	                                                  .scope = lives->scope,
	                                                  .lines = lines,
	                                                  .line_count = line_count,
	                                                  .fields = &lives->tracker->fields,
	                                                  .repeats = 1 });
}

void rdt_life_forget_fault(struct rdt_life_fault *fault)
{
	rdt_free(fault->fields);
	*fault = (struct rdt_life_fault){ 0 };
}

static void keep_fault(struct rdt_lives *lives, struct rdt_life_fault *fault, int64_t time_us)
{
	rdt_life_forget_fault(fault);
	fault->fields = rdt_fields_clone(lives->scope->heap, &lives->tracker->fields);
	fault->time_us = time_us;
}

void rdt_life_report_illegal(struct rdt_lives *lives, struct rdt_life *life,
                             const struct rdt_machine_event *step, const struct rdt_event *event)
{
	const struct rdt_line lines[] = { event->lines[0], *life->entered };

	describe(lives, life, event->fields);
	set(lives->tracker, "event", step->name);
	keep_fault(lives, &life->illegal, lines[0].at.time_us);
	life->illegal_steps++;
	emit(lives, lives->machine->illegal, lines, RDT_COUNT(lines));
}

void rdt_life_report_stuck(struct rdt_lives *lives, struct rdt_life *life)
{
	const struct rdt_state_machine *machine = lives->machine;

	describe(lives, life, life->fields);
	set(lives->tracker, "limit", machine->limits[rdt_states_limit(machine, life->states)]);
	keep_fault(lives, &life->stuck, life->due_us);
	life->stuck_at_line = life->due_us >= lives->scope->logged_us ? lives->scope->lines : 0;
	life->times_stuck++;
	rdt_life_mark_dirty(lives, life);
	emit(lives, machine->stuck, life->entered, 1);
}

void rdt_life_report_moved(struct rdt_lives *lives, struct rdt_life *life,
                           const struct rdt_line *line, bool failed)
{
	struct rdt_life_tracking *tracker = lives->tracker;

	/* A live log was idle, but this line had only been delayed on its way. */
	if (line->at.time_us != RDT_UNKNOWN && line->at.time_us <= life->stuck.time_us) {
		rdt_life_withdraw(lives, life, &life->stuck, line);
		return;
	}
	rdt_fields_assign(tracker->context->heap, &tracker->fields, life->stuck.fields);
	rdt_fields_set(tracker->context->heap, &tracker->fields, "failed", rdt_int(failed));
	emit(lives, lives->machine->moved, line, 1);
	rdt_life_forget_fault(&life->stuck);
}

void rdt_life_withdraw(struct rdt_lives *lives, struct rdt_life *life, struct rdt_life_fault *fault,
                       const struct rdt_line *line)
{
	struct rdt_life_tracking *tracker = lives->tracker;
	bool stuck = fault == &life->stuck;

	rdt_fields_assign(tracker->context->heap, &tracker->fields, fault->fields);
	set(tracker, "finding", stuck ? "stuck" : "illegal");
	emit(lives, lives->machine->withdrawn, line, 1);
	--*(stuck ? &life->times_stuck : &life->illegal_steps);
	rdt_life_forget_fault(fault);
	rdt_life_mark_dirty(lives, life);
}
