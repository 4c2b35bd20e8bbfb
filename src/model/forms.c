/*
 * Splits events into rows of t_events and t_forms. Two prints of one message mostly differ in the
 * line's prefix and in one word, such as a pointer, so the rest is encoded and stored once. Where
 * the cuts fall decides only how much is shared: the view joins the pieces again.
 */
#include "model/batch.h"

#include "record/prefix.h"
#include "util/text.h"

#define EVENT_COLUMNS 9
#define FORM_COLUMNS 10
#define MIN_WORD_DIGITS 6
#define MAX_WORD_DIGITS 16
/* Past either limit the cache starts afresh, which costs only repeated rows. */
#define MAX_FORMS 4096
#define MAX_KEY_BYTES (1 << 20)
#define SLOTS ((size_t)2 * MAX_FORMS)
#define GUESS_BITS 10

/* A key is this, then the fields before and after the word, then the text before and after it. */
struct key_start {
	const char *name;
	int64_t repeats, cm_event, cm_status;
	uint32_t head, tail, before, after, digits, unused;
};

struct form {
	int64_t id;
	uint32_t hash, key_at, key_bytes;
};

/* A second as dmesg prints it, up to the point. */
struct second {
	int64_t us;
	size_t len; /* of the end of `text` */
	char text[24];
};

struct rdt_forms {
	struct second second; /* of the last event */
	struct rdt_table events, forms;
	struct rdt_cells new_forms;
	RDT_VEC(struct form) known;
	uint16_t slots[SLOTS];             /* an index into `known`, plus 1 */
	uint16_t guesses[1 << GUESS_BITS]; /* the same: the latest form of each name and length */
	struct rdt_buf keys, json;
	int64_t last_id;
};

/* The line is prefix, before, word, after. The word, unless empty, also ends a field's value. */
struct split {
	const struct rdt_packed_event *event;
	struct rdt_str prefix, before, word, after;
	struct rdt_str fields; /* packed, with `word` inside */
	bool stamped;          /* the prefix follows from the time */
	uint64_t number;       /* what the word says */
};

static struct rdt_str between(const char *from, const char *to)
{
	return (struct rdt_str){ from, (size_t)(to - from) };
}

static const char *end_of(struct rdt_str str)
{
	return str.ptr + str.len;
}

/* Takes in the time stamps of dmesg, syslog and ftrace, and ends on a whole character. */
static const char *prefix_end(struct rdt_str text)
{
	const char *at = text.ptr;
	const char *end = end_of(text);

	if (at < end && *at != '[' && *at != '<') {
		while (end - at >= 2 && (at[0] != ':' || at[1] != ' '))
			at++;
		if (end - at <= 2)
			return end;
		at += 2;
		if (*at != '[')
			return at;
	}
	const char *bracket = memchr(at, ']', (size_t)(end - at));

	return bracket ? bracket : at;
}

/* The length of "[%5d.%06d" before a "]" at the start of the text, if it shows this time, or 0. */
static size_t stamp_bytes(struct second *last, struct rdt_str text, int64_t time_us)
{
	uint32_t fraction_us = 0;

	if (time_us < 0 || !text.len || text.ptr[0] != '[')
		return 0;
	if (!last->len || time_us < last->us || time_us - last->us >= RDT_SECOND_US) {
		int64_t seconds = time_us / RDT_SECOND_US;
		char *at = last->text + sizeof(last->text);

		last->us = seconds * RDT_SECOND_US;
		for (last->len = 1; seconds || last->len <= 5; last->len++, seconds /= 10)
			*--at = (char)(seconds || last->len == 1 ? '0' + seconds % 10 : ' ');
		*--at = '[';
	}
	if (text.len < last->len ||
	    memcmp(text.ptr, last->text + sizeof(last->text) - last->len, last->len) != 0)
		return 0;
	text = rdt_str_skip(text, last->len);
	return rdt_take_microseconds(&text, &fraction_us) && fraction_us == time_us - last->us
	               ? last->len + strlen(".000000")
	               : 0;
}

/* Eight digits at once. Whatever the bytes, the digits of the result are printed and compared. */
static inline bool read_eight(const char *digits, uint64_t *number)
{
	const uint64_t each = 0x0101010101010101U;
	uint64_t bytes;

	memcpy(&bytes, digits, sizeof(bytes));
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	bytes = __builtin_bswap64(bytes);
#endif
	uint64_t values = ((bytes & each * 15) + (bytes >> 6 & each) * 9) & each * 15;
	uint64_t printed =
		values + each * '0' + ((values + each * 6) >> 4 & each) * ('a' - '9' - 1);

	values = (values | values >> 4) & 0x00ff00ff00ff00ffU;
	values = (values | values >> 8) & 0x0000ffff0000ffffU;
	*number = *number << 32 | (uint32_t)(values | values >> 16);
	return printed == bytes;
}

/* Only lower case, as the view prints it. */
static inline bool read_hex(struct rdt_str word, uint64_t *number)
{
	uint64_t sum = 0;

	for (; word.len >= 8; word = rdt_str_skip(word, 8))
		if (!read_eight(word.ptr, &sum))
			return false;
	for (size_t i = 0; i < word.len; i++) {
		char digit = word.ptr[i];

		if (!rdt_is_digit(digit) && (digit < 'a' || digit > 'f'))
			return false;
		sum = sum << 4 | (uint64_t)rdt_hex_digit(digit);
	}
	*number = sum;
	return true;
}

static const char *find_last(struct rdt_str text, struct rdt_str word)
{
	for (size_t end = text.len; end >= word.len; end--) {
		const char *at = text.ptr + end - word.len;

		if (*at == *word.ptr && !memcmp(at, word.ptr, word.len))
			return at;
	}
	return NULL;
}

static void find_word(struct split *split)
{
	for (const char *at = split->fields.ptr; at < end_of(split->fields);) {
		struct rdt_cell value;

		at = rdt_unpack_value(at + sizeof(const char *), &value);
		if (value.type != RDT_TEXT)
			continue;
		struct rdt_str word = { value.text, value.len };

		if (rdt_str_starts(word, "0x"))
			word = rdt_str_skip(word, 2);
		if (word.len < MIN_WORD_DIGITS || word.len > MAX_WORD_DIGITS ||
		    !read_hex(word, &split->number))
			continue;
		const char *found = find_last(split->before, word);

		if (found) {
			split->word = word;
			split->after = between(found + word.len, end_of(split->before));
			split->before = between(split->before.ptr, found);
			return;
		}
	}
}

static const char *unpack_event(struct rdt_forms *forms, const char *at, struct split *split)
{
	split->event = (const void *)at;
	struct rdt_str text = { at + sizeof(*split->event), split->event->text_bytes };

	split->fields = (struct rdt_str){ end_of(text), split->event->field_bytes };
	size_t stamp = stamp_bytes(&forms->second, text, split->event->time_us);

	split->stamped = stamp;
	split->number = 0;
	split->prefix = between(text.ptr, stamp ? text.ptr + stamp : prefix_end(text));
	split->before = rdt_str_skip(text, split->prefix.len);
	split->word = split->after = (struct rdt_str){ end_of(split->fields), 0 };
	return at + rdt_packed_event_bytes(split->event);
}

/* Builds the key after the known ones, padded to whole words. */
static struct rdt_str make_key(struct rdt_forms *forms, const struct split *split)
{
	struct rdt_str head = between(split->fields.ptr, split->word.ptr);
	struct rdt_str tail = between(end_of(split->word), end_of(split->fields));
	const struct rdt_packed_event *event = split->event;
	const struct key_start fixed = { event->name,
		                         event->repeats,
		                         event->cm.event,
		                         event->cm.status,
		                         (uint32_t)head.len,
		                         (uint32_t)tail.len,
		                         (uint32_t)split->before.len,
		                         (uint32_t)split->after.len,
		                         (uint32_t)split->word.len,
		                         0 };
	const uint64_t zero = 0;
	size_t bytes = sizeof(fixed) + head.len + tail.len + split->before.len + split->after.len;
	char *key = rdt_buf_reserve(&forms->keys, bytes + sizeof(zero));
	char *to = rdt_pack(key, &fixed, sizeof(fixed));

	to = rdt_pack(rdt_pack(to, head.ptr, head.len), tail.ptr, tail.len);
	to = rdt_pack(to, split->before.ptr, split->before.len);
	rdt_pack(rdt_pack(to, split->after.ptr, split->after.len), &zero, sizeof(zero));
	return (struct rdt_str){ key, (bytes + sizeof(zero) - 1) / sizeof(zero) * sizeof(zero) };
}

static bool same_bytes(const char *a, const char *b, size_t bytes)
{
	return !bytes || !memcmp(a, b, bytes);
}

/* Tries the cuts of a known form on an event whose word is not yet found. If they fit, finds it. */
static bool fits(const char *key, struct split *split)
{
	const struct rdt_packed_event *event = split->event;
	struct key_start form;

	memcpy(&form, key, sizeof(form));
	if (form.name != event->name || form.repeats != event->repeats ||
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
	    !same_bytes(fields + form.head, end_of(word), form.tail) ||
	    !same_bytes(in_text, word.ptr, word.len) || !read_hex(word, &split->number))
		return false;
	split->word = word;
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

/* Encodes the fields without the word, and returns where it belongs. */
static size_t encode_fields(struct rdt_buf *json, const struct split *split)
{
	size_t word_at = 0;

	json->len = 0;
	rdt_buf_putc(json, '{');
	for (const char *at = split->fields.ptr; at < end_of(split->fields);) {
		struct rdt_cell value;
		const char *name;

		memcpy((void *)&name, at, sizeof(name));
		at = rdt_unpack_value(at + sizeof(name), &value);
		if (json->len > 1)
			rdt_buf_putc(json, ',');
		rdt_text_json(json, rdt_str_of(name));
		rdt_buf_putc(json, ':');
		if (value.type == RDT_INT) {
			rdt_buf_int(json, value.number);
		} else if (value.type == RDT_NULL) {
			rdt_buf_puts(json, "\"\"");
		} else if (at == end_of(split->word)) {
			rdt_text_json(json, between(value.text, split->word.ptr));
			word_at = json->len - 1;
		} else {
			rdt_text_json(json, (struct rdt_str){ value.text, value.len });
		}
	}
	rdt_buf_putc(json, '}');
	return word_at;
}

static void add_form(struct rdt_inserter *inserter, const struct split *split)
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
	row[5] = number((int64_t)split->word.len);
	row[6] = rdt_insert_text(inserter, split->before);
	row[7] = rdt_insert_text(inserter, split->after);
	row[8] = valid_text((struct rdt_str){ json.ptr, word_at });
	row[9] = valid_text(rdt_str_skip(json, word_at));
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
static uint16_t look_up(struct rdt_inserter *inserter, const struct split *split)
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

static int64_t form_of(struct rdt_inserter *inserter, struct split *split)
{
	struct rdt_forms *forms = inserter->forms;
	uint64_t outline = (uintptr_t)split->event->name + (split->before.len << 20) +
	                   ((uint64_t)split->fields.len << 32) +
	                   ((uint64_t)split->event->cm.event << 44);
	uint16_t *guess = &forms->guesses[outline * 0x9e3779b97f4a7c15U >> (64 - GUESS_BITS)];

	if (!*guess || !fits(forms->keys.ptr + forms->known.at[*guess - 1].key_at, split)) {
		find_word(split);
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
	for (const char *at = batch.ptr; at < end_of(batch);) {
		struct rdt_cell *row =
			rdt_cells_add(inserter->heap, &inserter->cells, EVENT_COLUMNS);
		struct split split;

		if (end_of(batch) - at > RDT_BATCH_AHEAD_BYTES + RDT_USUAL_ROW_BYTES)
			rdt_prefetch(at + RDT_BATCH_AHEAD_BYTES, RDT_USUAL_ROW_BYTES);
		at = unpack_event(inserter->forms, at, &split);
		row[0] = number(split.event->line);
		row[1] = number_if(split.event->time_us != RDT_UNKNOWN, split.event->time_us);
		row[2] = number(form_of(inserter, &split));
		row[3] = number_if(split.word.len, (int64_t)split.number);
		row[4] = number_if(split.event->cm.endpoint_id, split.event->cm.endpoint_id);
		row[5] = split.stamped ? null : rdt_insert_text(inserter, split.prefix);
		row[6] = number(split.event->scope_id);
		row[7] = number(split.event->source_id);
		row[8] = null;
	}
	rdt_insert_cells(inserter, &inserter->forms->forms, &inserter->forms->new_forms);
	rdt_insert_cells(inserter, &inserter->forms->events, &inserter->cells);
}
