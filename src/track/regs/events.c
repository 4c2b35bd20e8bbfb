/* Sums up a finished dump as events: one for the device, and one for each queue in a bank. */
#include "track/regs/dump.h"

/* How well a line serves as evidence, the best first. Remarks come after RANK_ALIASED. */
enum rank {
	RANK_FAULT,
	RANK_MINOR_FAULT,
	RANK_ALIASED,
	RANK_NONZERO,
	RANK_NONE,
};

/* Fault bits of one weight. */
struct faults {
	struct rdt_buf names, meanings;
};

/* The event that is being built. */
struct summary {
	struct rdt_heap *heap;
	const struct rdt_dump *dump;
	const struct rdt_register_memory *memory;
	const struct rdt_reading *readings;
	size_t count;
	struct rdt_map nonzero;   /* names of registers and fields */
	struct rdt_map explained; /* names of registers that have a fault bit set */
	struct rdt_map summed;    /* names of registers that are summed up already */
	struct rdt_fields fields;
	uint64_t name_bits; /* a name whose bit is clear is not among the fields */
	struct faults major, minor;
	struct rdt_buf hints;
	struct faults moved[RDT_COUNTS_TRAFFIC + 1]; /* counters, by what they count */
	struct rdt_event_lines lines;
};

static void add_name(struct rdt_map *set, const char *name)
{
	rdt_map_put(set, rdt_str_of(name), set);
}

static bool has_name(const struct rdt_map *set, const char *name)
{
	return rdt_map_get(set, rdt_str_of(name)) != NULL;
}

/* The first value stands: a driver may print a register again after clearing it. */
static void add_value(struct summary *summary, const char *name, struct rdt_value value)
{
	if (!name || value.type == RDT_NULL)
		return;
	/* A hash that spares most searches. Fields of one register mostly differ at the end. */
	size_t len = strlen(name);
	uint64_t bit = UINT64_C(1) << (len * 7 + (len ? (unsigned char)name[len - 1] : 0U)) % 64;

	if (summary->name_bits & bit && rdt_fields_find(&summary->fields, name))
		return;
	summary->name_bits |= bit;
	rdt_vec_push(summary->heap, &summary->fields, (struct rdt_field){ name, value });
}

static void add_text(struct summary *summary, const char *name, const struct rdt_buf *text)
{
	add_value(summary, name, rdt_nonempty(rdt_buf_str(text)));
}

static struct rdt_value hex(struct summary *summary, int64_t value)
{
	char text[sizeof("0x") + 16];
	char *end = text + sizeof(text), *at = end;

	for (uint64_t rest = (uint64_t)value; rest || at == end; rest >>= 4)
		*--at = "0123456789abcdef"[rest & 15];
	*--at = 'x';
	*--at = '0';
	size_t len = (size_t)(end - at);

	return rdt_text(
		(struct rdt_str){ rdt_strdup(summary->heap, (struct rdt_str){ at, len }), len });
}

/* Many readers of JSON round integers above 53 bits. */
static struct rdt_value number(struct summary *summary, int64_t value)
{
	return (uint64_t)value >> 53 ? hex(summary, value) : rdt_int(value);
}

static void find_nonzero(struct summary *summary, const struct rdt_reading *reading)
{
	const struct rdt_register *reg = reading->hit.reg;

	if (!reg || !reading->value || reading->unanswered)
		return;
	add_name(&summary->nonzero, reg->name);
	rdt_vec_each(field, &reg->fields) {
		if (!rdt_register_field_value(field, reading->value))
			continue;
		add_name(&summary->nonzero, field->name);
		if (field->means && !field->unconfirmed)
			add_name(&summary->explained, reg->name);
	}
}

static bool is_valid(const struct summary *summary, const struct rdt_register *reg)
{
	rdt_vec_each(name, &reg->valid)
		if (!has_name(&summary->nonzero, *name))
			return false;
	return true;
}

static bool has_detail(const struct summary *summary, const struct rdt_register_field *field)
{
	rdt_vec_each(name, &field->detail)
		if (has_name(&summary->explained, *name))
			return true;
	return false;
}

static void append(struct rdt_buf *list, const char *separator, const char *text)
{
	if (list->len)
		rdt_buf_puts(list, separator);
	rdt_buf_puts(list, text);
}

/* Several bits may mean the same. */
static void append_meaning(struct rdt_buf *list, const char *meaning)
{
	if (!list->len || !strstr(rdt_buf_cstr(list), meaning))
		append(list, "; ", meaning);
}

static enum rank add_field(struct summary *summary, const struct rdt_register_field *field,
                           int64_t value)
{
	struct faults *faults = field->minor ? &summary->minor : &summary->major;
	const struct rdt_register_state *state = rdt_register_state(field, value);
	const char *means = rdt_register_fault(field, value);
	enum rank plain = value ? RANK_NONZERO : RANK_NONE;

	if (value && !field->alias.now)
		add_value(summary, field->name, number(summary, value));
	if (state)
		add_value(summary, field->state_alias.now, rdt_text_or_null(state->name));
	if (!means || has_detail(summary, field))
		return plain;
	if (field->unconfirmed) {
		append_meaning(&summary->hints, means);
		return plain;
	}
	append(&faults->names, " ", field->name);
	if (state && state->means)
		rdt_buf_printf(&faults->names, "=%s", state->name);
	append_meaning(&faults->meanings, means);
	return field->minor ? RANK_MINOR_FAULT : RANK_FAULT;
}

static enum rank add_counter(struct summary *summary, const struct rdt_register_field *counter,
                             int64_t dumped, int64_t value)
{
	int64_t before = rdt_register_field_value(counter, dumped);
	int64_t after = rdt_register_field_value(counter, value);
	struct rdt_counter_step step = rdt_counter_step(counter, before, after);
	struct faults *moved = &summary->moved[counter->counting.of];

	if (!step.rise)
		return RANK_NONE;
	add_value(summary, counter->rise_name, number(summary, (int64_t)step.rise));
	append(&moved->names, " ", counter->name);
	append(&moved->meanings, "; ", counter->name);
	append(&moved->meanings, " ",
	       rdt_counter_step_text(summary->heap, counter, step, before, after));
	return counter->counting.of == RDT_COUNTS_TRAFFIC ? RANK_NONZERO : RANK_MINOR_FAULT;
}

static enum rank add_mismatch(struct summary *summary, const struct rdt_reading *reading)
{
	const char *mismatch =
		rdt_register_mismatch(summary->heap, reading->hit.reg, reading->value);

	if (!mismatch)
		return RANK_NONE;
	append(&summary->major.names, " ", reading->hit.reg->name);
	append_meaning(&summary->major.meanings, mismatch);
	return RANK_FAULT;
}

static enum rank better(enum rank a, enum rank b)
{
	return a < b ? a : b;
}

enum tense {
	NOW,
	PREVIOUS,
	EARLIER,
};

static const char *alias_in(const struct rdt_register_alias *alias, enum tense tense)
{
	if (tense == NOW)
		return alias->now;
	return tense == PREVIOUS ? alias->previous : alias->earlier;
}

static void add_aliases(struct summary *summary, const struct rdt_register *reg, int64_t value,
                        enum tense tense)
{
	if (reg->alias.now)
		add_value(summary, alias_in(&reg->alias, tense), number(summary, value));
	rdt_vec_each(field, &reg->fields) {
		if (!field->alias.now)
			continue;
		int64_t part = rdt_register_field_value(field, value);
		const struct rdt_register_state *state = rdt_register_state(field, part);

		add_value(summary, alias_in(&field->alias, tense), number(summary, part));
		if (state)
			add_value(summary, alias_in(&field->state_alias, tense),
			          rdt_text_or_null(state->name));
	}
}

static enum rank add_reading(struct summary *summary, const struct rdt_reading *reading)
{
	const struct rdt_register *reg = reading->hit.reg;

	if (reading->unanswered) {
		if (reg && reg->alias.now)
			add_value(summary, reg->alias.now, number(summary, reading->value));
		return RANK_FAULT;
	}
	if (!reg || has_name(&summary->summed, reg->name) || !is_valid(summary, reg))
		return RANK_NONE;
	add_name(&summary->summed, reg->name);

	const struct rdt_remembered *known = rdt_register_recall(
		summary->memory, reg, reading->hit.queue, summary->dump->instance);
	enum rank best = reading->value ? RANK_NONZERO : RANK_NONE;

	if (reading->value && !reg->alias.now)
		add_value(summary, reg->name, hex(summary, reading->value));
	add_aliases(summary, reg, reading->value, NOW);
	if (reg->aliased)
		best = RANK_ALIASED;
	if (known && known->was_dumped) {
		add_aliases(summary, reg, known->dumped, PREVIOUS);
		rdt_vec_each(counter, &reg->counters)
			best = better(best,
			              add_counter(summary, counter, known->dumped, reading->value));
	}
	best = better(best, add_mismatch(summary, reading));
	rdt_vec_each(field, &reg->fields) {
		int64_t value = rdt_register_field_value(field, reading->value);

		if ((value || field->states.count) && !field->reserved)
			best = better(best, add_field(summary, field, value));
	}
	return best;
}

/* What the run has shown of this queue's registers that the dump lacks. */
static void add_earlier(struct summary *summary, struct rdt_register_hit queue)
{
	rdt_vec_each(reg, &queue.bank->registers.aliased) {
		const struct rdt_remembered *known = rdt_register_recall(
			summary->memory, *reg, queue.queue, summary->dump->instance);

		if (known && !has_name(&summary->summed, (*reg)->name))
			add_aliases(summary, *reg, known->latest, EARLIER);
	}
}

static void choose_lines(struct summary *summary, const enum rank *ranks)
{
	for (enum rank rank = RANK_FAULT; rank < RANK_NONE; rank++) {
		for (size_t i = 0; i < summary->count; i++)
			if (ranks[i] == rank)
				rdt_quote_line(&summary->lines, summary->readings[i].line);
		if (rank == RANK_ALIASED)
			rdt_vec_each(line, &summary->dump->remarks)
				rdt_quote_line(&summary->lines, *line);
	}
	if (!summary->lines.count && summary->dump->readings.count)
		rdt_quote_line(&summary->lines, summary->count
		                                        ? summary->readings[0].line
		                                        : summary->dump->readings.at[0].line);
}

static void add_moved(struct summary *summary)
{
	struct faults *errors = &summary->moved[RDT_COUNTS_ERRORS],
		      *drops = &summary->moved[RDT_COUNTS_DROPS];

	if (drops->names.len) {
		append(&errors->names, " ", rdt_buf_cstr(&drops->names));
		append(&errors->meanings, "; ", rdt_buf_cstr(&drops->meanings));
	}
	add_text(summary, "error_counters", &errors->names);
	add_text(summary, "errors_rose", &errors->meanings);
	add_text(summary, "counters_rose", &summary->moved[RDT_COUNTS_TRAFFIC].meanings);
}

static void sum_up(struct summary *summary)
{
	const struct rdt_dump *dump = summary->dump;
	enum rank *ranks = rdt_alloc(summary->heap, (summary->count + 1) * sizeof(*ranks));
	const struct rdt_register_hit *hit = summary->count ? &summary->readings[0].hit : NULL;

	add_value(summary, "dump", rdt_text_or_null(dump->kind));
	add_value(summary, "map", rdt_text_or_null(dump->map ? dump->map->name : NULL));
	if (hit && hit->bank)
		add_value(summary, hit->bank->key, rdt_int(hit->queue));
	rdt_vec_each(field, &dump->fields)
		add_value(summary, field->name, field->value);
	for (size_t i = 0; i < summary->count; i++)
		find_nonzero(summary, &summary->readings[i]);
	for (size_t i = 0; i < summary->count; i++)
		ranks[i] = add_reading(summary, &summary->readings[i]);
	if (hit && hit->bank)
		add_earlier(summary, *hit);
	add_text(summary, "faults", &summary->major.names);
	add_text(summary, "meaning", &summary->major.meanings);
	add_text(summary, "minor_faults", &summary->minor.names);
	add_text(summary, "minor_meaning", &summary->minor.meanings);
	add_text(summary, "hints", &summary->hints);
	add_moved(summary);
	choose_lines(summary, ranks);
}

/* `summary` comes with its dump, memory and readings. */
static void emit(struct summary summary, const char *name, struct rdt_scope *scope,
                 const struct rdt_tracker_context *context)
{
	struct rdt_heap *heap = rdt_heap_child(summary.dump->heap);

	summary.heap = heap;
	summary.nonzero.heap = summary.explained.heap = summary.summed.heap = heap;
	summary.major.names.heap = summary.major.meanings.heap = heap;
	summary.minor.names.heap = summary.minor.meanings.heap = summary.hints.heap = heap;
	for (size_t i = 0; i < RDT_COUNT(summary.moved); i++)
		summary.moved[i].names.heap = summary.moved[i].meanings.heap = heap;
	sum_up(&summary);

	const struct rdt_event event = {
		.name = name,
		.scope = scope,
		.lines = summary.lines.at,
		.line_count = summary.lines.count,
		.fields = &summary.fields,
		.repeats = 1,
	};

	if (event.line_count)
		context->emit(context->self, &event);
	rdt_heap_free(heap);
}

/* The device's own registers sort first. */
static int compare_queues(const struct rdt_reading *a, const struct rdt_reading *b)
{
	int64_t base_a = a->hit.bank ? a->hit.bank->base : -1;
	int64_t base_b = b->hit.bank ? b->hit.bank->base : -1;

	return base_a != base_b ? RDT_ORDER(base_a, base_b) : RDT_ORDER(a->hit.queue, b->hit.queue);
}

static int by_queue_then_line(const void *left, const void *right)
{
	const struct rdt_reading *a = left;
	const struct rdt_reading *b = right;
	int order = compare_queues(a, b);

	if (order)
		return order;
	if (a->line->at.order != b->line->at.order)
		return RDT_ORDER(a->line->at.order, b->line->at.order);
	return RDT_ORDER(a->address, b->address);
}

void rdt_dump_emit(struct rdt_dump *dump, const struct rdt_register_memory *memory,
                   struct rdt_scope *scope, const struct rdt_tracker_context *context)
{
	struct rdt_reading *all = dump->readings.at;
	size_t count = dump->readings.count;
	struct summary summary = { .dump = dump, .memory = memory, .readings = all };

	rdt_vec_sort(&dump->readings, by_queue_then_line);
	while (summary.count < count && !all[summary.count].hit.bank)
		summary.count++;
	emit(summary, RDT_DUMP_EVENT, scope, context);
	for (size_t start = summary.count; start < count; start += summary.count) {
		summary.readings = &all[start];
		summary.count = 1;
		while (start + summary.count < count &&
		       !compare_queues(&all[start], &all[start + summary.count]))
			summary.count++;
		emit(summary, RDT_DUMP_QUEUE_EVENT, scope, context);
	}
}
