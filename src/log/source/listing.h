/* Finds the logs in a folder or an archive. */
#ifndef RDT_LOG_SOURCE_LISTING_H
#define RDT_LOG_SOURCE_LISTING_H

#include "core/notes.h"
#include "log/source/input.h"
#include "log/source/unpack.h"
#include "util/map.h"

#define RDT_MAX_FOLDER_DEPTH 64
#define RDT_MAX_FILES 1000000
/* For the logs of archives, which must wait in memory to be read in order. */
#define RDT_MAX_HELD_MIB 128

/* The files that were passed over. Set `heap`, and leave the rest zero. */
struct rdt_skipped {
	struct rdt_heap *heap;
	size_t count;
	struct rdt_names log_like, others; /* the first few of each */
};

/* Set the first six, and leave the rest zero. */
struct rdt_survey {
	struct rdt_heap *heap;
	struct rdt_stream_context *context;
	const char *path;
	size_t *room_bytes; /* for holding members; what is used is taken off */
	struct rdt_skipped skipped;
	struct rdt_map sosreports;

	struct rdt_inputs logs;  /* archives too, and what cannot be read */
	struct rdt_inputs empty; /* files with no bytes, which are never opened */
	size_t files;
	const char *hostname; /* as a sosreport states it */
};

/* Follows links, takes each file and folder once, and opens nothing but regular files. */
void rdt_survey_folder(struct rdt_survey *survey);
void rdt_survey_archive(struct rdt_survey *survey, struct rdt_unpacker *unpacker);
/* Says what is read and what is skipped, once the logs have been planned. */
void rdt_survey_note(struct rdt_survey *survey, struct rdt_notes *notes);

void rdt_skipped_add(struct rdt_skipped *skipped, const char *name);
/* Adds a few of their names, those like a log's first, and the count of the rest. */
struct rdt_file_list rdt_skipped_files(const struct rdt_skipped *skipped);

/*
 * The rest is for those two. `name` is the end of `path`, from the top of what is surveyed. An
 * input that is returned is valid until the next is added.
 */
void rdt_survey_count(struct rdt_survey *survey);
void rdt_survey_notice_sosreport(struct rdt_survey *survey, const char *name);
bool rdt_survey_in_sosreport(const struct rdt_survey *survey, const char *name);
/* Whether its name is enough to skip it by. */
bool rdt_survey_rules_out(const struct rdt_survey *survey, const char *name);
/*
 * Adds the file if it may be a log, and returns it. Otherwise skips it. `is_whole`: the stream
 * is not just the file's first bytes.
 */
struct rdt_input *rdt_survey_consider(struct rdt_survey *survey, const char *path, const char *name,
                                      struct rdt_unpacker *unpacker, bool is_whole);
/* Adds it as unread, unless its name shows that it is no log. */
struct rdt_input *rdt_survey_add_unread(struct rdt_survey *survey, const char *path,
                                        const char *name, const char *why);
struct rdt_input *rdt_survey_add_empty(struct rdt_survey *survey, const char *path,
                                       const char *name);
void rdt_survey_finish(struct rdt_survey *survey);

#endif
