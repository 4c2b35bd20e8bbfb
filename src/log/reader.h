/*
 * In: the bytes of each source, from source/ or from the library's caller.
 * Out: records, each placed in its host and boot.
 * Uses: core, util.
 *
 * format/ and paste/ make entries of the bytes and peel their prefixes, with fast/ as a short cut.
 * records/ sends them on, once overlap/ has dropped the copies and boots/ has placed the rest.
 */
#ifndef RDT_LOG_READER_H
#define RDT_LOG_READER_H

#include "core/notes.h"
#include "log/fast/skim.h"
#include "log/options.h"

struct rdt_reader;

struct rdt_reader *rdt_reader_new(struct rdt_heap *heap, const struct rdt_reader_options *options,
                                  struct rdt_record_sink sink, struct rdt_notes *notes);
/* For its owner to fill in before the first source. */
struct rdt_reader_aids *rdt_reader_aids(struct rdt_reader *reader);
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

/* Holds a source that is open while another is read. It begins with none. */
struct rdt_turn *rdt_turn_new(struct rdt_reader *reader);
/* Exchanges the reader's source for the turn's. Call it before feeding that one, and after. */
void rdt_reader_swap(struct rdt_reader *reader, struct rdt_turn *turn);

/* Whoever begins the sources says here which of them may hold the same messages. */
struct rdt_overlap *rdt_reader_overlap(struct rdt_reader *reader);

/* Each at the index of its id less one. Once it has finished, others may be added on its heap. */
struct rdt_sources *rdt_reader_sources(struct rdt_reader *reader);
struct rdt_scopes *rdt_reader_scopes(struct rdt_reader *reader);

#endif
