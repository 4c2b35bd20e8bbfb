/* A file, folder or member to be read, and what is known of it beforehand. */
#ifndef RDT_LOG_SOURCE_INPUT_H
#define RDT_LOG_SOURCE_INPUT_H

#include "core/log_paths.h"
#include "core/meaning.h"
#include "util/vec.h"

struct rdt_input {
	const char *path;      /* as the report names it */
	struct rdt_str folder; /* with its last slash */
	struct rdt_log_name name;
	bool in_sosreport;
	size_t sosreport_bytes; /* how much of `folder` is that report's own */
	bool is_trace;
	bool is_kernel_log; /* or may hold one, as a folder, an archive or a pipe may */
	bool is_extra;      /* text that nothing shows to be a log, so it stands for no host */
	bool is_state;      /* a tool's output, or a listing of /sys. Its stem is its host's. */
	bool is_job_output;
	bool is_empty;
	bool is_binary_log;
	const char *named_host; /* the one that its first lines name, or NULL */
	const char *unread;     /* why none of it can be read, or NULL */

	/* In a harness's results folder. */
	struct rdt_results_tree *tree;        /* it is no file, and stands for this */
	const struct rdt_recorded_test *test; /* whose log it is */

	/* Of a member of an archive. */
	size_t member;       /* its index, from 1 */
	size_t archive;      /* which of the archives that are joined in its file, from 1 */
	unsigned layers;     /* of archives and compression around it */
	const char *damage;  /* why the archive gave only a part of it, or NULL */
	uint64_t bytes;      /* 0 if unknown */
	struct rdt_str held; /* its content, or a NULL pointer if that is not in memory */

	/* Set by the plan. */
	const char *host;         /* NULL when there is only one, or it belongs to none */
	const char *machine_name; /* what the logs of its machine call that, or NULL */
	size_t log_id;            /* the same for the rotations of one file */
	bool is_hostless;
	bool may_overlap;   /* with the other logs of its machine */
	bool has_text_copy; /* it is a binary log, and its machine's text logs hold the same */
};

struct rdt_inputs {
	struct rdt_input *at;
	size_t count, room;
};

/* Whether its path leads to it: it is no member of an archive, nor standard input. */
static inline bool rdt_input_is_named_file(const struct rdt_input *input)
{
	return !input->member && !input->held.ptr && !rdt_path_is_stdin(input->path);
}

static inline bool rdt_input_is_packed_file(const struct rdt_input *input)
{
	return input->name.packed && rdt_input_is_named_file(input);
}

/* An input with all that its path says. It borrows the path. */
struct rdt_input rdt_input_at(const char *path);
/* Adds what the first bytes of its text say. */
void rdt_input_describe(struct rdt_heap *heap, struct rdt_input *input, struct rdt_str head,
                        struct rdt_output_test test);
/* What node1.log and node2.log have in common. It rewrites `out`. */
struct rdt_str rdt_without_digits(struct rdt_buf *out, struct rdt_str name);

#endif
