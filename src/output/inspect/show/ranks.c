/* show ranks */
#include "db/read/ranks.h"

#include "core/ranks.h"
#include "output/inspect/show/show.h"
#include "output/report/phrases.h"

#include <inttypes.h>

#define MAX_ROWS 1024
#define MAX_REMARK_LINES 3

/* The processes of one attempt on one host, or on no known host. */
struct group {
	RDT_VEC(const struct rdt_rank_row *) rows;
	const char *ranks; /* folded */
};

struct process {
	struct rdt_rank_row row;
	struct group *group;
};

struct listing {
	struct rdt_show *show;
	RDT_VEC(struct process) processes;
	size_t tables, printed, left_out;
};

static const char *fold(struct rdt_heap *heap, const struct rdt_numbers *numbers)
{
	struct rdt_buf text = { .heap = heap };

	rdt_ranks_fold(&text, numbers->at, numbers->count);
	return rdt_buf_cstr(&text);
}

/* `offset` is that of an int64_t in a row. */
static const char *fold_member(struct rdt_heap *heap, const struct group *group, size_t offset)
{
	struct rdt_numbers numbers = { 0 };

	rdt_vec_each(row, &group->rows) {
		int64_t number;

		memcpy(&number, (const char *)*row + offset, sizeof(number));
		if (number != RDT_UNKNOWN)
			rdt_vec_push(heap, &numbers, number);
	}
	return fold(heap, &numbers);
}

#define FOLD(heap, group, member) fold_member(heap, group, offsetof(struct rdt_rank_row, member))

static void read_processes(struct listing *listing)
{
	struct rdt_heap *heap = listing->show->heap;
	const struct rdt_rank_row *row = rdt_read_ranks(heap, listing->show->model);
	struct rdt_map groups = { .heap = heap };
	struct rdt_buf key = { .heap = heap };

	while (rdt_cursor_next(row))
		rdt_vec_push(heap, &listing->processes, (struct process){ *row, NULL });
	rdt_vec_each(process, &listing->processes) {
		key.len = 0;
		rdt_buf_printf(&key, "%" PRId64 " %s", process->row.attempt_id,
		               process->row.host ? process->row.host : "");
		process->group = RDT_MAP_ENTRY(&groups, rdt_buf_str(&key), struct group);
		rdt_vec_push(heap, &process->group->rows, &process->row);
	}
	rdt_vec_each(process, &listing->processes)
		if (!process->group->ranks)
			process->group->ranks = FOLD(heap, process->group, rank);
}

static void put_row(const struct rdt_show *show, struct rdt_row_writer *rows,
                    const struct process *process)
{
	const struct rdt_rank_row *row = &process->row;
	const char *beside = row->host && *process->group->ranks ? process->group->ranks : NULL;

	rdt_put_text_cell(rows, row->job);
	rdt_put_number_cell(rows, row->attempt_id);
	rdt_put_number_cell(rows, row->attempt);
	rdt_put_number_cell(rows, row->size);
	rdt_put_number_cell(rows, row->rank);
	rdt_put_number_cell(rows, row->local_rank);
	rdt_put_text_cell(rows, row->host);
	rdt_put_text_cell(rows, beside);
	rdt_put_number_cell(rows, row->pid);
	rdt_put_number_cell(rows, row->gpu);
	rdt_put_text_cell(rows, row->pci);
	rdt_put_text_cell(rows, row->devs);
	rdt_put_text_cell(rows, row->address);
	rdt_put_number_cell(rows, row->lid);
	rdt_put_number_cell(rows, row->lines);
	rdt_put_text_cell(rows, rdt_show_path(show, row->source_id));
	rdt_put_number_cell(rows, row->first_line);
	rdt_put_number_cell(rows, row->last_line);
	rdt_put_number_cell(rows, row->first_us);
	rdt_put_number_cell(rows, row->last_us);
}

static void print_rows(struct listing *listing)
{
	static const char *const keys[] = {
		"job",      "attempt_id", "attempt", "size",   "rank",       "local_rank",
		"host",     "host_ranks", "pid",     "gpu",    "pci",        "devs",
		"address",  "lid",        "lines",   "source", "first_line", "last_line",
		"first_us", "last_us",    NULL,
	};
	struct rdt_row_writer *rows = rdt_show_rows(listing->show, keys);

	rdt_vec_each(process, &listing->processes)
		put_row(listing->show, rows, process);
	rdt_row_writer_end(rows);
}

/* Adds a name to its stem's numbers, or else to the names that end in none. */
static void take_adapter(struct rdt_heap *heap, struct rdt_str name, struct rdt_map *numbers_of,
                         struct rdt_names *stems)
{
	struct rdt_str stem = name;
	int64_t number = 0;

	while (stem.len && name.len - stem.len < 6 && rdt_is_digit(stem.ptr[stem.len - 1]))
		stem.len--;
	while (stem.len + 1 < name.len && name.ptr[stem.len] == '0')
		stem.len++;
	for (size_t i = stem.len; i < name.len; i++)
		number = number * 10 + (name.ptr[i] - '0');
	struct rdt_numbers *numbers = rdt_map_entry(numbers_of, stem, sizeof(*numbers));

	if (numbers_of->count > stems->count)
		rdt_vec_push(heap, stems, rdt_strdup(heap, stem));
	if (stem.len < name.len)
		rdt_vec_push(heap, numbers, number);
}

/* Such as "mlx5_[0-2,4] bnxt_re0". */
static const char *fold_adapters(struct rdt_heap *heap, const struct group *group)
{
	struct rdt_map numbers_of = { .heap = heap };
	struct rdt_names stems = { 0 };
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(row, &group->rows) {
		for (const char *rest = (*row)->devs; rest && *rest;) {
			size_t len = strcspn(rest, ",");

			take_adapter(heap, (struct rdt_str){ rest, len }, &numbers_of, &stems);
			rest += len + (rest[len] == ',');
		}
	}
	rdt_vec_each(stem, &stems) {
		const char *numbers = fold(heap, rdt_map_get(&numbers_of, rdt_str_of(*stem)));
		bool several = strpbrk(numbers, ",-");

		rdt_add_part(&text, " ", several ? "%s[%s]" : "%s%s", *stem, numbers);
	}
	return rdt_buf_cstr(&text);
}

static void add_row(struct rdt_grid *grid, const struct group *group)
{
	struct rdt_heap *heap = grid->heap;
	const struct rdt_rank_row *first = group->rows.at[0];
	const char *address = NULL;
	int64_t last_us = RDT_UNKNOWN;

	rdt_vec_each(row, &group->rows) {
		address = address ? address : (*row)->address;
		last_us = RDT_MAX(last_us, (*row)->last_us);
	}
	rdt_grid_add(grid,
	             &(struct rdt_grid_row){
			     .cells = { first->host ? first->host : "?", FOLD(heap, group, rank),
	                                FOLD(heap, group, pid), FOLD(heap, group, gpu),
	                                group->rows.count == 1 ? first->pci : NULL,
	                                first->host ? address : NULL, FOLD(heap, group, lid),
	                                rdt_phrase_date(heap, last_us, false),
	                                fold_adapters(heap, group) } });
}

static void put_ranks_line(const struct rdt_show *show, const char *lead, const char *ranks)
{
	if (*ranks)
		RDT_PARAGRAPH(&show->page, .lead = lead, .text = ranks,
		              .max_lines = show->all ? 0 : MAX_REMARK_LINES);
}

static void add_gap(struct rdt_buf *text, int64_t first, int64_t end)
{
	if (first < end)
		rdt_add_part(text, ",", "%" PRId64, first);
	if (first < end - 1)
		rdt_buf_printf(text, "-%" PRId64, end - 1);
}

/* The ranks below the job's size that printed nothing. */
static const char *silent_ranks(struct rdt_heap *heap, const struct process *first,
                                const struct process *end)
{
	struct rdt_buf text = { .heap = heap };
	int64_t size = first->row.size, next = 0;

	if (size <= 0)
		return "";
	for (; first < end; first++) {
		if (first->row.rank < next || first->row.rank >= size || first->row.lines <= 0)
			continue;
		add_gap(&text, next, first->row.rank);
		next = first->row.rank + 1;
	}
	add_gap(&text, next, size);
	return rdt_buf_cstr(&text);
}

static void print_heading(const struct rdt_show *show, const struct process *first,
                          const struct process *end)
{
	struct rdt_buf text = { .heap = show->heap };
	const struct rdt_rank_row *row = &first->row;
	uint64_t ranks = 0, hosts = 0;

	for (; first < end; first++) {
		ranks += first->row.rank != RDT_UNKNOWN;
		hosts += first->row.host && first->group->rows.at[0] == &first->row;
	}
	rdt_buf_printf(&text, "job %s", row->job ? row->job : "with no id");
	if (row->attempt > 1)
		rdt_buf_printf(&text, ", attempt %" PRId64, row->attempt);
	rdt_buf_puts(&text, ": ");
	if (row->size > (int64_t)ranks) {
		rdt_buf_printf(&text, "%s of ", rdt_count_text(show->heap, ranks, NULL));
		ranks = (uint64_t)row->size;
	}
	rdt_buf_puts(&text, rdt_count_text(show->heap, ranks, "rank"));
	if (row->size == RDT_UNKNOWN)
		rdt_buf_puts(&text, " seen");
	if (hosts)
		rdt_buf_printf(&text, ", %s", rdt_count_text(show->heap, hosts, "host"));
	rdt_page_text(&show->page, "", rdt_buf_cstr(&text));
}

static void print_attempt(struct listing *listing, const struct process *first,
                          const struct process *end)
{
	struct rdt_show *show = listing->show;
	struct rdt_grid grid = { .heap = show->heap,
		                 .alignment = "lllllllll",
		                 .heading.cells = { "HOST", "RANKS", "PIDS", "GPUS", "PCI",
		                                    "ADDRESS", "LID", "LAST DATE", "ADAPTERS" } };
	const char *hostless = "";

	for (const struct process *process = first; process < end; process++) {
		const struct rdt_rank_row *row = &process->row;

		if (show->all)
			add_row(&grid, &(struct group){ .rows = { &row, 1, 1 } });
		else if (process->group->rows.at[0] != row)
			continue;
		else if (listing->printed++ >= MAX_ROWS)
			listing->left_out++;
		else if (row->host)
			add_row(&grid, process->group);
		else
			hostless = process->group->ranks;
	}
	if (!grid.rows.count && !*hostless)
		return;
	if (listing->tables++)
		(void)fputc('\n', show->out);
	print_heading(show, first, end);
	if (grid.rows.count)
		rdt_grid_print(&grid, show->out);
	put_ranks_line(show, "On no known host: ", hostless);
	put_ranks_line(show, "No line is known to be from: ", silent_ranks(show->heap, first, end));
}

static void print_tables(struct listing *listing)
{
	const struct process *all = listing->processes.at;

	for (size_t first = 0, end = 0; first < listing->processes.count; first = end) {
		while (end < listing->processes.count &&
		       all[end].row.attempt_id == all[first].row.attempt_id)
			end++;
		print_attempt(listing, &all[first], &all[end]);
	}
	rdt_show_left_out(listing->show, listing->left_out, "more host");
}

void rdt_show_ranks(struct rdt_show *show)
{
	struct listing listing = { .show = show };

	read_processes(&listing);
	if (show->format == RDT_SHOW_TABLE)
		print_tables(&listing);
	else
		print_rows(&listing);
	if (!listing.processes.count)
		rdt_show_remark(show, "No ranks to show. They come from a job's output, and "
		                      "NCCL_DEBUG=INFO makes each rank name its host and GPU.");
}
