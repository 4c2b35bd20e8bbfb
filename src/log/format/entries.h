/*
 * Turns a source's bytes into entries: one for each message, however it was encoded, framed,
 * coloured or wrapped. What is left on an entry is its prefixes.
 */
#ifndef RDT_LOG_FORMAT_ENTRIES_H
#define RDT_LOG_FORMAT_ENTRIES_H

#include "core/meaning.h"
#include "core/notes.h"
#include "log/fast/skim.h"

/* What a structured form, or the heading of a block, says about a message. */
struct rdt_envelope {
	struct rdt_str host;    /* empty if not given */
	struct rdt_str hosts;   /* that share the message, each followed by a blank; or empty */
	struct rdt_str boot_id; /* empty if not given */
	int64_t kernel_us;      /* since boot, or RDT_UNKNOWN */
	int64_t wall_us;        /* since 1970, or RDT_UNKNOWN */
	enum rdt_origin origin;
	uint32_t caller;
	uint64_t lost; /* messages known to be missing just before this one */
};

/* Borrowed for the length of a call. */
struct rdt_entry {
	struct rdt_str text; /* one line, with no NUL or colour code, and no blank at its end */
	uint64_t line;       /* where it stands in the file as given */
	const struct rdt_envelope *envelope; /* NULL for a plain line */
};

struct rdt_entry_sink {
	void *self;
	void (*entry)(void *self, const struct rdt_entry *entry);
	struct rdt_skimmer *skimmer; /* may be NULL */
	/* Takes lines in place of their entries, and returns how many. `number` is the first's. */
	size_t (*skimmed)(void *self, const struct rdt_skimmed *lines, size_t count,
	                  uint64_t number);
	struct rdt_lookup lookup;
};

struct rdt_entry_counts {
	uint64_t lines; /* of the file as given */
	uint64_t cut_lines, first_cut_line;
	uint64_t unread_lines; /* that belong to a structured form, and could not be read as it */
};

/* The names of the structured forms, for --input-form. NULL-terminated. */
extern const char *const rdt_framing_names[];

/* Whether a structured form could begin with this line. */
bool rdt_starts_structured_form(struct rdt_str line);

struct rdt_entries;

/*
 * For one source, and freed with `heap`. `form` is NULL to detect the framing; one of
 * rdt_framing_names forces that, and any other name means plain lines. Raises for binary input.
 */
struct rdt_entries *rdt_entries_new(struct rdt_heap *heap, const char *path, const char *form,
                                    struct rdt_entry_sink sink, struct rdt_notes *notes);
void rdt_entries_accept_binary(struct rdt_entries *entries);
/* However the bytes are split, the entries are the same. */
void rdt_entries_feed(struct rdt_entries *entries, struct rdt_str bytes);
/* The input has paused: sends the whole lines held back in case they were wrapped. */
void rdt_entries_pause(struct rdt_entries *entries);
void rdt_entries_end(struct rdt_entries *entries);
const struct rdt_entry_counts *rdt_entries_counts(const struct rdt_entries *entries);

#endif
