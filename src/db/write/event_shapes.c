/*
 * Turns events into rows of t_events. What several events share is their shape, which is encoded
 * and stored once, in t_forms. Whole rows would take 4.6 times the space and a fifth more CPU time.
 */
#include "db/write/split.h"

#include "util/text.h"

#define EVENT_COLUMNS 9
#define SHAPE_COLUMNS 10
/* Stands for the word in the JSON of the fields. JSON text never holds this byte unescaped. */
#define WORD_MARK "\001"
/* Past either limit the cache starts afresh, which costs only repeated rows. */
#define MAX_SHAPES 4096
#define MAX_KEY_BYTES (1 << 20)
#define SLOTS ((size_t)2 * MAX_SHAPES)
#define GUESS_BITS 10

/* A key is this, then the fields before and after the word, then the text before and after it. */
struct key_start {
	const char *name;
	int64_t repeats, cm_event, cm_status;
	uint32_t head, tail, before, after, digits, pid_fields;
};

struct shape {
	int64_t id;
	uint32_t hash, key_at, key_bytes;
};

struct rdt_forms {
	struct rdt_second second; /* of the last event */
	struct rdt_table events, shapes;
	struct rdt_cells new_shapes;
	RDT_VEC(struct shape) known;
	uint16_t slots[SLOTS];             /* an index into `known`, plus 1 */
	uint16_t guesses[1 << GUESS_BITS]; /* the same: the latest shape of each name and length */
	struct rdt_buf keys, json;
	int64_t last_id;
};

/* Takes the pid out of a copy of the packed fields. */
static void blank_pid(char *fields, const struct rdt_split *split)
{
	for (uint32_t rest = split->pid_fields; rest; rest >>= 1) {
		struct rdt_cell value;
		const char *name;

		fields += rdt_unpack_field(fields, &name, &value) - fields;
		size_t bytes = value.type == RDT_INT ? sizeof(value.number) : split->digits;

		if (rest & 1)
			memset(fields - bytes, 0, bytes);
	}
}

/* Builds the key after the known ones, padded to whole words. */
static struct rdt_str make_key(struct rdt_forms *shapes, const struct rdt_split *split)
{
	struct rdt_str head = rdt_between(split->fields.ptr, split->word.ptr);
	struct rdt_str tail = rdt_between(rdt_end_of(split->word), rdt_end_of(split->fields));
	const struct rdt_packed_event *event = split->event;
	const struct key_start fixed = { event->name,
		                         event->repeats,
		                         event->cm.event,
		                         event->cm.status,
		                         (uint32_t)head.len,
		                         (uint32_t)tail.len,
		                         (uint32_t)split->before.len,
		                         (uint32_t)split->after.len,
		                         (uint32_t)split->digits,
		                         split->pid_fields };
	const uint64_t zero = 0;
	size_t bytes = sizeof(fixed) + head.len + tail.len + split->before.len + split->after.len;
	char *key = rdt_buf_reserve(&shapes->keys, bytes + sizeof(zero));
	char *to = rdt_pack(key, &fixed, sizeof(fixed));

	to = rdt_pack(rdt_pack(to, head.ptr, head.len), tail.ptr, tail.len);
	blank_pid(key + sizeof(fixed), split);
	to = rdt_pack(to, split->before.ptr, split->before.len);
	rdt_pack(rdt_pack(to, split->after.ptr, split->after.len), &zero, sizeof(zero));
	return (struct rdt_str){ key, (bytes + sizeof(zero) - 1) / sizeof(zero) * sizeof(zero) };
}

static bool same_bytes(const char *a, const char *b, size_t bytes)
{
	return !bytes || !memcmp(a, b, bytes);
}

/* Whether the event has a known shape, which spares the search for its word. If so, sets the word.
 */
static bool fits(const char *key, struct rdt_split *split)
{
	const struct rdt_packed_event *event = split->event;
	struct key_start shape;

	memcpy(&shape, key, sizeof(shape));
	if (shape.name != event->name || shape.pid_fields || shape.repeats != event->repeats ||
	    shape.cm_event != event->cm.event || shape.cm_status != event->cm.status ||
	    shape.head + shape.digits + shape.tail != split->fields.len ||
	    shape.before + shape.digits + shape.after != split->before.len)
		return false;
	struct rdt_str word = { split->fields.ptr + shape.head, shape.digits };
	const char *in_text = split->before.ptr + shape.before;
	const char *fields = key + sizeof(shape);
	const char *text = fields + shape.head + shape.tail;

	if (!same_bytes(text, split->before.ptr, shape.before) ||
	    !same_bytes(text + shape.before, in_text + word.len, shape.after) ||
	    !same_bytes(fields, split->fields.ptr, shape.head) ||
	    !same_bytes(fields + shape.head, rdt_end_of(word), shape.tail) ||
	    !same_bytes(in_text, word.ptr, word.len) || !rdt_read_hex(word, &split->number))
		return false;
	split->word = word;
	split->digits = word.len;
	return true;
}

static uint32_t hash_key(struct rdt_str key)
{
	uint64_t hash = 0;

	for (size_t at = 0; at < key.len; at += sizeof(hash)) {
		uint64_t word;

		memcpy(&word, key.ptr + at, sizeof(word));
		hash = (hash << 23 | hash >> 41) + (word ^ word >> 29) * 0x9e3779b97f4a7c15U;
	}
	return (uint32_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32);
}

static struct rdt_cell number(int64_t value)
{
	return (struct rdt_cell){ .type = RDT_INT, .number = value };
}

static struct rdt_cell number_if(bool known, int64_t value)
{
	return (struct rdt_cell){ .type = known ? RDT_INT : RDT_NULL, .number = value };
}

static struct rdt_cell valid_text(struct rdt_str text)
{
	return (struct rdt_cell){ .type = RDT_TEXT, .len = (uint32_t)text.len, .text = text.ptr };
}

/* Encodes the fields with WORD_MARK for the word, and returns where the last is; or else 0. */
static size_t encode_fields(struct rdt_buf *json, const struct rdt_split *split)
{
	uint32_t pid_fields = split->pid_fields;
	size_t word_at = 0;

	json->len = 0;
	rdt_buf_putc(json, '{');
	for (const char *at = split->fields.ptr; at < rdt_end_of(split->fields); pid_fields >>= 1) {
		struct rdt_cell value;
		const char *name;

		at = rdt_unpack_field(at, &name, &value);
		bool has_word =
			pid_fields & 1 || (split->word.len && at == rdt_end_of(split->word));

		if (json->len > 1)
			rdt_buf_putc(json, ',');
		rdt_text_json(json, rdt_str_of(name));
		rdt_buf_putc(json, ':');
		if (value.type == RDT_NULL) {
			rdt_buf_puts(json, "\"\"");
		} else if (value.type == RDT_INT && !has_word) {
			rdt_buf_int(json, value.number);
		} else if (value.type == RDT_INT) {
			word_at = json->len;
			rdt_buf_puts(json, WORD_MARK);
		} else if (has_word) {
			rdt_text_json(json,
			              (struct rdt_str){ value.text, value.len - split->digits });
			word_at = --json->len;
			rdt_buf_puts(json, WORD_MARK "\"");
		} else {
			rdt_text_json(json, (struct rdt_str){ value.text, value.len });
		}
	}
	rdt_buf_putc(json, '}');
	return word_at;
}

static void add_shape(struct rdt_inserter *inserter, const struct rdt_split *split)
{
	struct rdt_forms *shapes = inserter->shapes;
	size_t word_at = encode_fields(&shapes->json, split);
	struct rdt_str json = { rdt_strdup(inserter->scratch, rdt_buf_str(&shapes->json)),
		                shapes->json.len };
	struct rdt_cell *row = rdt_cells_add(inserter->heap, &shapes->new_shapes, SHAPE_COLUMNS);

	row[0] = number(++shapes->last_id);
	row[1] = number(split->event->cm.event);
	row[2] = number_if(split->event->cm.status != RDT_UNKNOWN, split->event->cm.status);
	row[3] = rdt_insert_text(inserter, rdt_str_of(split->event->name));
	row[4] = number(split->event->repeats);
	row[5] = number((int64_t)split->digits);
	row[6] = rdt_insert_text(inserter, split->before);
	row[7] = rdt_insert_text(inserter, split->after);
	row[8] = valid_text((struct rdt_str){ json.ptr, word_at });
	row[9] = valid_text(rdt_str_skip(json, word_at ? word_at + strlen(WORD_MARK) : 0));
}

void rdt_shapes_forget(struct rdt_inserter *inserter)
{
	struct rdt_forms *shapes = inserter->shapes;

	if (!shapes)
		return;
	memset(shapes->slots, 0, sizeof(shapes->slots));
	memset(shapes->guesses, 0, sizeof(shapes->guesses));
	shapes->known.count = shapes->keys.len = 0;
}

/* Returns an index into `known`, plus 1. */
static uint16_t look_up(struct rdt_inserter *inserter, const struct rdt_split *split)
{
	struct rdt_forms *shapes = inserter->shapes;

	if (shapes->known.count == MAX_SHAPES || shapes->keys.len > MAX_KEY_BYTES)
		rdt_shapes_forget(inserter);
	struct rdt_str key = make_key(shapes, split);
	uint32_t hash = hash_key(key);
	size_t slot = hash % SLOTS;

	for (; shapes->slots[slot]; slot = (slot + 1) % SLOTS) {
		const struct shape *shape = &shapes->known.at[shapes->slots[slot] - 1];

		if (shape->hash == hash && shape->key_bytes == key.len &&
		    !memcmp(shapes->keys.ptr + shape->key_at, key.ptr, key.len))
			return shapes->slots[slot];
	}
	add_shape(inserter, split);
	struct shape shape = { shapes->last_id, hash, (uint32_t)shapes->keys.len,
		               (uint32_t)key.len };

	rdt_vec_push(inserter->heap, &shapes->known, shape);
	shapes->slots[slot] = (uint16_t)shapes->known.count;
	shapes->keys.len += key.len;
	return shapes->slots[slot];
}

static int64_t shape_of(struct rdt_inserter *inserter, struct rdt_split *split)
{
	struct rdt_forms *shapes = inserter->shapes;
	uint64_t outline = (uintptr_t)split->event->name + (split->before.len << 20) +
	                   ((uint64_t)split->fields.len << 32) +
	                   ((uint64_t)split->event->cm.event << 44);
	uint16_t *guess = &shapes->guesses[outline * 0x9e3779b97f4a7c15U >> (64 - GUESS_BITS)];

	if (!*guess || !fits(shapes->keys.ptr + shapes->known.at[*guess - 1].key_at, split)) {
		rdt_split_find_word(split);
		*guess = look_up(inserter, split);
	}
	return shapes->known.at[*guess - 1].id;
}

static struct rdt_forms *new_shapes(struct rdt_heap *heap)
{
	struct rdt_forms *shapes = RDT_NEW(heap, struct rdt_forms);

	shapes->events = (struct rdt_table){ .name = "t_events", .columns = EVENT_COLUMNS };
	shapes->shapes = (struct rdt_table){ .name = "t_forms", .columns = SHAPE_COLUMNS };
	shapes->keys.heap = shapes->json.heap = heap;
	return shapes;
}

void rdt_insert_events(struct rdt_inserter *inserter, struct rdt_str batch)
{
	const struct rdt_cell null = { .type = RDT_NULL };

	if (!inserter->shapes)
		inserter->shapes = new_shapes(inserter->heap);
	for (const char *at = batch.ptr; at < rdt_end_of(batch);) {
		struct rdt_cell *row =
			rdt_cells_add(inserter->heap, &inserter->cells, EVENT_COLUMNS);
		struct rdt_split split;

		if (rdt_end_of(batch) - at > RDT_BATCH_AHEAD_BYTES + RDT_USUAL_ROW_BYTES)
			rdt_prefetch(at + RDT_BATCH_AHEAD_BYTES, RDT_USUAL_ROW_BYTES);
		at = rdt_split_begin(&split, at, &inserter->shapes->second);
		row[0] = number(split.event->line);
		row[1] = number_if(split.event->time_us != RDT_UNKNOWN, split.event->time_us);
		row[2] = number(shape_of(inserter, &split));
		row[3] = number_if(split.digits, (int64_t)split.number);
		row[4] = number_if(split.event->cm.endpoint_id, split.event->cm.endpoint_id);
		row[5] = split.stamped ? null : rdt_insert_text(inserter, split.prefix);
		row[6] = number(split.event->scope_id);
		row[7] = number(split.event->source_id);
		row[8] = null;
	}
	rdt_insert_cells(inserter, &inserter->shapes->shapes, &inserter->shapes->new_shapes);
	rdt_insert_cells(inserter, &inserter->shapes->events, &inserter->cells);
}
