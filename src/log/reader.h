/* Turns the bytes of each source into records, and keeps hosts and boots apart. */
#ifndef RDT_LOG_READER_H
#define RDT_LOG_READER_H

#include "core/meaning.h"
#include "core/notes.h"
#include "core/source.h"
#include "log/fast/skim.h"
#include "log/selection.h"

struct rdt_record_sink {
	void *self;
	/* The scope's clock and line count already include the record. */
	void (*record)(void *self, struct rdt_record *record);
	/* Lines are missing here: any at all, or with a name only those of that function. */
	void (*gap)(void *self, struct rdt_scope *scope, struct rdt_str function);
	/* The scope gets no more records, and its heap is freed on return. */
	void (*scope_end)(void *self, struct rdt_scope *scope);
};

struct rdt_reader_options {
	bool digest;
	bool every_record; /* even those in which the screen finds nothing */
	const char
		*form; /* a name from rdt_prefix_form_name() or rdt_framing_names; NULL detects */
	int32_t year;  /* in which dates that give none begin; 0 if unknown */
	struct rdt_selection selection;
	/*
	 * If set, it sees each line that is not selected, or is a copy. The message is empty for a
	 * copy, and where the screen has found nothing.
	 */
	void (*left_out)(void *self, struct rdt_str host, struct rdt_str text,
	                 struct rdt_str message);
	void *left_out_self;
};

struct rdt_reader;

struct rdt_reader *rdt_reader_new(struct rdt_heap *heap, const struct rdt_reader_options *options,
                                  struct rdt_record_sink sink, struct rdt_notes *notes);
/*
 * Lets it read ahead, and leave out records that have no hints while their scope has no watcher and
 * is not due to wake. Call it before the first source.
 */
void rdt_reader_use_skimmer(struct rdt_reader *reader, struct rdt_skimmer *skimmer);
/* Lets the rules settle where a message begins and ends. Call it before the first source. */
void rdt_reader_use_lookup(struct rdt_reader *reader, struct rdt_lookup lookup);
/* NULL if it does not read ahead. */
struct rdt_skimmer *rdt_reader_skimmer(struct rdt_reader *reader);
/*
 * Starts the next source. `host`, which may be NULL, is for lines that name none. Sources of
 * one host continue one history. The caller may set `skipped_lines` and `live`.
 */
struct rdt_source *rdt_reader_begin(struct rdt_reader *reader, const char *path, const char *host);
/* Reads the source as text, whatever it looks like. */
void rdt_reader_accept_binary(struct rdt_reader *reader);
/* The bytes may be split anywhere. */
void rdt_reader_feed(struct rdt_reader *reader, struct rdt_str bytes);
/* The input has paused: sends the whole lines that were held back. */
void rdt_reader_pause(struct rdt_reader *reader);
/* Ends the source, whose last line needs no newline. */
void rdt_reader_end(struct rdt_reader *reader);
/* Ends every scope. */
void rdt_reader_finish(struct rdt_reader *reader);

/* Whoever begins the sources says here which of them may hold the same messages. */
struct rdt_overlap *rdt_reader_overlap(struct rdt_reader *reader);

/* Each at the index of its id less one. Once it has finished, others may be added on its heap. */
struct rdt_sources *rdt_reader_sources(struct rdt_reader *reader);
struct rdt_scopes *rdt_reader_scopes(struct rdt_reader *reader);

#endif
