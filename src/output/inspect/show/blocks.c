#include "output/inspect/show/blocks.h"

/* Without --all, a table has at most this many plain rows, and as many that stand out. */
#define MAX_ROWS 200

void rdt_show_blocks_add(struct rdt_show_blocks *blocks, struct rdt_str key, const void *row,
                         bool stands_out)
{
	struct rdt_heap *heap = blocks->show->heap;
	struct rdt_show_block *block = rdt_map_entry(&blocks->by_key, key, sizeof(*block));
	size_t *count = stands_out ? &blocks->standing_out : &blocks->plain;

	block->total++;
	if (++*count > MAX_ROWS && !blocks->show->all) {
		blocks->left_out++;
		return;
	}
	if (!block->rows.count)
		rdt_vec_push(heap, &blocks->shown, block);
	rdt_vec_push(heap, &block->rows, row);
}

const char *rdt_show_block_place(const struct rdt_show *show, struct rdt_show_place place)
{
	const char *boot = rdt_show_boot_name(show, show->heap, place.boot);
	bool has_file = show->paths.count > 1 && rdt_show_path(show, place.source);

	return rdt_format(show->heap, "%s%s%s%s", *boot ? ", on " : "", boot,
	                  has_file ? ", in " : "",
	                  has_file ? show->file_names.at[place.source - 1] : "");
}

void rdt_show_blocks_end(const struct rdt_show_blocks *blocks)
{
	if (blocks->left_out)
		rdt_show_remark(blocks->show,
		                "%zu rows are left out: all but the first %d plain ones "
		                "and the first %d that stand out. --all shows them.",
		                blocks->left_out, MAX_ROWS, MAX_ROWS);
}
