/* show counters */
#include "output/inspect/show/show.h"
#include "triage/inventory/inventory.h"

#define MAX_ROWS 500

static void print_rows(struct rdt_show *show, const struct rdt_inventory_counters *counters)
{
	static const char *const keys[] = {
		"dev",
		"port",
		"name",
		"value",
		"rise",
		"span_us",
		"class",
		"error",
		"stuck",
		"reset",
		RDT_SHOW_PLACE_KEYS,
		NULL,
	};
	struct rdt_row_writer *rows = rdt_show_rows(show, keys);

	rdt_vec_each(counter, counters) {
		rdt_put_text_cell(rows, counter->id.device);
		rdt_put_number_cell(rows, counter->id.port);
		rdt_put_text_cell(rows, counter->name);
		rdt_put_cell(rows, rdt_int(counter->value));
		rdt_put_number_cell(rows, counter->rise);
		rdt_put_number_cell(rows, counter->span_us);
		rdt_put_text_cell(rows, counter->class_name);
		rdt_put_number_cell(rows, counter->is_error);
		rdt_put_number_cell(rows, counter->is_stuck);
		rdt_put_number_cell(rows, counter->was_reset);
		rdt_show_put_place(show, rows, rdt_show_place(show, counter->at, 0));
	}
	rdt_row_writer_end(rows);
}

/* Errors that rose, other errors, retries and whatever else has a class, and then traffic. */
static int rank_of(const struct rdt_inventory_counter *counter)
{
	if (!counter->is_error || !counter->value)
		return counter->class_name ? 2 : 3;
	return counter->rise > 0 ? 0 : 1;
}

static const char *change_of(struct rdt_heap *heap, const struct rdt_inventory_counter *counter)
{
	if (counter->rise == RDT_UNKNOWN)
		return NULL;
	if (counter->rise <= 0)
		return counter->was_reset ? "reset" : "none";
	const char *rise = rdt_count_text(heap, (uint64_t)counter->rise, NULL);

	if (counter->span_us > 0)
		return rdt_format(heap, "+%s in %s", rise,
		                  rdt_show_duration(heap, counter->span_us));
	return rdt_format(heap, "+%s", rise);
}

static void add_row(struct rdt_grid *grid, const struct rdt_inventory_counter *counter)
{
	struct rdt_heap *heap = grid->heap;
	struct rdt_grid_row row = { .cells = {
					    rank_of(counter) ? NULL : "!",
					    rdt_machine_name(heap, &counter->id),
					    rdt_port_name(heap, &counter->id),
					    counter->name,
					    rdt_count_text(heap, (uint64_t)counter->value, NULL),
					    change_of(heap, counter),
					    counter->class_name,
					    counter->is_stuck ? "stuck at its maximum" : NULL,
				    } };

	rdt_grid_add(grid, &row);
}

static void print_table(struct rdt_show *show, const struct rdt_inventory_counters *counters)
{
	struct rdt_grid grid = { .heap = show->heap,
		                 .alignment = "llllrlll",
		                 .heading.cells = { "", "HOST", "PORT", "COUNTER", "VALUE",
		                                    "CHANGE", "CLASS" } };
	size_t zeros = 0, left_out = 0;
	bool sampled_twice = false;

	for (int rank = 0; rank <= 3; rank++) {
		rdt_vec_each(counter, counters) {
			if (rank_of(counter) != rank)
				continue;
			sampled_twice |= counter->rise != RDT_UNKNOWN;
			if (!show->all && !counter->value &&
			    (counter->rise == RDT_UNKNOWN || !counter->rise))
				zeros++;
			else if (!show->all && grid.rows.count == MAX_ROWS)
				left_out++;
			else
				add_row(&grid, counter);
		}
	}
	if (grid.rows.count)
		rdt_grid_print(&grid, show->out);
	rdt_show_left_out(show, left_out, "more counter");
	if (zeros)
		rdt_show_remark(show, "Counters that are zero are hidden (%zu). --all shows them.",
		                zeros);
	if (grid.rows.count && !sampled_twice)
		rdt_show_remark(show, "These were read once, so the counts may be old. Read them "
		                      "again, and compare the two with 'rdmatriage diff'.");
}

void rdt_show_counters(struct rdt_show *show)
{
	struct rdt_inventory_counters counters =
		rdt_inventory_of_counters(show->heap, show->model, show->rules);

	if (show->format == RDT_SHOW_TABLE)
		print_table(show, &counters);
	else
		print_rows(show, &counters);
	if (!counters.count)
		rdt_show_remark(show,
		                "No counters to show. They come from 'rdmatriage collect', and "
		                "from tools such as perfquery, 'rdma statistic' and 'ethtool -S'.");
}
