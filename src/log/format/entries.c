/* bytes -> encoding -> lines -> a structured form, or else unwrapping -> emitter */
#include "log/format/entries.h"

#include "log/fast/journal_piece.h"
#include "log/fast/skim.h"
#include "log/format/binary.h"
#include "log/format/encoding.h"
#include "log/paste/clean.h"
#include "log/paste/unwrap.h"

#define MIN_SKIMMED_BYTES 512

/* In `by_first_byte`, beside a bit for each framing: the first byte comes after a margin. */
#define MARGIN_BIT (1U << RDT_FRAMING_COUNT)

struct rdt_entries {
	struct rdt_emitter emitter;
	struct rdt_binary_check check;
	bool is_text; /* so `check` has no more to do */
	struct rdt_converter converter;
	struct rdt_lines lines;
	struct rdt_unwrapper unwrapper;
	struct rdt_framing_starts starts;
	void *states[RDT_FRAMING_COUNT];  /* made when a form is first met */
	const struct rdt_framing *active; /* the form that took the last line, or NULL */
	void *active_state;
	const char *awaited; /* the name of a forced form, until a line of it comes */
	struct rdt_buf cleaned, unescaped;
	uint64_t holes, first_hole_line;
};

_Static_assert(MARGIN_BIT <= UINT8_MAX, "each framing needs a bit in by_first_byte");

static void leave_framing(struct rdt_entries *entries)
{
	if (entries->active)
		entries->active->flush(entries->active_state);
	entries->active = NULL;
}

static bool offer(struct rdt_entries *entries, const struct rdt_framed_line *line)
{
	enum rdt_take answer = entries->active->take(entries->active_state, line);

	if (answer == RDT_TAKE_VALUE)
		rdt_lines_expect_value(&entries->lines);
	if (answer == RDT_TAKE_NO)
		leave_framing(entries);
	return answer != RDT_TAKE_NO;
}

static void enter_framing(struct rdt_entries *entries, int index)
{
	rdt_unwrapper_flush(&entries->unwrapper);
	if (!entries->states[index])
		entries->states[index] = rdt_framings[index]->create(&entries->emitter);
	entries->active = rdt_framings[index];
	entries->active_state = entries->states[index];
	entries->awaited = NULL;
}

/* True if a structured form took the line. */
static bool take_structured(struct rdt_entries *entries, struct rdt_str text, uint64_t number)
{
	struct rdt_str body = rdt_skip_margin(text);
	struct rdt_framed_line line = {
		.text = rdt_drop_end_blanks(body),
		.margin = text.len - body.len,
		.number = number,
	};

	line.end_blanks = body.len - line.text.len;
	if (entries->active && offer(entries, &line))
		return true;
	int index = rdt_framing_begun(&entries->starts, line.text);

	if (index >= 0)
		enter_framing(entries, index);
	return index >= 0 && offer(entries, &line);
}

static inline void take_clean(struct rdt_entries *entries, struct rdt_str text, uint64_t number)
{
	if ((entries->active || (text.len && entries->starts.by_first_byte[(uint8_t)*text.ptr])) &&
	    take_structured(entries, text, number))
		return;
	rdt_unwrapper_add(&entries->unwrapper, rdt_drop_end_blanks(text), number);
}

static void take_odd(struct rdt_entries *entries, const struct rdt_raw_line *line)
{
	struct rdt_str text = rdt_clean(&entries->cleaned, line->text, true);

	if (take_structured(entries, text, line->number))
		return;
	/* kdump and dmesg write bytes that do not print as \xNN, even a newline. */
	text = rdt_unescape(&entries->unescaped, text, false);
	if (memchr(text.ptr, '\n', text.len) || memchr(text.ptr, '\r', text.len)) {
		rdt_unwrapper_flush(&entries->unwrapper);
		rdt_emitter_message(&entries->emitter, text, line->number, NULL);
		return;
	}
	text = rdt_clean(&entries->emitter.cleaned, text, false);
	rdt_unwrapper_add(&entries->unwrapper, rdt_drop_end_blanks(text), line->number);
	if (!line->in_chunk || text.ptr != line->text.ptr)
		rdt_unwrapper_keep(&entries->unwrapper);
}

static void on_line(void *self, const struct rdt_raw_line *line)
{
	struct rdt_entries *entries = self;
	struct rdt_entry_counts *counts = &entries->emitter.counts;

	if (line->cut && !counts->cut_lines++)
		counts->first_cut_line = line->number;
	if (line->is_value) {
		if (entries->active && entries->active->value)
			entries->active->value(entries->active_state, line->text);
	} else if (line->odd) {
		take_odd(entries, line);
	} else {
		take_clean(entries, line->text, line->number);
	}
}

static void on_hole(void *self, uint64_t line)
{
	struct rdt_entries *entries = self;

	leave_framing(entries);
	rdt_unwrapper_flush(&entries->unwrapper);
	entries->emitter.lost++;
	if (!entries->holes++)
		entries->first_hole_line = line;
}

struct rdt_entries *rdt_entries_new(struct rdt_heap *heap, const char *path, const char *form,
                                    struct rdt_entry_sink sink, struct rdt_notes *notes)
{
	struct rdt_entries *entries = RDT_NEW(heap, struct rdt_entries);
	const struct rdt_buf empty = { .heap = heap };

	path = rdt_text_copy(heap, path);
	*entries = (struct rdt_entries){
		.emitter = { heap, path, notes, sink, .hosts = empty, .cleaned = empty },
		.converter = { .narrow = empty, .out = empty },
		.lines = { .sink = { entries, on_line, on_hole }, .held = empty },
		.unwrapper = { .emitter = &entries->emitter, .copy = empty, .converted = empty },
		.cleaned = empty,
		.unescaped = empty,
	};
	entries->unwrapper.mender =
		(struct rdt_mender){ .emitter = &entries->emitter, .held = empty, .whole = empty };
	entries->awaited = rdt_framing_starts_init(&entries->starts, form);
	for (const char *byte = " \t>"; *byte; byte++)
		entries->starts.by_first_byte[(uint8_t)*byte] = MARGIN_BIT;
	return entries;
}

void rdt_entries_accept_binary(struct rdt_entries *entries)
{
	entries->is_text = true;
	entries->converter.encoding = RDT_ENCODING_NARROW;
}

/* How many of these lines with no prefix are sure not to be the rest of the one before. */
static size_t count_unbroken(const struct rdt_unwrapper *unwrapper, const struct rdt_skimmed *run,
                             size_t count)
{
	struct rdt_str before = unwrapper->held.text;

	if (!unwrapper->held.line || unwrapper->joined_line)
		return 0;
	for (size_t i = 0; i < count; i++) {
		struct rdt_str text =
			rdt_drop_end_blanks((struct rdt_str){ run[i].text, run[i].len });

		if (!rdt_has_same_label(before, text))
			return i;
		before = text;
	}
	return count;
}

/* Sends the skimmed lines that begin `chunk`, but for the last, which the next may continue. */
static void take_skimmed(struct rdt_entries *entries, struct rdt_str *chunk)
{
	const struct rdt_entry_sink *sink = &entries->emitter.sink;
	const struct rdt_skimmed *run = NULL;

	if (entries->lines.unsettled || !entries->lines.seen_lf || entries->active ||
	    entries->unwrapper.quoted_printable || entries->emitter.lost ||
	    entries->emitter.hosts.len)
		return;
	size_t count = rdt_skimmer_run(sink->skimmer, chunk->ptr, &run);

	if (count < 2 || (!run->prefix->layers && rdt_unwrapper_is_open(&entries->unwrapper)))
		return;
	if (!run->prefix->layers && entries->lines.ended < RDT_MENDED_LINES)
		count = count_unbroken(&entries->unwrapper, run, count);
	if (count < 2)
		return;
	/* A paste in quoted-printable needs the unwrapper even for lines that were not broken. */
	if (entries->lines.ended < RDT_MENDED_LINES &&
	    rdt_find(rdt_first_bytes(*chunk, RDT_MAX_LINE_BYTES), RDT_STR("=3D")))
		return;
	rdt_skimmer_pass(sink->skimmer, count);
	rdt_unwrapper_flush(&entries->unwrapper);
	sink->skimmed(sink->self, run, --count, entries->lines.ended + 1);
	for (size_t i = count; i--;) {
		if (run[i].len > RDT_MAX_WRAPPED_BYTES) {
			rdt_unwrapper_saw_long(&entries->unwrapper,
			                       (struct rdt_str){ run[i].text, run[i].len },
			                       entries->lines.ended + 1 + i);
			break;
		}
	}
	entries->lines.ended += count;
	*chunk = rdt_str_skip(*chunk, (size_t)(run[count].text - chunk->ptr));
}

/* Sends the skimmed entries of the journal's JSON that begin `chunk`, but for its last line. */
static void take_journal(struct rdt_entries *entries, struct rdt_str *chunk)
{
	struct rdt_journal *journal = rdt_framing_json_journal(entries->active_state);
	const struct rdt_skimmed_entry *next = NULL;

	if (!journal || entries->lines.unsettled || !entries->lines.seen_lf)
		return;
	for (size_t count = rdt_skimmer_entries(entries->emitter.sink.skimmer, chunk->ptr, &next);
	     count && next->line.ptr == chunk->ptr && next->line.len < chunk->len;
	     count--, next++) {
		struct rdt_envelope envelope = rdt_journal_envelope(journal, &next->entry);

		rdt_emitter_send(&entries->emitter,
		                 &(struct rdt_entry){ next->entry.message, ++entries->lines.ended,
		                                      &envelope });
		*chunk = rdt_str_skip(*chunk, next->line.len);
	}
}

struct feeding {
	struct rdt_entries *entries;
	struct rdt_str chunk;
	bool skimmed;
};

static void feed_lines(void *arg)
{
	const struct feeding *feeding = arg;
	struct rdt_entries *entries = feeding->entries;
	struct rdt_lines *lines = &entries->lines;
	struct rdt_str chunk = feeding->chunk, text;

	while (chunk.len) {
		if (feeding->skimmed && entries->active == &rdt_framing_json)
			take_journal(entries, &chunk);
		else if (feeding->skimmed)
			take_skimmed(entries, &chunk);
		if (rdt_lines_next_plain(lines, &chunk, &text))
			take_clean(entries, text, lines->ended);
		else
			rdt_lines_step(lines, &chunk);
	}
	rdt_unwrapper_keep(&entries->unwrapper);
	entries->emitter.counts.lines = lines->ended;
}

static void feed_text(struct rdt_entries *entries, struct rdt_str text)
{
	struct rdt_skimmer *skimmer = entries->emitter.sink.skimmer;
	struct rdt_heap *heap = entries->emitter.heap;

	if (!skimmer || text.len < MIN_SKIMMED_BYTES) {
		feed_lines(&(struct feeding){ entries, text, false });
		return;
	}
	rdt_skimmer_start(skimmer, text);
	int status = rdt_try(heap, feed_lines, &(struct feeding){ entries, text, true });

	/* Even after a failure, no thread may go on reading what the caller is to free. */
	rdt_skimmer_stop(skimmer);
	if (status)
		rdt_raise(heap, status, "%s", rdt_heap_error(heap));
}

static void refuse_binary(struct rdt_entries *entries, struct rdt_str bytes)
{
	entries->is_text =
		entries->is_text || rdt_binary_check_passes(&entries->check, entries->emitter.heap,
	                                                    entries->emitter.path, bytes);
}

void rdt_entries_feed(struct rdt_entries *entries, struct rdt_str bytes)
{
	if (bytes.len)
		refuse_binary(entries, bytes);
	while (bytes.len)
		feed_text(entries, rdt_converter_next(&entries->converter, &bytes));
}

void rdt_entries_pause(struct rdt_entries *entries)
{
	if (entries->active && entries->active->pause)
		entries->active->pause(entries->active_state);
	rdt_unwrapper_flush(&entries->unwrapper);
}

static void add_notes(const struct rdt_entries *entries)
{
	const struct rdt_emitter *emitter = &entries->emitter;

	if (entries->holes)
		RDT_NOTE(emitter->notes, RDT_NOTE_NUL_BYTES, .path = emitter->path,
		         .count = entries->holes, .line = entries->first_hole_line);
	if (entries->awaited && emitter->counts.lines)
		RDT_NOTE(emitter->notes, RDT_NOTE_FORM_ABSENT, .path = emitter->path,
		         .name = entries->awaited);
}

void rdt_entries_end(struct rdt_entries *entries)
{
	struct rdt_emitter *emitter = &entries->emitter;

	refuse_binary(entries, RDT_STR(""));
	feed_text(entries, rdt_converter_end(&entries->converter));
	rdt_lines_end(&entries->lines);
	emitter->counts.lines = entries->lines.ended;
	leave_framing(entries);
	rdt_unwrapper_flush(&entries->unwrapper);
	/* A loss at the very end needs an entry to carry it. */
	if (emitter->lost)
		rdt_emitter_message(emitter, RDT_STR(""), emitter->counts.lines, NULL);
	add_notes(entries);
}

const struct rdt_entry_counts *rdt_entries_counts(const struct rdt_entries *entries)
{
	return &entries->emitter.counts;
}
