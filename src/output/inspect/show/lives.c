/* A row for each life of a declared state machine. */
#include "output/inspect/show/blocks.h"

#include "db/read/lives.h"

#include <inttypes.h>

#define PATH_STEPS 5

struct life {
	struct rdt_life_row row;
	const char *path[PATH_STEPS]; /* a ring of the states that it went through */
	size_t path_length;
	struct rdt_life_step_row illegal; /* its first; the event is NULL if there is none */
};

struct lives {
	struct life *at;
	size_t count, room;
};

static void add_step(struct life *life, const struct rdt_life_step_row *step)
{
	/* A cursor gives equal texts one pointer. */
	if (!life->path_length ||
	    life->path[(life->path_length - 1) % PATH_STEPS] != step->to_state)
		life->path[life->path_length++ % PATH_STEPS] = step->to_state;
	if (!step->legal && !life->illegal.event)
		life->illegal = *step;
}

static struct lives read_lives(struct rdt_show *show)
{
	struct lives lives = { 0 };
	struct rdt_map by_id = { .heap = show->heap };
	const struct rdt_life_row *row = rdt_read_lives(show->heap, show->model);

	while (rdt_cursor_next(row))
		rdt_vec_push(show->heap, &lives, (struct life){ .row = *row });
	rdt_vec_each(life, &lives)
		rdt_map_put(&by_id, RDT_BYTES(life->row.id), life);
	const struct rdt_life_step_row *step = rdt_read_life_steps(show->heap, show->model);

	while (rdt_cursor_next(step)) {
		struct life *life = rdt_map_get(&by_id, RDT_BYTES(step->life_id));

		if (life)
			add_step(life, step);
	}
	return lives;
}

static const char *or_unknown(const char *state)
{
	return state ? state : "?";
}

/* Such as "... connecting > live". */
static const char *path_of(struct rdt_heap *heap, const struct life *life)
{
	struct rdt_buf text = { .heap = heap };
	size_t first = life->path_length > PATH_STEPS ? life->path_length - PATH_STEPS : 0;

	rdt_buf_puts(&text, first || !life->row.from_start ? "... " : "");
	for (size_t i = first; i < life->path_length; i++)
		rdt_buf_printf(&text, "%s%s", i > first ? " > " : "",
		               or_unknown(life->path[i % PATH_STEPS]));
	return rdt_buf_cstr(&text);
}

static bool stands_out(const struct life *life)
{
	return life->row.illegal_steps > 0 || life->row.times_stuck > 0 ||
	       rdt_same_text(life->row.status, "failed");
}

/* NULL if there is nothing to say. */
static const char *remarks_of(struct rdt_heap *heap, const struct life *life)
{
	const struct rdt_life_row *row = &life->row;
	bool is_stuck = rdt_same_text(row->status, "stuck");
	int64_t earlier = row->times_stuck > 0 ? row->times_stuck - is_stuck : 0;
	struct rdt_buf text = { .heap = heap };

	if (earlier)
		rdt_buf_printf(&text, "passed a limit %s and moved on",
		               rdt_plural(heap, (uint64_t)earlier, "time"));
	if (row->illegal_steps > 0)
		rdt_add_part(&text, "; ", "%s",
		             rdt_plural(heap, (uint64_t)row->illegal_steps, "illegal step"));
	if (row->illegal_steps > 0 && life->illegal.event)
		rdt_buf_printf(&text, "%s %s in %s at line %" PRId64,
		               row->illegal_steps > 1 ? ", the first" : ":", life->illegal.event,
		               or_unknown(life->illegal.from_state), life->illegal.at.line);
	return text.len ? rdt_buf_cstr(&text) : NULL;
}

static const char *const keys[] = {
	"id",          "state_machine", "key",     "state",
	"status",      "from_start",    "steps",   "illegal_steps",
	"times_stuck", "in_state_us",   "path",    "outlier",
	"remarks",     "last_line",     "last_us", RDT_SHOW_PLACE_KEYS,
	NULL,
};

static void print_rows(struct rdt_show *show, const struct lives *lives)
{
	struct rdt_row_writer *rows = rdt_show_rows(show, keys);

	rdt_vec_each(life, lives) {
		struct rdt_heap *heap = rdt_heap_child(show->heap);
		const struct rdt_life_row *row = &life->row;

		rdt_put_number_cell(rows, row->id);
		rdt_put_text_cell(rows, row->state_machine);
		rdt_put_text_cell(rows, row->key);
		rdt_put_text_cell(rows, row->state);
		rdt_put_text_cell(rows, row->status);
		rdt_put_number_cell(rows, row->from_start);
		rdt_put_number_cell(rows, row->steps);
		rdt_put_number_cell(rows, row->illegal_steps);
		rdt_put_number_cell(rows, row->times_stuck);
		rdt_put_number_cell(rows, row->in_state_us);
		rdt_put_text_cell(rows, path_of(heap, life));
		rdt_put_number_cell(rows, stands_out(life));
		rdt_put_text_cell(rows, remarks_of(heap, life));
		rdt_put_number_cell(rows, row->last_line);
		rdt_put_number_cell(rows, row->last_us);
		rdt_show_put_place(show, rows, rdt_show_place(show, row->at, 0));
		rdt_heap_free(heap);
	}
	rdt_row_writer_end(rows);
}

static void print_block(struct rdt_show *show, const struct rdt_show_block *block)
{
	const struct life *first = block->rows.at[0];
	struct rdt_heap *heap = rdt_heap_child(show->heap);
	struct rdt_grid grid = {
		.heap = heap,
		.alignment = "lrlllrrl",
		.heading.cells = { "", "LINE", "KEY", "STATUS", "STATE", "FOR", "STEPS", "PATH" },
	};

	rdt_vec_each(each, &block->rows) {
		const struct life *life = *each;
		const struct rdt_life_row *row = &life->row;
		struct rdt_grid_row line = {
			.cells = { stands_out(life) ? "!" : NULL,
			           rdt_show_number(heap, row->at.line), row->key, row->status,
			           or_unknown(row->state),
			           rdt_show_duration(heap, row->in_state_us),
			           rdt_show_number(heap, row->steps), path_of(heap, life) },
			.note = remarks_of(heap, life),
		};

		rdt_grid_add(&grid, &line);
	}
	const char *place = rdt_show_block_place(show, rdt_show_place(show, first->row.at, 0));
	const char *part = block->rows.count < block->total
	                           ? rdt_format(heap, "%zu of ", block->rows.count)
	                           : "";

	rdt_page_printf(&show->page, "", "%s%s: %s%zu %s", first->row.state_machine, place, part,
	                block->total, block->total == 1 ? "life" : "lives");
	rdt_grid_print(&grid, show->out);
	(void)fputc('\n', show->out);
	rdt_heap_free(heap);
}

/* A block has the lives of one state machine in one boot and file. */
static void print_table(struct rdt_show *show, const struct lives *lives)
{
	struct rdt_show_blocks blocks = { show, .by_key.heap = show->heap };

	rdt_vec_each(life, lives) {
		const struct rdt_life_row *row = &life->row;
		const uint64_t key[] = { (uintptr_t)rdt_show_place(show, row->at, 0).boot,
			                 (uint64_t)row->at.source, (uintptr_t)row->state_machine };

		rdt_show_blocks_add(&blocks, RDT_BYTES(key), life, stands_out(life));
	}
	rdt_vec_each(block, &blocks.shown)
		print_block(show, *block);
	(void)fprintf(
		show->out,
		"%zu in all, %zu marked ! for being stuck, an illegal step or a failed state.\n",
		lives->count, blocks.standing_out);
	rdt_show_blocks_end(&blocks);
}

void rdt_show_lives(struct rdt_show *show)
{
	struct lives lives = read_lives(show);

	if (show->format != RDT_SHOW_TABLE)
		print_rows(show, &lives);
	else if (lives.count)
		print_table(show, &lives);
	if (!lives.count)
		rdt_show_remark(show,
		                "No lives to show: no line is an event of a state machine. Give "
		                "--rules a file that has 'state_machines'.");
}
