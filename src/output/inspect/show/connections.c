/* A row for each life of a queue: an active end with its peer, or a passive end that has none. */
#include "output/inspect/show/blocks.h"
#include "output/inspect/show/outliers.h"

#define MIN_LANE 10
#define MAX_LANE 40

struct listing {
	struct rdt_show *show;
	struct rdt_endpoint_rows ends;
	const char **outliers; /* for each end */
};

/* The times that the lanes of one block run between. */
struct scale {
	int64_t from_us, to_us;
};

static bool leads_row(const struct rdt_endpoint_row *end)
{
	return end->active || !end->peer;
}

static const char *passive_address(const struct rdt_endpoint_row *end)
{
	return end->active ? end->remote_address : end->local_address;
}

/* NULL if nothing stands out. */
static const char *remarks_of(struct listing *listing, const struct rdt_endpoint_row *end)
{
	const char *own = listing->outliers[end - listing->ends.at];
	const char *far = end->peer ? listing->outliers[end->peer - listing->ends.at] : NULL;

	if (!own || !far)
		return own ? own : far;
	return rdt_format(listing->show->heap, "%s; %s", own, far);
}

#define END_KEYS(side)                                                                             \
	side "_id", side "_controller", side "_cm_id", side "_state", side "_connect_us",          \
		side "_teardown_us", side "_established_us", side "_closed_us",                    \
		side "_disconnected", side "_source", side "_line", side "_time_us", side "_host", \
		side "_boot"

static const char *const keys[] = {
	"transport",      "controller",      "qid",     END_KEYS("active"), END_KEYS("passive"),
	"active_address", "passive_address", "outlier", "remarks",          NULL,
};

static void put_end(struct rdt_show *show, struct rdt_row_writer *rows,
                    const struct rdt_endpoint_row *end)
{
	static const char *const end_keys[] = { END_KEYS("") };

	if (!end) {
		for (size_t i = 0; i < RDT_COUNT(end_keys); i++)
			rdt_put_cell(rows, RDT_NO_VALUE);
		return;
	}
	rdt_put_number_cell(rows, end->id);
	rdt_put_text_cell(rows, end->controller);
	rdt_put_text_cell(rows, end->cm_id);
	rdt_put_text_cell(rows, end->state);
	rdt_put_number_cell(rows, end->connect_us);
	rdt_put_number_cell(rows, end->teardown_us);
	rdt_put_number_cell(rows, end->established_us);
	rdt_put_number_cell(rows, end->closed_us);
	rdt_put_number_cell(rows, end->disconnected);
	rdt_show_put_place(show, rows, rdt_show_place(show, end->at, end->boot_id));
}

static void print_rows(struct listing *listing)
{
	struct rdt_row_writer *rows = rdt_show_rows(listing->show, keys);

	rdt_vec_each(end, &listing->ends) {
		if (!leads_row(end))
			continue;
		const char *remarks = remarks_of(listing, end);

		rdt_put_text_cell(rows, end->transport);
		rdt_put_text_cell(rows, end->controller);
		rdt_put_number_cell(rows, end->qid);
		put_end(listing->show, rows, end->active ? end : NULL);
		put_end(listing->show, rows, end->active ? end->peer : end);
		rdt_put_text_cell(rows, end->active ? end->local_address : end->remote_address);
		rdt_put_text_cell(rows, passive_address(end));
		rdt_put_number_cell(rows, remarks != NULL);
		rdt_put_text_cell(rows, remarks);
	}
	rdt_row_writer_end(rows);
}

/* RDT_UNKNOWN while it is open, or if its close is only inferred. */
static int64_t ended_us(const struct rdt_endpoint_row *end)
{
	return end->failed && end->failure && end->failure->time_us != RDT_UNKNOWN
	               ? end->failure->time_us
	               : end->closed_us;
}

static void widen(struct scale *scale, int64_t us)
{
	if (us == RDT_UNKNOWN)
		return;
	if (scale->from_us == RDT_UNKNOWN || us < scale->from_us)
		scale->from_us = us;
	if (us > scale->to_us)
		scale->to_us = us;
}

static size_t cell_at(const struct scale *scale, size_t width, int64_t us)
{
	if (us <= scale->from_us)
		return 0;
	if (us >= scale->to_us)
		return width - 1;
	return (size_t)((double)(us - scale->from_us) / (double)(scale->to_us - scale->from_us) *
	                (double)(width - 1));
}

static const char *lane_of(struct rdt_heap *heap, const struct scale *scale, size_t width,
                           const struct rdt_endpoint_row *end)
{
	if (end->at.time_us == RDT_UNKNOWN)
		return NULL;
	char *lane = rdt_alloc(heap, width + 1);
	int64_t ended = ended_us(end), teardown = end->teardown_us;
	bool is_over = end->failed || end->closed;
	size_t first = cell_at(scale, width, end->at.time_us);
	size_t up = end->established ? cell_at(scale, width, end->established_us) : width;
	size_t last = ended != RDT_UNKNOWN ? cell_at(scale, width, ended) : width - 1;
	size_t closing = ended == RDT_UNKNOWN || teardown == RDT_UNKNOWN
	                         ? width
	                         : cell_at(scale, width, ended - teardown);

	if (is_over && ended == RDT_UNKNOWN)
		last = end->established && up + 1 < width ? up + 1 : first;
	memset(lane, ' ', last);
	for (size_t i = first; i < last; i++)
		lane[i] = ".=-"[(i >= up) + (i >= up && i >= closing)];
	if (!is_over)
		lane[last] = '>';
	else if (end->failed)
		lane[last] = 'x';
	else
		lane[last] = ended == RDT_UNKNOWN ? '?' : '|';
	return lane;
}

/* A hashed pointer is half zeros, and a plain one differs from others only at its end. */
static const char *short_id(const char *id)
{
	return id && strlen(id) == 16 && strspn(id, "0123456789abcdef") == 16 ? id + 8 : id;
}

/* Has a dash if only the peer's time is known, so that this column and its heading stay. */
static const char *own_time(struct rdt_heap *heap, int64_t us, int64_t peer_us)
{
	return us == RDT_UNKNOWN && peer_us != RDT_UNKNOWN ? "-" : rdt_show_duration(heap, us);
}

static void add_row(struct listing *listing, struct rdt_grid *grid,
                    const struct rdt_endpoint_row *end)
{
	struct rdt_heap *heap = grid->heap;
	const struct rdt_endpoint_row *peer = end->peer;
	const char *remarks = remarks_of(listing, end);
	int64_t peer_connect_us = peer ? peer->connect_us : RDT_UNKNOWN;
	int64_t peer_teardown_us = peer ? peer->teardown_us : RDT_UNKNOWN;
	bool differ = peer && peer->state != end->state;
	struct rdt_grid_row row = {
		.cells = {
			remarks ? "!" : NULL,
			rdt_show_number(heap, end->at.line),
			rdt_show_number(heap, end->qid),
			differ ? rdt_format(heap, "%s/%s", end->state, peer->state) : end->state,
			short_id(end->cm_id),
			peer ? short_id(peer->cm_id) : NULL,
			own_time(heap, end->connect_us, peer_connect_us),
			rdt_show_duration(heap, peer_connect_us),
			own_time(heap, end->teardown_us, peer_teardown_us),
			rdt_show_duration(heap, peer_teardown_us),
			"?", /* holds the lane's place until its width is known */
		},
		.note = remarks,
	};

	if (end->at.time_us == RDT_UNKNOWN)
		row.cells[strlen(grid->alignment) - 1] = NULL;
	rdt_grid_add(grid, &row);
}

static void print_heading(struct rdt_show *show, struct rdt_heap *heap,
                          const struct rdt_show_block *block, const struct scale *scale)
{
	const struct rdt_endpoint_row *end = block->rows.at[0];
	struct rdt_buf text = { .heap = heap };

	rdt_buf_puts(&text, rdt_show_label(end->transport_label));
	if (end->controller)
		rdt_buf_printf(&text, " controller %s", end->controller);
	else if (passive_address(end))
		rdt_buf_printf(&text, " to %s", passive_address(end));
	rdt_buf_printf(&text, ", %s side%s: ", end->active ? "active" : "passive",
	               rdt_show_block_place(show, rdt_show_place(show, end->at, end->boot_id)));
	if (block->rows.count < block->total)
		rdt_buf_printf(&text, "%zu of ", block->rows.count);
	rdt_buf_puts(&text, rdt_plural(heap, block->total, "row"));
	if (scale->to_us > scale->from_us)
		rdt_buf_printf(&text, "; LIFE spans %s",
		               rdt_show_duration(heap, scale->to_us - scale->from_us));
	rdt_page_text(&show->page, "", rdt_buf_cstr(&text));
}

static void print_block(struct listing *listing, const struct rdt_show_block *block)
{
	struct scale scale = { RDT_UNKNOWN, RDT_UNKNOWN };
	struct rdt_grid grid = {
		.heap = rdt_heap_child(listing->show->heap),
		.alignment = "lrrlllrrrrl",
		.heading.cells = { "", "LINE", "QID", "STATE", "ID", "PEER", "CONNECT", "PEER",
		                   "TEARDOWN", "PEER", "LIFE" },
	};

	rdt_vec_each(each, &block->rows) {
		const struct rdt_endpoint_row *end = *each;

		widen(&scale, end->at.time_us);
		widen(&scale, end->established_us);
		widen(&scale, ended_us(end));
		add_row(listing, &grid, end);
	}
	size_t start = rdt_grid_last_start(&grid);
	size_t width = start + MIN_LANE < RDT_PAGE_COLUMNS ? RDT_PAGE_COLUMNS - start : MIN_LANE;

	for (size_t i = 0; i < grid.rows.count; i++)
		grid.rows.at[i].cells[strlen(grid.alignment) - 1] =
			lane_of(grid.heap, &scale, RDT_MIN(width, MAX_LANE), block->rows.at[i]);
	print_heading(listing->show, grid.heap, block, &scale);
	rdt_grid_print(&grid, listing->show->out);
	(void)fputc('\n', listing->show->out);
	rdt_heap_free(grid.heap);
}

/* A block has the rows of one controller, or of one address. */
static void print_table(struct listing *listing)
{
	struct rdt_show *show = listing->show;
	struct rdt_show_blocks blocks = { show, .by_key.heap = show->heap };

	rdt_vec_each(end, &listing->ends) {
		const uint64_t key[] = {
			(uintptr_t)rdt_show_boot(show, end->boot_id), (uint64_t)end->at.source,
			end->active, (uintptr_t)end->transport,
			(uintptr_t)(end->controller ? end->controller : passive_address(end))
		};

		if (leads_row(end))
			rdt_show_blocks_add(&blocks, RDT_BYTES(key), end,
			                    remarks_of(listing, end) != NULL);
	}
	rdt_vec_each(block, &blocks.shown)
		print_block(listing, *block);
	(void)fprintf(show->out,
	              "%zu in all, %zu marked ! as standing out. PEER is the passive end: the "
	              "target or server.\n"
	              "LIFE: . connecting  = up  - closing  | closed  ? closed, time unknown  x "
	              "failed  > open\n",
	              blocks.plain + blocks.standing_out, blocks.standing_out);
	rdt_show_blocks_end(&blocks);
}

void rdt_show_connections(struct rdt_show *show)
{
	struct listing listing = { show,
		                   .ends = rdt_read_endpoints(show->heap, show->model, SIZE_MAX) };

	rdt_read_cm_failures(show->heap, show->model, &listing.ends);
	listing.outliers = rdt_show_outliers(show, &listing.ends);
	if (show->format != RDT_SHOW_TABLE)
		print_rows(&listing);
	else if (listing.ends.count)
		print_table(&listing);
	if (listing.ends.count)
		return;
	rdt_show_remark(show, "No connections to show: the input has no RDMA CM events, which are "
	                      "not logged by default.");
	rdt_show_remark(
		show,
		"For NVMe: echo 'module nvme_rdma +p' > /sys/kernel/debug/dynamic_debug/control");
	rdt_show_remark(show, "On an NVMe target, do the same for nvmet_rdma and nvmet.");
	rdt_show_remark(show, "For any transport: trace-cmd record -e rdma_cma -e ib_cma, and read "
	                      "what trace-cmd report prints.");
}
