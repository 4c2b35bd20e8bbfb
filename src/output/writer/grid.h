/* The older names of what page.h declares. */
#ifndef RDT_OUTPUT_WRITER_GRID_H
#define RDT_OUTPUT_WRITER_GRID_H

#include "output/inspect/show/show.h"
#include "output/writer/page.h"

/* Use rdt_page_text(). */
static inline void rdt_show_prose(struct rdt_heap *heap, const char *label, const char *text,
                                  FILE *out)
{
	rdt_page_text(&(struct rdt_page){ heap, out, false }, label, text);
}

#endif
