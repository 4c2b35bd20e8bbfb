/* What a reader is told to read, and where its records go. */
#ifndef RDT_LOG_OPTIONS_H
#define RDT_LOG_OPTIONS_H

#include "core/harness.h"
#include "core/meaning.h"
#include "core/source.h"
#include "log/selection.h"

struct rdt_record_sink {
	void *self;
	/* The scope's clock and line count already include the record. */
	void (*record)(void *self, struct rdt_record *record);
	/* Lines are missing here: any at all, or with a name only those of that function. */
	void (*gap)(void *self, struct rdt_scope *scope, struct rdt_str function);
	/* The scope gets no more records, and its heap is freed on return. */
	void (*scope_end)(void *self, struct rdt_scope *scope);
	/*
	 * May be NULL. If the next lines begin with this text, and match nothing but patterns for
	 * ordinary lines, all but the last of them need only be counted. Empty if there is none.
	 */
	struct rdt_str (*countable_head)(void *self, const struct rdt_place *next,
	                                 const struct rdt_scope *scope);
	void (*count)(void *self, size_t lines);
};

/* What the rules lend to the reader. Each may stay zero. */
struct rdt_reader_aids {
	/* Reads ahead. Records with no hints are left out, unless their scope is watched or due to
	 * wake. */
	struct rdt_skimmer *skimmer;
	struct rdt_lookup lookup;           /* settles where a message begins and ends */
	struct rdt_output_test output_test; /* tells a job's output, which is no host of its own */
	struct rdt_results_use results;
};

struct rdt_reader_options {
	bool digest;
	bool every_record; /* even those in which the line filter finds nothing */
	/* a name from rdt_prefix_form_name() or rdt_framing_names; NULL detects */
	const char *form;
	int32_t year; /* in which dates that give none begin; 0 if unknown */
	struct rdt_selection selection;
	/*
	 * If set, it sees each line that is not selected, or is a copy. The message is empty for a
	 * copy, and where the line filter has found nothing.
	 */
	void (*left_out)(void *self, struct rdt_str host, struct rdt_str text,
	                 struct rdt_str message);
	void *left_out_self;
};

#endif
