#include "log/fast/alike.h"

#include "log/fast/line_hash.h"
#include "log/fast/masks.h"
#include "log/fast/plain.h"

#define MAX_SHAPE_BYTES 160
#define BATCH_LINES 32
#define FRACTION_DIGITS 6

/* "07.104233" in a line's prefixes, and what the rest of that time adds to it. */
struct seconds {
	size_t at;
	uint64_t fraction; /* the low half of each byte that holds a digit of it */
	int64_t base_us;   /* RDT_UNKNOWN if the lines have no such time */
};

/* What the prefixes of the lines have in common. */
struct shape {
	size_t len; /* with the blank after them */
	/* Each byte lies between `low` and `low` plus `span`. */
	uint8_t low[MAX_SHAPE_BYTES], span[MAX_SHAPE_BYTES];
	struct seconds kernel, wall;
};

/* A byte that is no digit adds the same in every line, and the base makes up for it. */
static inline int64_t read_time(struct seconds seconds, const char *line)
{
	const char *at = line + seconds.at;

	if (seconds.base_us == RDT_UNKNOWN)
		return RDT_UNKNOWN;
	/* The two digits of the seconds and the six of the fraction make one number. */
	return seconds.base_us + rdt_join_digits((rdt_word_at(at) & 0x0f0f) |
	                                         (rdt_word_at(at + 1) & seconds.fraction));
}

static void allow_digit(struct shape *shape, size_t at, char highest)
{
	shape->low[at] = '0';
	shape->span[at] = (uint8_t)(highest - '0');
}

/* Lets the seconds at `at` vary, if that is not 0. `time_us` is the time that they are part of. */
static struct seconds allow_seconds(struct shape *shape, const char *line, size_t at, char tens,
                                    int64_t time_us)
{
	struct seconds seconds = { at, 0, 0 };
	bool has_fraction = at && (line[at + 2] == '.' || line[at + 2] == ',');

	if (at && rdt_is_digit(line[at]))
		allow_digit(shape, at, tens);
	if (at)
		allow_digit(shape, at + 1, '9');
	for (size_t i = 0; has_fraction && rdt_is_digit(line[at + 3 + i]); i++) {
		allow_digit(shape, at + 3 + i, '9');
		if (i < FRACTION_DIGITS)
			seconds.fraction |= UINT64_C(0xf0000) << 8 * i;
	}
	seconds.base_us = time_us == RDT_UNKNOWN ? time_us : time_us - read_time(seconds, line);
	return seconds;
}

/* MAX_SHAPE_BYTES can be read from the line's start. False if the next lines must be peeled. */
static bool make_shape(const struct rdt_prefix *prefix, const struct rdt_skimmed *line,
                       struct shape *shape)
{
	size_t len = rdt_drop_end_blanks((struct rdt_str){ line->text, line->message_at }).len;

	/* A message may show that a lone CI stamp is syslog's date, or a label a tracer's task. */
	if (prefix->origin != RDT_ORIGIN_KERNEL || prefix->layers & RDT_LAYER_LABEL ||
	    len >= MAX_SHAPE_BYTES - sizeof(rdt_bytes16) || line->text[len] != ' ')
		return false;
	shape->len = len + 1;
	memcpy(shape->low, line->text, sizeof(shape->low));
	memset(shape->span, 0, sizeof(shape->span));
	memset(shape->span + shape->len, UINT8_MAX, sizeof(rdt_bytes16));
	(void)allow_seconds(shape, line->text, prefix->seconds_at.shown, '5', RDT_UNKNOWN);
	shape->wall = allow_seconds(shape, line->text, prefix->seconds_at.wall, '5', line->wall_us);
	shape->kernel =
		allow_seconds(shape, line->text, prefix->seconds_at.kernel, '9', line->kernel_us);
	return true;
}

static inline bool has_shape(const struct shape *shape, const char *line)
{
	rdt_bytes16 outside = { 0 };

	for (size_t i = 0; i < shape->len; i += sizeof(outside))
		outside |= (rdt_bytes16)(rdt_load16(line + i) - rdt_load16(shape->low + i) >
		                         rdt_load16(shape->span + i));
	return !rdt_bits_of(outside);
}

/* Lines are hashed before any is looked up, so that their slots have time to reach the cache. */
struct batch {
	size_t rest_at; /* in each line: what follows its prefixes */
	uint64_t hashes[BATCH_LINES];
};

/* Fills in lines that begin like lines[-1], but for where their messages are. Returns how many. */
__attribute__((always_inline)) static inline size_t
hash_lines(rdt_hash_line_fn *hash_line, const struct shape *shape, uint64_t context,
           struct rdt_skimmed *lines, size_t room, const struct rdt_alike_text *text,
           struct batch *batch)
{
	const char *limit = text->end - MAX_SHAPE_BYTES - RDT_CHUNK_BYTES;
	const char *at = lines[-1].text + lines[-1].bytes;
	size_t count = 0;

	for (limit = RDT_MIN(limit, text->limit); at < limit && count < room; count++) {
		struct rdt_skimmed *line = lines + count;
		uint64_t hash = context;

		rdt_prefetch_to_write((const char *)line + RDT_WRITE_AHEAD_BYTES);
		line->kernel_us = shape ? read_time(shape->kernel, at) : RDT_UNKNOWN;
		line->wall_us = shape ? read_time(shape->wall, at) : RDT_UNKNOWN;
		if (shape && (!has_shape(shape, at) || line->kernel_us < line[-1].kernel_us ||
		              line->wall_us < line[-1].wall_us))
			break;
		size_t bytes = hash_line(text->table->keys, at + batch->rest_at, text->end, &hash);

		if (!bytes || batch->rest_at + bytes > RDT_MAX_SKIMMED_LINE_BYTES)
			break;
		rdt_zeroed_table_prefetch(text->table, hash);
		batch->hashes[count] = hash;
		line->text = at;
		line->bytes = (uint16_t)(batch->rest_at + bytes);
		at += batch->rest_at + bytes;
	}
	return count;
}

/* `rest` is with its newline. */
__attribute__((noinline)) static void add_entry(const struct rdt_prefix *prefix,
                                                const struct rdt_alike_text *text,
                                                struct rdt_str rest, struct rdt_zeroed_entry *slot,
                                                uint64_t hash)
{
	char *zeroed = text->table->next;

	(void)rdt_zero_digits(rest, zeroed);
	struct rdt_str message = rdt_plain_message(prefix, text->forms, zeroed, rest.len - 1);

	rdt_zeroed_table_add(text->table, slot, hash, message, rest.len);
}

/* Completes the lines of a batch up to the first that is not plain, and returns how many. */
static inline size_t find_entries(const struct rdt_prefix *prefix, struct rdt_skimmed *lines,
                                  size_t count, const struct rdt_alike_text *text,
                                  const struct batch *batch)
{
	const struct rdt_prefix *kept = lines[-1].prefix;
	struct rdt_line_to_hint *to_hint = text->to_hint->at + text->to_hint->count;
	size_t i = 0;

	for (; i < count; i++) {
		struct rdt_skimmed *line = lines + i;
		struct rdt_zeroed_entry *entry =
			rdt_zeroed_table_find(text->table, batch->hashes[i]);

		if (!entry->key)
			add_entry(prefix, text,
			          (struct rdt_str){ line->text + batch->rest_at,
			                            line->bytes - batch->rest_at },
			          entry, batch->hashes[i]);
		/* The lengths keep even a collision of hashes within the line. */
		if (entry->candidates == RDT_NOT_PLAIN ||
		    batch->rest_at + entry->blanks + entry->ending > line->bytes)
			break;
		/* No branch here could be predicted. */
		*to_hint = (struct rdt_line_to_hint){ line, entry };
		to_hint += entry->candidates != RDT_NO_CANDIDATES;
		line->prefix = kept;
		line->hints = rdt_no_literal;
		line->caller = prefix->caller;
		line->len = (uint16_t)(line->bytes - entry->ending);
		line->message_at = (uint16_t)(batch->rest_at + entry->blanks);
		line->hint_bytes = line->ignorable = line->looks = 0;
		line->steady = true;
	}
	text->to_hint->count = (size_t)(to_hint - text->to_hint->at);
	return i;
}

/* `shape` is NULL for bare lines. */
__attribute__((always_inline)) static inline size_t
skim_lines(rdt_hash_line_fn *hash_line, const struct shape *shape, const struct rdt_prefix *prefix,
           struct rdt_skimmed *lines, size_t room, const struct rdt_alike_text *text)
{
	const uint64_t context = rdt_plain_context(prefix);
	struct batch batch = { .rest_at = shape ? shape->len : 0 };
	size_t count = 0, wanted, found;

	/* Batches start small, since the lines after one that is not plain were hashed in vain. */
	do {
		wanted = count < BATCH_LINES ? count + 1 : BATCH_LINES;
		found = hash_lines(hash_line, shape, context, lines + count,
		                   wanted < room - count ? wanted : room - count, text, &batch);
		found = find_entries(prefix, lines + count, found, text, &batch);
		count += found;
	} while (found == wanted);
	return count;
}

__attribute__((always_inline)) static inline size_t skim(rdt_hash_line_fn *hash_line,
                                                         const struct rdt_prefix *prefix,
                                                         struct rdt_skimmed *lines, size_t room,
                                                         const struct rdt_alike_text *text)
{
	struct shape shape;

	if (text->end - lines[-1].text <= MAX_SHAPE_BYTES + RDT_CHUNK_BYTES)
		return 0;
	if (!prefix->layers)
		return skim_lines(hash_line, NULL, prefix, lines, room, text);
	return make_shape(prefix, lines - 1, &shape)
	               ? skim_lines(hash_line, &shape, prefix, lines, room, text)
	               : 0;
}

__attribute__((flatten)) static size_t skim_portably(const struct rdt_prefix *prefix,
                                                     struct rdt_skimmed *lines, size_t room,
                                                     const struct rdt_alike_text *text)
{
	return skim(rdt_hash_line, prefix, lines, room, text);
}

#ifdef RDT_AVX2
RDT_AVX2 __attribute__((flatten)) static size_t skim_with_vectors(const struct rdt_prefix *prefix,
                                                                  struct rdt_skimmed *lines,
                                                                  size_t room,
                                                                  const struct rdt_alike_text *text)
{
	return skim(rdt_hash_line_avx2, prefix, lines, room, text);
}
#endif

rdt_skim_alike_fn *rdt_choose_alike(bool vectors)
{
#ifdef RDT_AVX2
	if (vectors && rdt_cpu_has_avx2())
		return skim_with_vectors;
#endif
	(void)vectors;
	return skim_portably;
}
