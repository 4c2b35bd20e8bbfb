/*
 * Follows register accesses and dumps through a log. A dump is decoded only when it ends, because
 * its last line may be the one that shows the hardware's variant.
 */
#include "track/regs/tracker.h"
#include "util/recent.h"

/* A dump is over after this many lines, or this long, with nothing of its own. */
#define MAX_FOREIGN_LINES 32
#define MAX_PAUSE_US 2000000
/* How far back a second printing of one register is looked for. */
#define REPRINT_REACH 48

struct rdt_regs_scope *rdt_regs_state_of(struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_REGISTERS]) {
		struct rdt_regs_scope *state = RDT_NEW(scope->heap, struct rdt_regs_scope);

		state->memory.parent = scope->heap;
		state->command.address = RDT_UNKNOWN;
		scope->slots[RDT_SLOT_REGISTERS] = state;
	}
	return scope->slots[RDT_SLOT_REGISTERS];
}

static void learn_variant(struct rdt_scope *scope, const struct rdt_register_map *map)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(scope);

	rdt_vec_each(known, &state->variants) {
		if (known->map->root != map->root)
			continue;
		if (rdt_register_map_extends(known->map, map))
			return;
		while (!rdt_register_map_extends(map, known->map)) {
			known->map = known->map->parent;
			known->mixed = true;
		}
		if (!known->mixed)
			known->map = map;
		return;
	}
	rdt_vec_push(scope->heap, &state->variants, (struct rdt_regs_variant){ map, false });
}

const struct rdt_register_map *rdt_regs_best_map(const struct rdt_regs_scope *state,
                                                 const struct rdt_register_map *map)
{
	rdt_vec_each(known, &state->variants)
		if (rdt_register_map_extends(known->map, map))
			return known->map;
	return map;
}

static void look_up(const struct rdt_register_map *map, struct rdt_reading *reading)
{
	reading->hit = reading->address == RDT_UNKNOWN ? rdt_register_named(map, reading->name.text)
	                                               : rdt_register_at(map, reading->address);
}

struct rdt_dump *rdt_regs_new_dump(struct rdt_regs *self, struct rdt_scope *scope, const char *kind)
{
	struct rdt_heap *heap = rdt_heap_child(scope->heap);
	struct rdt_dump *dump = RDT_NEW(heap, struct rdt_dump);

	dump->heap = heap;
	dump->id = ++self->last_dump;
	dump->kind = kind;
	return dump;
}

void rdt_regs_publish(struct rdt_regs *self, struct rdt_scope *scope, struct rdt_dump *dump)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(scope);

	rdt_dump_find_no_answer(dump, self->context.codes);
	rdt_vec_each(reading, &dump->readings)
		rdt_register_store_put(self->store, scope, dump->map, dump, reading);
	rdt_dump_emit(dump, &state->memory, scope, &self->context);
	rdt_vec_each(reading, &dump->readings)
		rdt_register_remember(&state->memory, reading, dump);
	rdt_heap_free(dump->heap);
}

struct rdt_dump *rdt_regs_take_dump(struct rdt_scope *scope)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(scope);
	struct rdt_dump *dump = state->dump;

	state->dump = NULL;
	rdt_scope_watch(scope, RDT_SLOT_REGISTERS, state->rows.heap);
	return dump;
}

static void end_dump(struct rdt_regs *self, struct rdt_scope *scope)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(scope);

	rdt_regs_end_rows(self, scope);
	state->command.role = NULL;
	if (!state->dump)
		return;
	struct rdt_dump *dump = rdt_regs_take_dump(scope);

	dump->map = rdt_regs_best_map(state, dump->map);
	rdt_vec_each(reading, &dump->readings)
		look_up(dump->map, reading);
	rdt_regs_publish(self, scope, dump);
}

static void begin_dump(struct rdt_regs *self, struct rdt_scope *scope,
                       const struct rdt_register_role *role)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(scope);

	end_dump(self, scope);
	state->dump = rdt_regs_new_dump(self, scope, role->dumps.at[0]);
	state->opener = role;
	state->section = NULL;
	state->skipping = false;
	rdt_scope_watch(scope, RDT_SLOT_REGISTERS, true);
}

void rdt_regs_keep_open(struct rdt_regs_scope *state, struct rdt_scope *scope, int64_t time_us)
{
	state->foreign_lines = 0;
	state->deadline_us = time_us == RDT_UNKNOWN ? INT64_MAX : time_us + MAX_PAUSE_US;
	rdt_scope_wake(scope, state->deadline_us);
}

/* False if the event holds no value. The reading borrows from the event. */
static bool reading_of(const struct rdt_register_role *role, const struct rdt_event *event,
                       struct rdt_reading *reading)
{
	struct rdt_value value = rdt_fields_get(event->fields, "value");

	*reading = (struct rdt_reading){
		.line = &event->lines[0],
		.access = role->access,
		.name = rdt_fields_get(event->fields, "name"),
		.address = rdt_value_int(rdt_fields_get(event->fields, "address")),
		.value = value.number,
	};
	if (value.type == RDT_TEXT && !rdt_str_to_int(value.text, 10, &reading->value))
		return false;
	return value.type != RDT_NULL &&
	       (reading->address != RDT_UNKNOWN || reading->name.type == RDT_TEXT);
}

static struct rdt_reading *printed_before(struct rdt_dump *dump, const struct rdt_reading *reading)
{
	size_t count = dump->readings.count;

	if (reading->address == RDT_UNKNOWN)
		return NULL;
	for (size_t back = 1; back <= count && back <= REPRINT_REACH; back++) {
		struct rdt_reading *old = &dump->readings.at[count - back];

		if (old->address == reading->address && old->value == reading->value)
			return old;
	}
	return NULL;
}

static void add_reading(struct rdt_regs *self, struct rdt_regs_scope *state,
                        struct rdt_reading reading)
{
	struct rdt_dump *dump = state->dump;
	struct rdt_reading *old = printed_before(dump, &reading);

	if (old) {
		/* The line that names the register is the better one to quote. */
		if (old->name.type == RDT_NULL && reading.name.type != RDT_NULL) {
			old->name = rdt_value_clone(dump->heap, reading.name);
			old->line = rdt_line_clone(dump->heap, reading.line);
		}
		return;
	}
	if (dump->readings.count == RDT_MAX_DUMP_VALUES) {
		RDT_NOTE(self->context.notes, RDT_NOTE_LONG_DUMP, .limit = RDT_MAX_DUMP_VALUES);
		return;
	}
	if (reading.address == RDT_UNKNOWN && state->section)
		reading.name = rdt_text_or_null(rdt_format(dump->heap, "%s/%.*s", state->section,
		                                           RDT_STR_ARG(reading.name.text)));
	else
		reading.name = rdt_value_clone(dump->heap, reading.name);
	reading.line = rdt_line_clone(dump->heap, reading.line);
	rdt_vec_push(dump->heap, &dump->readings, reading);
}

static void add_remark(struct rdt_dump *dump, const struct rdt_event *event)
{
	if (dump->remarks.count < RDT_MAX_EVENT_LINES)
		rdt_vec_push(dump->heap, &dump->remarks,
		             rdt_line_clone(dump->heap, &event->lines[0]));
	rdt_vec_each(field, event->fields)
		if (rdt_fields_get(&dump->fields, field->name).type == RDT_NULL)
			rdt_fields_set(dump->heap, &dump->fields, field->name,
			               rdt_value_clone(dump->heap, field->value));
}

static void begin_section(struct rdt_regs_scope *state, const struct rdt_register_role *role,
                          const struct rdt_event *event)
{
	struct rdt_value name = rdt_fields_get(event->fields, "section");

	rdt_free(state->section);
	state->section = NULL;
	if (name.type == RDT_TEXT)
		state->section = rdt_strdup(state->dump->heap, name.text);
	state->skipping = role->skip;
}

static bool belongs(const struct rdt_dump *dump, const struct rdt_register_role *role)
{
	return dump && rdt_names_have(&role->dumps, dump->kind);
}

static bool begins_dump(const struct rdt_regs_scope *state, const struct rdt_register_role *role)
{
	if (!belongs(state->dump, role))
		return role->action == RDT_REGISTER_OPEN || role->opens;
	/* A dump may have two openers in a row, for logs that lack the first. */
	return role->action == RDT_REGISTER_OPEN &&
	       (state->dump->readings.count || state->rows.heap || state->opener == role);
}

static void take_dump_line(struct rdt_regs *self, const struct rdt_register_role *role,
                           const struct rdt_event *event)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(event->scope);
	struct rdt_reading reading;

	if (begins_dump(state, role))
		begin_dump(self, event->scope, role);
	else if (!belongs(state->dump, role))
		return;
	rdt_regs_keep_open(state, event->scope, event->lines[0].at.time_us);
	if (role->map && !rdt_register_map_extends(state->dump->map, role->map))
		state->dump->map = role->map;
	if (role->action == RDT_REGISTER_SECTION)
		begin_section(state, role, event);
	else if (!reading_of(role, event, &reading))
		add_remark(state->dump, event);
	else if (!state->skipping)
		add_reading(self, state, reading);
	if (!state->skipping && state->dump->readings.count)
		rdt_regs_claim_line(state, event);
	if (role->action == RDT_REGISTER_CLOSE)
		end_dump(self, event->scope);
}

static void take_access(struct rdt_regs *self, const struct rdt_register_role *role,
                        const struct rdt_event *event)
{
	struct rdt_regs_scope *state = rdt_regs_state_of(event->scope);
	const struct rdt_register_map *map = rdt_regs_best_map(state, role->map);
	const struct rdt_register_map *dumped = state->dump ? state->dump->map : NULL;
	struct rdt_reading reading;

	if (!reading_of(role, event, &reading))
		return;
	rdt_regs_claim_line(state, event);
	/* A plain access to the hardware that was being dumped means that the dump is over. */
	if (map && dumped && dumped->root == map->root)
		end_dump(self, event->scope);
	look_up(map, &reading);
	rdt_register_store_put(self->store, event->scope, map, NULL, &reading);
	if (role->resets)
		rdt_register_forget_queue(&state->memory, reading.hit);
	else
		rdt_register_remember(&state->memory, &reading, NULL);
}

static void on_event(void *self, const void *any_role, const struct rdt_event *event)
{
	const struct rdt_register_role *role = any_role;

	if (rdt_register_role_is_of_rows(role))
		rdt_regs_take_tool_line(self, role, event);
	else if (role->action != RDT_REGISTER_VARIANT && role->dumps.count)
		take_dump_line(self, role, event);
	else if (role->action != RDT_REGISTER_VARIANT)
		take_access(self, role, event);
	if (role->map && role->map->parent)
		learn_variant(event->scope, role->map);
}

/* Moves past the wanted bytes at the start of `text`. False if there are none. */
static inline bool take_all(struct rdt_str *text, bool (*wanted)(char))
{
	return rdt_str_take_while(text, wanted).len;
}

static inline bool take(struct rdt_str *text, char wanted)
{
	size_t count = 0;

	while (count < text->len && text->ptr[count] == wanted)
		count++;
	*text = rdt_str_skip(*text, count);
	return count > 0;
}

static bool in_bit_range(char c)
{
	return c == ' ' || c == ',' || c == ':' || rdt_is_digit(c);
}

static bool in_numbers(char c)
{
	return c == ' ' || c == 'x' || rdt_is_digit(c) || (c >= 'a' && c <= 'f');
}

/* "NAME [12, 0] 0x43" or "12:0 NAME 0x43 67". It adds nothing to its register's value. */
static bool is_field_line(struct rdt_str text)
{
	bool named;

	if (take_all(&text, rdt_is_digit))
		named = take(&text, ':') && take_all(&text, rdt_is_digit) && take(&text, ' ') &&
		        take_all(&text, rdt_is_word);
	else
		named = take_all(&text, rdt_is_word) && take(&text, ' ') && take(&text, '[') &&
		        take_all(&text, in_bit_range) && take(&text, ']');
	return named && take(&text, ' ') && take_all(&text, in_numbers) && !text.len;
}

static void classify(void *unused, struct rdt_str message, void *is_field)
{
	(void)unused;
	*(bool *)is_field = is_field_line(message);
}

static bool is_open(const struct rdt_regs_scope *state)
{
	return state && (state->dump || state->rows.heap);
}

static bool on_line(void *tracker, const struct rdt_record *record)
{
	struct rdt_regs *self = tracker;
	struct rdt_regs_scope *state = record->scope->slots[RDT_SLOT_REGISTERS];

	if (!is_open(state))
		return false;
	if (state->dump && *(const bool *)rdt_recent_answer(self->lines, record->message)) {
		rdt_regs_keep_open(state, record->scope, record->line.at.time_us);
		return true;
	}
	if (state->foreign_lines++ > MAX_FOREIGN_LINES)
		end_dump(self, record->scope);
	return false;
}

static void on_tick(void *self, struct rdt_scope *scope)
{
	const struct rdt_regs_scope *state = scope->slots[RDT_SLOT_REGISTERS];

	if (!is_open(state))
		return;
	if (scope->now_us > state->deadline_us)
		end_dump(self, scope);
	else
		rdt_scope_wake(scope, state->deadline_us);
}

static void on_pause(void *self, struct rdt_scope *scope, int64_t quiet_us)
{
	const struct rdt_regs_scope *state = scope->slots[RDT_SLOT_REGISTERS];

	if (is_open(state) && quiet_us >= MAX_PAUSE_US)
		end_dump(self, scope);
}

/* The lost lines may hold the start of another dump, or a reset. */
static void on_gap(void *self, struct rdt_scope *scope, struct rdt_str function)
{
	struct rdt_regs_scope *state = scope->slots[RDT_SLOT_REGISTERS];

	if (!state || function.len)
		return;
	end_dump(self, scope);
	rdt_register_forget_all(&state->memory);
}

static void on_begin(void *tracker, struct rdt_scope *scope)
{
	if (((struct rdt_regs *)tracker)->listens)
		rdt_scope_watch(scope, RDT_SLOT_LISTENING, true);
}

static void on_end(void *self, struct rdt_scope *scope)
{
	on_gap(self, scope, RDT_STR(""));
}

static void *start(const void *knowledge, const struct rdt_tracker_context *context)
{
	struct rdt_regs *self = RDT_NEW(context->heap, struct rdt_regs);

	self->maps = knowledge;
	self->given = rdt_register_map_named(self->maps, rdt_str_of(context->register_map));
	self->listens = self->given;
	rdt_vec_each(map, &self->maps->all)
		self->listens |= (*map)->bases.count || (*map)->has_constant;
	self->context = *context;
	self->store = rdt_register_store_new(context);
	self->lines = rdt_recent_new(context->heap, sizeof(bool), classify, NULL);
	return self;
}

static const char *const emits[] = { RDT_DUMP_EVENT, RDT_DUMP_QUEUE_EVENT, NULL };

const struct rdt_tracker rdt_register_tracker = {
	.section = RDT_REGISTER_SECTION_KEY,
	.role = "register",
	.emits = emits,
	.slot = RDT_SLOT_REGISTERS,
	.knowledge_bytes = sizeof(struct rdt_register_maps),
	.load_section = rdt_register_maps_load,
	.load_role = rdt_register_role_load,
	.only_introduces = rdt_register_role_is_of_rows,
	.start = start,
	.scope_begin = on_begin,
	.event = on_event,
	.line = on_line,
	.tick = on_tick,
	.pause = on_pause,
	.gap = on_gap,
	.run_end = on_end,
	.scope_end = on_end,
};
