/* Loads and checks the tables. rules/load/state_machines.c makes their patterns and rules. */
#include "track/lives/table.h"

#define MAX_EVENTS 256
#define STAY "stay"

struct loading {
	struct rdt_heap *heap;
	struct rdt_state_machine *machine;
	struct rdt_names events; /* ends with NULL */
};

static const char *load_word(struct rdt_heap *heap, const struct rdt_node *node, const char *what,
                             const char *marks)
{
	const char *text = rdt_node_text(heap, node);
	bool valid = *text;

	for (const char *c = text; *c; c++)
		valid &= rdt_is_word(*c) || strchr(marks, *c);
	if (!valid)
		rdt_node_fail(heap, node, "'%s' cannot name %s; use letters, digits and any of _%s",
		              text, what, marks);
	return text;
}

/* The place of the node's text among `names`, which ends with NULL. */
static int find(struct rdt_heap *heap, const struct rdt_node *node, const char *const *names,
                const char *what)
{
	const char *text = rdt_node_text(heap, node);

	for (int i = 0; names[i]; i++)
		if (!strcmp(names[i], text))
			return i;
	const char *meant = rdt_closest(text, names);

	if (meant)
		rdt_node_fail(heap, node, "there is no %s '%s'; did you mean '%s'?", what, text,
		              meant);
	rdt_node_fail(heap, node, "there is no %s '%s'; add it under '%ss'", what, text, what);
}

static int find_state(const struct loading *loading, const struct rdt_node *node)
{
	return find(loading->heap, node, loading->machine->states.at, "state");
}

/* A key with nothing after it is an empty row. */
static size_t count_steps(struct rdt_heap *heap, const struct rdt_node *row)
{
	if (!row || (row->type == RDT_NODE_SCALAR && !*row->text))
		return 0;
	if (row->type != RDT_NODE_MAP)
		rdt_node_fail(heap, row, "expected steps here; write {EVENT: NEXT_STATE}");
	return row->count;
}

/* Fills the cells of these states that are still empty. */
static void load_row(struct loading *loading, const struct rdt_node *row, uint64_t states)
{
	struct rdt_heap *heap = loading->heap;

	for (size_t i = 0; i < count_steps(heap, row); i++) {
		int column = find(heap, rdt_node_key(row, i), loading->events.at, "event");
		struct rdt_machine_event *event = &loading->machine->events.at[column];
		const struct rdt_node *next = rdt_node_value(row, i);
		int to = strcmp(rdt_node_text(heap, next), STAY) ? find_state(loading, next)
		                                                 : RDT_STEP_STAY;

		for (int from = 0; from <= RDT_NO_LIFE; from++)
			if (states & RDT_STATE_BIT(from) && event->to[from] == RDT_STEP_ILLEGAL)
				event->to[from] = to;
	}
}

static void load_key(struct loading *loading, const struct rdt_node *key)
{
	static const char *own[] = {
		"state_machine", "key", "state", "event", "expected", "limit"
	};
	struct rdt_names *names = &loading->machine->key;

	rdt_node_each(node, key) {
		const char *name = load_word(loading->heap, node, "a field", "");

		if (rdt_names_have(&(struct rdt_names){ own, RDT_COUNT(own), 0 }, name))
			rdt_node_fail(
				loading->heap, node,
				"the findings have a field '%s' of their own; rename this one",
				name);
		if (rdt_names_have(names, name))
			rdt_node_fail(loading->heap, node, "'%s' is given twice; keep one", name);
		rdt_vec_push(loading->heap, names, name);
	}
}

static void load_events(struct loading *loading, const struct rdt_node *events)
{
	struct rdt_heap *heap = loading->heap;

	if (events->type != RDT_NODE_MAP || !events->count)
		rdt_node_fail(heap, events, "expected events here; write NAME: 'PATTERN' for each");
	if (events->count > MAX_EVENTS)
		rdt_node_fail(heap, events, "a table has at most %d events; split it", MAX_EVENTS);
	for (size_t i = 0; i < events->count; i++) {
		struct rdt_machine_event event = {
			.machine = loading->machine,
			.name = load_word(heap, rdt_node_key(events, i), "an event", "-"),
			.all = rdt_key_bool(heap, rdt_node_value(events, i), "all", false),
		};

		for (int from = 0; from <= RDT_NO_LIFE; from++)
			event.to[from] = RDT_STEP_ILLEGAL;
		rdt_vec_push(heap, &loading->machine->events, event);
		rdt_vec_push(heap, &loading->events, event.name);
	}
	rdt_vec_push(heap, &loading->events, NULL);
}

static void load_states(struct loading *loading, const struct rdt_node *states)
{
	struct rdt_heap *heap = loading->heap;
	struct rdt_state_machine *machine = loading->machine;

	if (states->type != RDT_NODE_MAP || !states->count)
		rdt_node_fail(heap, states,
		              "expected states here; write STATE: {EVENT: NEXT_STATE} for each");
	if (states->count > RDT_MAX_STATES)
		rdt_node_fail(heap, states, "a table has at most %d states; split it",
		              RDT_MAX_STATES);
	for (size_t i = 0; i < states->count; i++) {
		const char *name = load_word(heap, rdt_node_key(states, i), "a state", "-.");

		if (!strcmp(name, STAY))
			rdt_node_fail(heap, rdt_node_key(states, i),
			              "'" STAY
			              "' means that the state does not change; rename this");
		rdt_vec_push(heap, &machine->states, name);
		if (!count_steps(heap, rdt_node_value(states, i)))
			machine->final |= RDT_STATE_BIT(i);
	}
	/* The list ends with NULL, for find(). */
	rdt_vec_push(heap, &machine->states, NULL);
	machine->states.count--;
	machine->any = (RDT_STATE_BIT(states->count) - 1) | RDT_STATE_BIT(RDT_NO_LIFE);
	for (size_t i = 0; i < states->count; i++)
		load_row(loading, rdt_node_value(states, i), RDT_STATE_BIT(i));
}

static void load_beginnings(struct loading *loading, const struct rdt_node *begins)
{
	struct rdt_state_machine *machine = loading->machine;

	load_row(loading, begins, machine->final | RDT_STATE_BIT(RDT_NO_LIFE));
	rdt_vec_each(event, &machine->events) {
		const struct rdt_node *node = rdt_node_get(begins, event->name);

		if (node && event->to[RDT_NO_LIFE] == RDT_STEP_STAY)
			rdt_node_fail(loading->heap, node, "name the state in which a life begins");
		if (node && event->all)
			rdt_node_fail(
				loading->heap, node,
				"'%s' has 'all', so it names no one life to begin; move it to "
				"'anytime'",
				event->name);
		event->begins = node != NULL;
		machine->has_beginning |= event->begins;
	}
}

static void load_limits(struct loading *loading, const struct rdt_node *limits)
{
	struct rdt_heap *heap = loading->heap;
	struct rdt_state_machine *machine = loading->machine;

	if (limits && limits->type != RDT_NODE_MAP)
		rdt_node_fail(heap, limits, "expected a limit for each state; write {STATE: 2s}");
	for (size_t i = 0; i < rdt_node_pairs(heap, limits); i++) {
		const struct rdt_node *name = rdt_node_key(limits, i);
		const struct rdt_node *limit = rdt_node_value(limits, i);
		int state = find_state(loading, name);

		if (machine->final & RDT_STATE_BIT(state))
			rdt_node_fail(
				heap, name,
				"%s has no steps, so a life ends there; give it a step, or take "
				"out its limit",
				name->text);
		machine->limits_us[state] = rdt_node_duration_us(heap, limit, 0);
		if (!machine->limits_us[state])
			rdt_node_fail(heap, limit,
			              "every life would be stuck; give a time above 0");
		machine->limits[state] = limit->text;
	}
}

/* An event with no step would always be illegal, and a state that none leads to is a mistake. */
static void check_use(const struct loading *loading)
{
	const struct rdt_state_machine *machine = loading->machine;
	const struct rdt_node *events = rdt_node_get(machine->node, "events");
	const struct rdt_node *states = rdt_node_get(machine->node, "states");
	/* With no `begins`, the first state may be the one that power-on leads to. */
	uint64_t reached = machine->has_beginning ? 0 : RDT_STATE_BIT(0);

	for (size_t i = 0; i < machine->events.count; i++) {
		const struct rdt_machine_event *event = &machine->events.at[i];
		bool used = false;

		for (int from = 0; from <= RDT_NO_LIFE; from++) {
			used |= event->to[from] != RDT_STEP_ILLEGAL;
			if (event->to[from] >= 0 && event->to[from] != from)
				reached |= RDT_STATE_BIT(event->to[from]);
		}
		if (!used)
			rdt_node_fail(
				loading->heap, rdt_node_key(events, i),
				"no state allows '%s'; add it to a state, 'begins' or 'anytime'",
				event->name);
	}
	for (size_t i = 0; i < machine->states.count; i++)
		if (!(reached & RDT_STATE_BIT(i)))
			rdt_node_fail(loading->heap, rdt_node_key(states, i),
			              "no step leads to %s; add one, or take the state out",
			              machine->states.at[i]);
}

static const struct rdt_state_machine *named(const struct rdt_state_machines *machines,
                                             const char *name)
{
	rdt_vec_each(machine, machines)
		if (!strcmp((*machine)->name, name))
			return *machine;
	return NULL;
}

static void load_name(struct loading *loading, const struct rdt_state_machines *machines,
                      const struct rdt_node *node)
{
	struct rdt_heap *heap = loading->heap;
	struct rdt_state_machine *machine = loading->machine;
	const char *name = load_word(heap, node, "a state machine", "-.");
	const struct rdt_state_machine *known = named(machines, name);

	if (known)
		rdt_node_fail(heap, node, "the name '%s' is already used at %s:%u; rename one",
		              name, known->node->file, known->node->line);
	machine->name = name;
	machine->illegal = rdt_format(heap, "%s/illegal", name);
	machine->stuck = rdt_format(heap, "%s/stuck", name);
	machine->moved = rdt_format(heap, "%s/moved", name);
	machine->withdrawn = rdt_format(heap, "%s/withdrawn", name);
	machine->stuck_rule = rdt_format(heap, "%s.stuck", name);
}

static void load_machine(struct rdt_heap *heap, struct rdt_state_machines *machines,
                         const struct rdt_node *node)
{
	static const char *const keys[] = { "name",       "key",     "events",  "states",
		                            "begins",     "anytime", "limits",  "failed",
		                            "printed_by", "stuck",   "illegal", NULL };
	struct rdt_state_machine *machine = RDT_NEW(heap, struct rdt_state_machine);
	struct loading loading = { .heap = heap, .machine = machine };

	if (node->type == RDT_NODE_MAP && node->count && !rdt_node_get(node, "name") &&
	    rdt_node_get(rdt_node_value(node, 0), "states"))
		rdt_node_fail(heap, node, "'state_machines' is a list; write '- name: %s'",
		              rdt_node_key(node, 0)->text);
	rdt_node_check_keys(heap, node, keys);
	machine->node = node;
	load_name(&loading, machines, rdt_node_need(heap, node, "name"));
	load_key(&loading, rdt_node_get(node, "key"));
	load_events(&loading, rdt_node_need(heap, node, "events"));
	load_states(&loading, rdt_node_need(heap, node, "states"));
	load_beginnings(&loading, rdt_node_get(node, "begins"));
	load_row(&loading, rdt_node_get(node, "anytime"), machine->any);
	load_limits(&loading, rdt_node_get(node, "limits"));
	rdt_node_each(state, rdt_node_get(node, "failed"))
		machine->failed |= RDT_STATE_BIT(find_state(&loading, state));
	machine->knows_printers = rdt_node_get(node, "printed_by") != NULL;
	machine->printed_by = rdt_key_names(heap, node, "printed_by");
	check_use(&loading);
	rdt_vec_push(heap, machines, machine);
}

void rdt_machines_load(struct rdt_heap *heap, void *machines, const struct rdt_node *section)
{
	if (section->type == RDT_NODE_SCALAR && !*section->text)
		return;
	rdt_node_each(node, section)
		load_machine(heap, machines, node);
}

const void *rdt_machines_load_role(struct rdt_heap *heap, const void *machines,
                                   const struct rdt_node *role)
{
	const char *text = rdt_node_text(heap, role), *dot = strrchr(text, '.');
	const struct rdt_state_machine *machine =
		dot ? named(machines, rdt_format(heap, "%.*s", (int)(dot - text), text)) : NULL;

	if (machine)
		rdt_vec_each(event, &machine->events)
			if (!strcmp(event->name, dot + 1))
				return event;
	rdt_node_fail(heap, role,
	              "'%s' is no event of a state machine; write its name, a dot and the event",
	              text);
}
