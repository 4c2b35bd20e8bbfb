/* Turns events into rows of t_events and t_forms. What events share is encoded and stored once. */
#include "db/write/split.h"

#include "util/text.h"

#define EVENT_COLUMNS 9
#define FORM_COLUMNS 10
/* JSON never holds it raw. */
#define WORD_MARK "\001"
/* Past either limit the cache starts afresh, which costs only repeated rows. */
#define MAX_FORMS 4096
#define MAX_KEY_BYTES (1 << 20)
#define SLOTS ((size_t)2 * MAX_FORMS)
#define GUESS_BITS 10

/* A key is this, then the fields before and after the word, then the text before and after it. */
struct key_start {
	const char *name;
	int64_t repeats, cm_event, cm_status;
	uint32_t head, tail, before, after, digits, pid_fields;
};

struct form {
	int64_t id;
	uint32_t hash, key_at, key_bytes;
};

struct rdt_forms {
	struct rdt_second second; /* of the last event */
	struct rdt_table events, forms;
	struct rdt_cells new_forms;
	RDT_VEC(struct form) known;
	uint16_t slots[SLOTS];             /* an index into `known`, plus 1 */
	uint16_t guesses[1 << GUESS_BITS]; /* the same: the latest form of each name and length */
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
static struct rdt_str make_key(struct rdt_forms *forms, const struct rdt_split *split)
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
	char *key = rdt_buf_reserve(&forms->keys, bytes + sizeof(zero));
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

/* Tries the cuts of a known form on an event whose word is not yet found. If they fit, finds it. */
static bool fits(const char *key, struct rdt_split *split)
{
	const struct rdt_packed_event *event = split->event;
	struct key_start form;

	memcpy(&form, key, sizeof(form));
	if (form.name != event->name || form.pid_fields || form.repeats != event->repeats ||
	    form.cm_event != event->cm.event || form.cm_status != event->cm.status ||
	    form.head + form.digits + form.tail != split->fields.len ||
	    form.before + form.digits + form.after != split->before.len)
		return false;
	struct rdt_str word = { split->fields.ptr + form.head, form.digits };
	const char *in_text = split->before.ptr + form.before;
	const char *fields = key + sizeof(form);
	const char *text = fields + form.head + form.tail;

	if (!same_bytes(text, split->before.ptr, form.before) ||
	    !same_bytes(text + form.before, in_text + word.len, form.after) ||
	    !same_bytes(fields, split->fields.ptr, form.head) ||
	    !same_bytes(fields + form.head, rdt_end_of(word), form.tail) ||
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

static void add_form(struct rdt_inserter *inserter, const struct rdt_split *split)
{
	struct rdt_forms *forms = inserter->forms;
	size_t word_at = encode_fields(&forms->json, split);
	struct rdt_str json = { rdt_strdup(inserter->scratch, rdt_buf_str(&forms->json)),
		                forms->json.len };
	struct rdt_cell *row = rdt_cells_add(inserter->heap, &forms->new_forms, FORM_COLUMNS);

	row[0] = number(++forms->last_id);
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

void rdt_forms_forget(struct rdt_inserter *inserter)
{
	struct rdt_forms *forms = inserter->forms;

	if (!forms)
		return;
	memset(forms->slots, 0, sizeof(forms->slots));
	memset(forms->guesses, 0, sizeof(forms->guesses));
	forms->known.count = forms->keys.len = 0;
}

/* Returns an index into `known`, plus 1. */
static uint16_t look_up(struct rdt_inserter *inserter, const struct rdt_split *split)
{
	struct rdt_forms *forms = inserter->forms;

	if (forms->known.count == MAX_FORMS || forms->keys.len > MAX_KEY_BYTES)
		rdt_forms_forget(inserter);
	struct rdt_str key = make_key(forms, split);
	uint32_t hash = hash_key(key);
	size_t slot = hash % SLOTS;

	for (; forms->slots[slot]; slot = (slot + 1) % SLOTS) {
		const struct form *form = &forms->known.at[forms->slots[slot] - 1];

		if (form->hash == hash && form->key_bytes == key.len &&
		    !memcmp(forms->keys.ptr + form->key_at, key.ptr, key.len))
			return forms->slots[slot];
	}
	add_form(inserter, split);
	struct form form = { forms->last_id, hash, (uint32_t)forms->keys.len, (uint32_t)key.len };

	rdt_vec_push(inserter->heap, &forms->known, form);
	forms->slots[slot] = (uint16_t)forms->known.count;
	forms->keys.len += key.len;
	return forms->slots[slot];
}

static int64_t form_of(struct rdt_inserter *inserter, struct rdt_split *split)
{
	struct rdt_forms *forms = inserter->forms;
	uint64_t outline = (uintptr_t)split->event->name + (split->before.len << 20) +
	                   ((uint64_t)split->fields.len << 32) +
	                   ((uint64_t)split->event->cm.event << 44);
	uint16_t *guess = &forms->guesses[outline * 0x9e3779b97f4a7c15U >> (64 - GUESS_BITS)];

	if (!*guess || !fits(forms->keys.ptr + forms->known.at[*guess - 1].key_at, split)) {
		rdt_split_find_word(split);
		*guess = look_up(inserter, split);
	}
	return forms->known.at[*guess - 1].id;
}

static struct rdt_forms *new_forms(struct rdt_heap *heap)
{
	struct rdt_forms *forms = RDT_NEW(heap, struct rdt_forms);

	forms->events = (struct rdt_table){ .name = "t_events", .columns = EVENT_COLUMNS };
	forms->forms = (struct rdt_table){ .name = "t_forms", .columns = FORM_COLUMNS };
	forms->keys.heap = forms->json.heap = heap;
	return forms;
}

void rdt_insert_events(struct rdt_inserter *inserter, struct rdt_str batch)
{
	const struct rdt_cell null = { .type = RDT_NULL };

	if (!inserter->forms)
		inserter->forms = new_forms(inserter->heap);
	for (const char *at = batch.ptr; at < rdt_end_of(batch);) {
		struct rdt_cell *row =
			rdt_cells_add(inserter->heap, &inserter->cells, EVENT_COLUMNS);
		struct rdt_split split;

		if (rdt_end_of(batch) - at > RDT_BATCH_AHEAD_BYTES + RDT_USUAL_ROW_BYTES)
			rdt_prefetch(at + RDT_BATCH_AHEAD_BYTES, RDT_USUAL_ROW_BYTES);
		at = rdt_split_begin(&split, at, &inserter->forms->second);
		row[0] = number(split.event->line);
		row[1] = number_if(split.event->time_us != RDT_UNKNOWN, split.event->time_us);
		row[2] = number(form_of(inserter, &split));
		row[3] = number_if(split.digits, (int64_t)split.number);
		row[4] = number_if(split.event->cm.endpoint_id, split.event->cm.endpoint_id);
		row[5] = split.stamped ? null : rdt_insert_text(inserter, split.prefix);
		row[6] = number(split.event->scope_id);
		row[7] = number(split.event->source_id);
		row[8] = null;
	}
	rdt_insert_cells(inserter, &inserter->forms->forms, &inserter->forms->new_forms);
	rdt_insert_cells(inserter, &inserter->forms->events, &inserter->cells);
}
