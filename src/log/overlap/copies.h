/* The messages that a machine's logs have held so far, to be found again by their text and time. */
#ifndef RDT_LOG_OVERLAP_COPIES_H
#define RDT_LOG_OVERLAP_COPIES_H

#include "log/format/prefix.h"
#include "util/vec.h"

/* One line of a log. */
struct rdt_copy {
	uint64_t text;    /* a hash */
	int64_t stamp_us; /* or RDT_UNKNOWN */
	int64_t date_us;  /* as written, since New Year in a leap year; or RDT_UNKNOWN */
	int32_t zone_s;
	uint32_t host;  /* a hash, or 0 */
	uint32_t count; /* of the messages that it stands for */
	uint32_t left;  /* of those, the ones not yet matched in the log being read */
	uint16_t year;  /* or 0 */
	bool has_zone;
	bool estimated; /* dmesg works its dates out from stamps, which drift */
	bool repeats;   /* the messages came at some time before its date */
};

/* Each copy is in the indexes that its times allow. */
enum rdt_copy_index {
	RDT_BY_STAMP,
	RDT_BY_DATE,
	RDT_BY_STAMP_ALONE,
	RDT_BY_DATE_ALONE,
	RDT_BY_TEXT,
	RDT_COPY_INDEX_COUNT,
};

struct rdt_copy_row;

/* Set `heap`, and leave the rest zero. */
struct rdt_copies {
	struct rdt_heap *heap;
	RDT_VEC(struct rdt_copy) all;
	struct rdt_copy_rows {
		struct rdt_copy_row *at;
		size_t count;
	} indexes[RDT_COPY_INDEX_COUNT];
};

/* The copies of a text within a span of time, which is inclusive. */
struct rdt_copy_search {
	enum rdt_copy_index index;
	const struct rdt_copy *like;
	int64_t from_us, to_us;
	/* May be NULL. */
	bool (*fits)(const struct rdt_copy_search *search, const struct rdt_copy *copy);
	const void *context;
};

struct rdt_copy rdt_copy_of(const struct rdt_prefix *line);
/* False if there are too many. It is not found before rdt_copies_index(). */
bool rdt_copies_add(struct rdt_copies *copies, const struct rdt_copy *copy);
/* Call it before each later log. Every copy can then be matched again. */
void rdt_copies_index(struct rdt_copies *copies);
/* The earliest that has any left and is not another host's, or NULL. */
struct rdt_copy *rdt_copies_find(struct rdt_copies *copies, const struct rdt_copy_search *search);
/* The latest copy of a text, or NULL. `only` gets whether it has no other. */
const struct rdt_copy *rdt_copies_latest(const struct rdt_copies *copies, enum rdt_copy_index index,
                                         uint64_t text, bool *only);
void rdt_copies_free(struct rdt_copies *copies);

#endif
