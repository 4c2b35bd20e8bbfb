/*
 * pstore's records of a crash. Each part starts with a line such as "Panic#2 Part1", and Part1 is
 * the end of the log. An oops that turns into a panic is dumped twice, and the dumps overlap.
 */
#include "log/format/framing.h"
#include "log/format/prefix.h"
#include "util/map.h"

#define MAX_PARTS 512
#define MAX_HELD_BYTES ((size_t)8 * 1024 * 1024)

/* In the order that they can follow each other. */
static const char *const reasons[] = { "Oops#",    "Panic#", "Emergency#", "Shutdown#",
	                               "Restart#", "Halt#",  "Poweroff#",  "Unknown#" };

struct part {
	uint64_t boot; /* how often the same heading has come before */
	uint64_t dump; /* the dump's number and its reason */
	uint64_t number;
	size_t first, count; /* its lines */
};

struct held_line {
	size_t at, len;
	uint64_t number;
};

struct pstore {
	struct rdt_emitter *emitter;
	RDT_VEC(struct part) parts;
	RDT_VEC(struct held_line) lines;
	struct rdt_buf text;
	bool has_levels;
};

static bool parse_heading(struct rdt_str text, struct part *part)
{
	size_t reason = 0;

	while (reason < RDT_COUNT(reasons) && (!text.len || *text.ptr != *reasons[reason] ||
	                                       !rdt_str_take(&text, reasons[reason])))
		reason++;
	if (reason == RDT_COUNT(reasons) || !rdt_take_long_number(&text, &part->dump))
		return false;
	part->dump = part->dump * RDT_COUNT(reasons) + reason;
	return rdt_str_take(&text, " Part") && rdt_take_long_number(&text, &part->number) &&
	       !text.len;
}

static bool starts(struct rdt_str text)
{
	struct part part;

	return parse_heading(text, &part);
}

static int compare_parts(const void *left, const void *right)
{
	const struct part *a = left, *b = right;

	if (a->boot != b->boot)
		return a->boot < b->boot ? -1 : 1;
	if (a->dump != b->dump)
		return a->dump < b->dump ? -1 : 1;
	return RDT_ORDER(b->number, a->number);
}

static bool is_stamped(struct rdt_str text)
{
	return rdt_prefix_of(text).kernel_us != RDT_UNKNOWN;
}

struct sending {
	/* From a line's text to the first part of the last dump that sent it. */
	struct rdt_map seen;
	struct part *dump; /* the first part of the one being sent */
	bool overlapping;  /* it has had no stamped or levelled line of its own yet */
};

static void send_part(struct pstore *pstore, const struct part *part, struct sending *sending)
{
	for (size_t i = part->first; i < part->first + part->count; i++) {
		const struct held_line *line = &pstore->lines.at[i];
		struct rdt_str text = { pstore->text.ptr + line->at, line->len };
		const struct part *earlier = rdt_map_get(&sending->seen, text);

		/* Without a stamp, the same text later on may be a message of its own. */
		if (earlier && earlier != sending->dump && earlier->boot == part->boot &&
		    (sending->overlapping || is_stamped(text)))
			continue;
		if (*text.ptr == '<')
			sending->overlapping = false;
		rdt_map_put(&sending->seen, text, sending->dump);
		rdt_emitter_message(pstore->emitter, text, line->number, NULL);
	}
}

static void flush(void *self)
{
	struct pstore *pstore = self;

	if (!pstore->parts.count)
		return;
	struct sending sending = { .seen.heap = rdt_heap_child(pstore->emitter->heap) };

	rdt_vec_sort(&pstore->parts, compare_parts);
	rdt_vec_each(part, &pstore->parts) {
		if (!sending.dump || sending.dump->boot != part->boot ||
		    sending.dump->dump != part->dump) {
			sending.dump = part;
			sending.overlapping = true;
		} else if (part[-1].number > part->number + 1) {
			/* At least one message for each part that is missing. */
			pstore->emitter->lost += part[-1].number - part->number - 1;
		}
		send_part(pstore, part, &sending);
	}
	rdt_heap_free(sending.seen.heap);
	pstore->parts.count = pstore->lines.count = pstore->text.len = 0;
	pstore->has_levels = false;
}

static void overflow(struct pstore *pstore)
{
	RDT_NOTE(pstore->emitter->notes, RDT_NOTE_LARGE_PSTORE, .path = pstore->emitter->path,
	         .limit = MAX_PARTS, .count = MAX_HELD_BYTES >> 20);
	flush(pstore);
}

static void add_part(struct pstore *pstore, struct part part)
{
	if (pstore->parts.count == MAX_PARTS)
		overflow(pstore);
	rdt_vec_each(other, &pstore->parts)
		part.boot += other->dump == part.dump && other->number == part.number;
	part.first = pstore->lines.count;
	rdt_vec_push(pstore->emitter->heap, &pstore->parts, part);
}

static enum rdt_take take(void *self, const struct rdt_framed_line *line)
{
	struct pstore *pstore = self;
	struct part part = { 0 };

	if (parse_heading(line->text, &part)) {
		add_part(pstore, part);
		return RDT_TAKE_YES;
	}
	if (pstore->text.len + pstore->lines.count * sizeof(struct held_line) > MAX_HELD_BYTES)
		overflow(pstore);
	if (!pstore->parts.count)
		return RDT_TAKE_NO;
	if (!line->text.len)
		return RDT_TAKE_YES;

	struct part *current = &pstore->parts.at[pstore->parts.count - 1];

	/* A part may start in mid-line. After that, a stamp with no level is from another log. */
	if (*line->text.ptr == '<')
		pstore->has_levels = true;
	else if (pstore->has_levels && current->count && is_stamped(line->text))
		return RDT_TAKE_NO;
	rdt_vec_push(pstore->emitter->heap, &pstore->lines,
	             (struct held_line){ pstore->text.len, line->text.len, line->number });
	rdt_buf_add(&pstore->text, line->text);
	current->count++;
	return RDT_TAKE_YES;
}

static void *create(struct rdt_emitter *emitter)
{
	struct pstore *pstore = RDT_NEW(emitter->heap, struct pstore);

	pstore->emitter = emitter;
	pstore->text.heap = emitter->heap;
	return pstore;
}

const struct rdt_framing rdt_framing_pstore = {
	.names = { "pstore" },
	.first_bytes = "EHOPRSU",
	.starts = starts,
	.create = create,
	.take = take,
	.flush = flush,
	.pause = flush,
};
