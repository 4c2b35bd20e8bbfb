/* Sorts a table's rows into blocks that share a heading, and leaves out those past the limit. */
#ifndef RDT_OUTPUT_INSPECT_SHOW_BLOCKS_H
#define RDT_OUTPUT_INSPECT_SHOW_BLOCKS_H

#include "output/inspect/show/show.h"

struct rdt_show_block {
	RDT_VEC(const void *) rows; /* that are shown */
	size_t total;
};

/* Set `show` and `by_key.heap`, and leave the rest zero. */
struct rdt_show_blocks {
	struct rdt_show *show;
	struct rdt_map by_key;
	RDT_VEC(const struct rdt_show_block *) shown; /* in the order of their first rows */
	size_t plain, standing_out, left_out;         /* rows */
};

/* Rows with equal keys share a block. */
void rdt_show_blocks_add(struct rdt_show_blocks *blocks, struct rdt_str key, const void *row,
                         bool stands_out);
/* For a block's heading: such as ", on node1, in a.log", as far as there are others. */
const char *rdt_show_block_place(const struct rdt_show *show, struct rdt_show_place place);
/* Adds a remark if rows were left out. */
void rdt_show_blocks_end(const struct rdt_show_blocks *blocks);

#endif
