#include "log/reader.h"

#include "log/records/reading.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

struct rdt_reader *rdt_reader_new(struct rdt_heap *heap, const struct rdt_reader_options *options,
                                  struct rdt_record_sink sink, struct rdt_notes *notes)
{
	struct rdt_reader *reader = RDT_NEW(heap, struct rdt_reader);

	reader->heap = reader->overlap.copies.heap = heap;
	reader->options = *options;
	reader->notes = notes;
	rdt_delivery_init(&reader->delivery, heap, &reader->options, sink, notes);
	return reader;
}

struct rdt_reader_aids *rdt_reader_aids(struct rdt_reader *reader)
{
	return &reader->aids;
}

struct rdt_skimmer *rdt_reader_skimmer(struct rdt_reader *reader)
{
	return reader->options.form ? NULL : reader->aids.skimmer;
}

/* A host's later log may hold older boots, and so change the numbers of those that came first. */
static bool counts_boots_first(const struct rdt_reader *reader)
{
	int32_t boot = reader->options.selection.boot;

	return boot < 0 || (boot && reader->overlap.log);
}

struct rdt_source *rdt_reader_begin(struct rdt_reader *reader, const char *path, const char *host)
{
	rdt_reader_end(reader);

	struct rdt_source *source = RDT_NEW(reader->heap, struct rdt_source);
	struct rdt_reading_state *now = &reader->now;

	source->id = (uint32_t)reader->sources.count + 1;
	source->path = rdt_text_copy(reader->heap, path);
	rdt_vec_push(reader->heap, &reader->sources, source);
	*now = (struct rdt_reading_state){ .heap = rdt_heap_child(reader->heap) };
	now->entries = rdt_entries_new(
		now->heap, source->path, reader->options.form,
		(struct rdt_entry_sink){ reader, rdt_reader_take_entry, rdt_reader_skimmer(reader),
	                                 rdt_reader_take_skimmed, reader->aids.lookup },
		reader->notes);
	reader->overlap.lookup = reader->aids.lookup;
	rdt_peeler_init(&now->peeler, reader->options.form);
	if (source->id == 1 && counts_boots_first(reader))
		reader->replay = rdt_replay_new(&reader->delivery);
	if (reader->replay)
		rdt_replay_begin(reader->replay, source, rdt_str_of(host));
	else
		rdt_delivery_begin(&reader->delivery, source, rdt_str_of(host));
	now->source = source;
	return source;
}

void rdt_reader_accept_binary(struct rdt_reader *reader)
{
	rdt_entries_accept_binary(reader->now.entries);
}

static void copy_counts(struct rdt_reading_state *now)
{
	const struct rdt_entry_counts *counts = rdt_entries_counts(now->entries);

	now->source->lines = counts->lines;
	now->source->cut_lines = counts->cut_lines;
	now->source->unread_lines = counts->unread_lines + now->source->costly_lines;
}

void rdt_reader_feed(struct rdt_reader *reader, struct rdt_str bytes)
{
	if (!reader->now.source)
		rdt_raise(reader->heap, -EINVAL, "log text was fed before a source was begun");
	if (reader->options.digest)
		rdt_digest_add(&reader->now.digest, bytes);
	rdt_entries_feed(reader->now.entries, bytes);
	copy_counts(&reader->now);
}

void rdt_reader_pause(struct rdt_reader *reader)
{
	if (!reader->now.source)
		return;
	rdt_entries_pause(reader->now.entries);
	rdt_window_flush(&reader->delivery.window);
	copy_counts(&reader->now);
}

void rdt_reader_end(struct rdt_reader *reader)
{
	struct rdt_reading_state *now = &reader->now;
	struct rdt_source *source = now->source;

	if (!source)
		return;
	rdt_entries_end(now->entries);
	copy_counts(now);
	if (reader->options.digest)
		(void)snprintf(source->digest, sizeof(source->digest), "%016" PRIx64,
		               rdt_digest_value(&now->digest));
	rdt_delivery_end(&reader->delivery);
	rdt_note_damage(reader->notes, source,
	                rdt_entries_counts(now->entries)->first_cut_line + source->skipped_lines);
	rdt_heap_free(now->heap);
	now->source = NULL;
}

void rdt_reader_finish(struct rdt_reader *reader)
{
	rdt_reader_end(reader);
	if (reader->replay)
		rdt_replay_run(reader->replay);
	rdt_boots_finish(&reader->delivery.boots);
	rdt_note_untimed(reader->notes, &reader->sources);
	if (reader->delivery.selecting)
		rdt_note_selection(reader->notes, &reader->options.selection,
		                   &reader->delivery.selected);
}

struct rdt_overlap *rdt_reader_overlap(struct rdt_reader *reader)
{
	return &reader->overlap;
}

struct rdt_sources *rdt_reader_sources(struct rdt_reader *reader)
{
	return &reader->sources;
}

struct rdt_scopes *rdt_reader_scopes(struct rdt_reader *reader)
{
	return &reader->delivery.boots.scopes;
}
