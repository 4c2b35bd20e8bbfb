/* The reader gives the same records however its input is cut up, and whether it is skimmed. */
#include "fuzz.h"
#include "output/writer/notes.h"

#include <inttypes.h>

#define MAX_TIME_US ((int64_t)1 << 61)

enum way {
	WHOLE,
	CHUNKED,
	SKIMMED,
	SKIMMED_PORTABLY,
	WAY_COUNT,
};

struct reading {
	struct rdt_heap *heap;
	struct rdt_str log;
	enum way way;
	bool picky; /* only some messages are of interest, so a skimmer may leave out the others */
	struct rdt_buf transcript; /* of all that the reader gave out */
};

static bool is_of_interest(const struct reading *reading, struct rdt_str message)
{
	return !reading->picky || message.len % 4 == 0;
}

static void *open_filter(void *self, struct rdt_heap *heap)
{
	(void)heap;
	return self;
}

static void prescan(void *self, struct rdt_str zeroed_texts)
{
	(void)self;
	(void)zeroed_texts;
}

static struct rdt_candidates candidates(void *self, struct rdt_str zeroed)
{
	static const struct rdt_candidate one;

	(void)self;
	(void)zeroed;
	return (struct rdt_candidates){ &one, 1, false };
}

static enum rdt_tried look(void *self, struct rdt_str message, struct rdt_candidates found,
                           struct rdt_buf *hints)
{
	(void)found;
	if (is_of_interest(self, message))
		rdt_buf_add(hints, RDT_STR("one hint"));
	return RDT_SOME_MISSED;
}

static void on_record(void *self, struct rdt_record *record)
{
	struct rdt_buf *out = &((struct reading *)self)->transcript;
	const struct rdt_place *at = &record->line.at;

	REQUIRE(at->source == 1 && at->line >= 1 && record->repeats >= 1);
	REQUIRE(at->time_us == RDT_UNKNOWN ||
	        (at->time_us >= -MAX_TIME_US && at->time_us <= MAX_TIME_US));
	REQUIRE(record->scope->heap);
	if (!is_of_interest(self, record->message))
		return;
	rdt_buf_printf(out, "%" PRId64 " %" PRId64 " ", record->scope->now_us,
	               record->scope->wall_offset_us);
	rdt_buf_printf(out,
	               "%" PRIu64 " %" PRIu64 " %" PRId64 " %" PRIu64 " %u %d %u %s: ", at->line,
	               at->order, at->time_us, record->repeats, record->scope->id,
	               (int)record->origin, record->caller, at->test ? at->test : "");
	rdt_buf_add(out, record->message);
	rdt_buf_putc(out, '\n');
	rdt_buf_add(out, record->line.text);
	rdt_buf_putc(out, '\n');
}

static void on_gap(void *self, struct rdt_scope *scope, struct rdt_str function)
{
	struct rdt_buf *out = &((struct reading *)self)->transcript;

	REQUIRE(scope->heap);
	rdt_buf_printf(out, "gap %u ", scope->id);
	rdt_buf_add(out, function);
}

static void on_scope_end(void *self, struct rdt_scope *scope)
{
	REQUIRE(scope->heap);
	rdt_buf_printf(&((struct reading *)self)->transcript, "end %u %s %u\n", scope->id,
	               scope->host ? scope->host : "", scope->boot);
}

/*
 * The sizes come from the log's own bytes, last first, so that any log is a seed as it is. Each
 * chunk is a copy, which lets ASan see a read past its end or after the call.
 */
static void feed_chunks(struct rdt_heap *heap, struct rdt_reader *reader, struct rdt_str log)
{
	for (size_t at = 0, turn = 1; at < log.len; turn++) {
		size_t byte = (unsigned char)log.ptr[log.len - turn];
		size_t len = 1 + (byte % 2 ? byte / 2 : byte / 2 % 4);

		len = len < log.len - at ? len : log.len - at;
		char *chunk = memcpy(rdt_alloc(heap, len), log.ptr + at, len);

		rdt_reader_feed(reader, (struct rdt_str){ chunk, len });
		rdt_free(chunk);
		at += len;
	}
}

static void read_log(void *arg)
{
	struct reading *reading = arg;
	struct rdt_buf *out = &reading->transcript;
	struct rdt_notes *notes = RDT_NEW(reading->heap, struct rdt_notes);
	struct rdt_record_sink sink = {
		.self = reading, .record = on_record, .gap = on_gap, .scope_end = on_scope_end
	};

	notes->heap = out->heap = reading->heap;
	struct rdt_reader *reader = rdt_reader_new(
		reading->heap, &(struct rdt_reader_options){ .digest = true }, sink, notes);

	if (reading->way >= SKIMMED)
		rdt_reader_aids(reader)->skimmer = rdt_skimmer_new(
			reading->heap,
			(struct rdt_line_filter){ reading, open_filter, prescan, candidates, look },
			rdt_pool_new(reading->heap, 1), reading->way == SKIMMED);
	rdt_reader_begin(reader, "fuzz.log", NULL);
	if (reading->way == CHUNKED)
		feed_chunks(reading->heap, reader, reading->log);
	else
		rdt_reader_feed(reader, reading->log);
	rdt_reader_end(reader);
	rdt_reader_finish(reader);
	const struct rdt_source *source = rdt_reader_sources(reader)->at[0];

	rdt_buf_printf(out, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %s\n",
	               source->lines, source->prefixed_lines, source->timed_lines,
	               source->lost_lines, source->cut_lines, source->digest);
	rdt_buf_int(out, (int64_t)source->log_lines);
	rdt_vec_each(note, &notes->all)
		rdt_buf_puts(out, rdt_note_text(out->heap, *note));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len_bytes)
{
	struct rdt_heap *heap = fuzz_heap();
	const struct reading given = { .heap = heap,
		                       .log = { (const char *)data, len_bytes },
		                       .picky = len_bytes % 2 };
	struct reading whole = given;
	bool accepted = fuzz_try(heap, read_log, &whole);

	for (enum way way = CHUNKED; way < WAY_COUNT; way++) {
		struct reading other = given;

		other.way = way;
		REQUIRE(fuzz_try(heap, read_log, &other) == accepted);
		REQUIRE(!accepted || rdt_str_equal(rdt_buf_str(&whole.transcript),
		                                   rdt_buf_str(&other.transcript)));
	}
	rdt_heap_free(heap);
	return 0;
}
