/* Lays out lines of text for a terminal: escaped, wrapped, and coloured on request. */
#ifndef RDT_OUTPUT_WRITER_PAGE_H
#define RDT_OUTPUT_WRITER_PAGE_H

#include "util/str.h"

#include <stdio.h>

#define RDT_PAGE_COLUMNS 100

enum rdt_style {
	RDT_STYLE_PLAIN,
	RDT_STYLE_STRONG,
	RDT_STYLE_FAINT,
	RDT_STYLE_GOOD,
	RDT_STYLE_WARNING,
	RDT_STYLE_BAD,
};

struct rdt_page {
	struct rdt_heap *heap;
	FILE *out;
	bool colour;
};

/* Any string may be NULL. `text` and `tail` are escaped; `lead` and `hang` must be safe. */
struct rdt_paragraph {
	const char *lead; /* starts the first line */
	const char *hang; /* starts the others, padded to the width of `lead` */
	const char *text;
	const char *tail;        /* at the right edge of the first line, or below if it is long */
	const char *break_after; /* ends in a blank; the best place to break a long line */
	enum rdt_style lead_style, style;
	size_t max_lines; /* after which the text is cut short with "..."; 0 for no limit */
};

void rdt_page_put(const struct rdt_page *page, struct rdt_paragraph paragraph);
void rdt_page_blank(const struct rdt_page *page);
/* "1 line", or "12,345 lines". The noun may be NULL. */
const char *rdt_page_count(struct rdt_heap *heap, uint64_t count, const char *noun);
/* Whether the environment names a UTF-8 locale. */
bool rdt_page_is_utf8(void);

#endif
