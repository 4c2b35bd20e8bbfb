/*
 * Turns events into rows of t_events. What several events share is their shape, which is encoded
 * and stored once, in t_forms. Whole rows would take 4.6 times the space and a fifth more CPU time.
 */
#include "db/write/split.h"

#include "util/map.h"
#include "util/text.h"

#define EVENT_COLUMNS 9
#define SHAPE_COLUMNS 10
/* Stands for the word in the JSON of the fields. JSON text never holds this byte unescaped. */
#define WORD_MARK "\001"
/* Past either limit the cache starts afresh, which costs only repeated rows. */
#define MAX_SHAPES 4096
#define MAX_KEY_BYTES (1 << 20)
#define GUESS_BITS 10

/* A key is this, then the fields before and after the word, then the text before and after it. */
struct key_start {
	const char *name;
	int64_t repeats, cm_event, cm_status;
	uint32_t head, tail, before, after, digits, pid_fields;
};

struct shape {
	int64_t id;
	char key[];
};

struct rdt_shapes {
	struct rdt_second second; /* of the last event */
	struct rdt_table events, shapes;
	struct rdt_cells new_shapes;
	struct rdt_map known;                         /* by key, on a heap of its own */
	size_t key_bytes;                             /* of all those */
	const struct shape *guesses[1 << GUESS_BITS]; /* the latest of each name and length */
	struct rdt_buf key, json;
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

/* It lasts until the next call. */
static struct rdt_str make_key(struct rdt_shapes *shapes, const struct rdt_split *split)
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
	size_t bytes = sizeof(fixed) + head.len + tail.len + split->before.len + split->after.len;
	char *key = rdt_buf_reserve(&shapes->key, bytes);
	char *to = rdt_pack(key, &fixed, sizeof(fixed));

	to = rdt_pack(rdt_pack(to, head.ptr, head.len), tail.ptr, tail.len);
	blank_pid(key + sizeof(fixed), split);
	to = rdt_pack(to, split->before.ptr, split->before.len);
	rdt_pack(to, split->after.ptr, split->after.len);
	return (struct rdt_str){ key, bytes };
}

static bool same_bytes(const char *a, const char *b, size_t bytes)
{
	return !bytes || !memcmp(a, b, bytes);
}

/* Whether the event has this shape, which spares the search for its word. If so, sets the word. */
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
	struct rdt_shapes *shapes = inserter->shapes;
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
	struct rdt_shapes *shapes = inserter->shapes;

	if (!shapes)
		return;
	rdt_heap_free(shapes->known.heap);
	shapes->known = (struct rdt_map){ 0 };
	shapes->key_bytes = 0;
	memset((void *)shapes->guesses, 0, sizeof(shapes->guesses));
}

static const struct shape *look_up(struct rdt_inserter *inserter, const struct rdt_split *split)
{
	struct rdt_shapes *shapes = inserter->shapes;

	if (shapes->known.count == MAX_SHAPES || shapes->key_bytes > MAX_KEY_BYTES)
		rdt_shapes_forget(inserter);
	struct rdt_str key = make_key(shapes, split);
	struct shape *shape = rdt_map_get(&shapes->known, key);

	if (shape)
		return shape;
	if (!shapes->known.heap)
		shapes->known.heap = rdt_heap_lasting_child(inserter->heap);
	add_shape(inserter, split);
	shape = rdt_alloc(shapes->known.heap, sizeof(*shape) + key.len);
	shape->id = shapes->last_id;
	memcpy(shape->key, key.ptr, key.len);
	rdt_map_put(&shapes->known, key, shape);
	shapes->key_bytes += key.len;
	return shape;
}

static int64_t shape_of(struct rdt_inserter *inserter, struct rdt_split *split)
{
	struct rdt_shapes *shapes = inserter->shapes;
	uint64_t outline = (uintptr_t)split->event->name + (split->before.len << 20) +
	                   ((uint64_t)split->fields.len << 32) +
	                   ((uint64_t)split->event->cm.event << 44);
	const struct shape **guess =
		&shapes->guesses[outline * 0x9e3779b97f4a7c15U >> (64 - GUESS_BITS)];

	if (!*guess || !fits((*guess)->key, split)) {
		rdt_split_find_word(split);
		*guess = look_up(inserter, split);
	}
	return (*guess)->id;
}

static struct rdt_shapes *new_shapes(struct rdt_heap *heap)
{
	struct rdt_shapes *shapes = RDT_NEW(heap, struct rdt_shapes);

	shapes->events = (struct rdt_table){ .name = "t_events", .columns = EVENT_COLUMNS };
	shapes->shapes = (struct rdt_table){ .name = "t_forms", .columns = SHAPE_COLUMNS };
	shapes->key.heap = shapes->json.heap = heap;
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
