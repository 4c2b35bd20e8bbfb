/* The latest lines of a log, within a fixed amount of memory. */
#ifndef RDT_OUTPUT_SCREEN_SCROLLBACK_H
#define RDT_OUTPUT_SCREEN_SCROLLBACK_H

#include "core/record.h"

#define RDT_SCROLLBACK_LINES (1U << 18)
#define RDT_SCROLLBACK_BYTES (24U << 20)

struct rdt_kept_line {
	uint32_t source;
	uint64_t line;
	int64_t time_us;     /* may be RDT_UNKNOWN */
	struct rdt_str text; /* unescaped; valid until a line is added */
	/* The text lacks its time, and maybe its host, as one from /dev/kmsg or JSON does. */
	bool bare;
	const char *host; /* may be NULL */
};

struct rdt_scrollback;

struct rdt_scrollback *rdt_scrollback_new(struct rdt_heap *heap);
void rdt_scrollback_add(struct rdt_scrollback *kept, const struct rdt_record *record);
/* A line keeps its index for ever. Those from `first` to just before `end` are still kept. */
uint64_t rdt_scrollback_first(const struct rdt_scrollback *kept);
uint64_t rdt_scrollback_end(const struct rdt_scrollback *kept);
struct rdt_kept_line rdt_scrollback_line(const struct rdt_scrollback *kept, uint64_t index);
/* False if that line has aged out. */
bool rdt_scrollback_find(const struct rdt_scrollback *kept, uint32_t source, uint64_t line,
                         uint64_t *index);

#endif
