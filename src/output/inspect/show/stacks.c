/* Stacks, folded by signature or as the kernel printed them. */
#include "db/read/stacks.h"
#include "output/inspect/show/show.h"
#include "util/text.h"

#include <inttypes.h>

/* Of a table without --all. */
#define MAX_FOLDS 50
#define MAX_TASKS 8

/* The reports that have one signature. */
struct fold {
	struct rdt_show_place at; /* of the first */
	int64_t stack_id, reports, seconds;
	const char *signature, *wait, *wait_site;
	struct rdt_names kinds, tasks;
};

struct folds {
	struct fold **at;
	size_t count, room;
};

/* Adds `word` once to the list, or once for each boot if one is given. */
static void add_once(struct rdt_map *seen, struct rdt_names *list, const char *word,
                     const struct rdt_show_boot *boot)
{
	const uintptr_t key[] = { (uintptr_t)list, (uintptr_t)word, (uintptr_t)boot };

	if (word && rdt_map_add(seen, RDT_BYTES(key)))
		rdt_vec_push(seen->heap, list, word);
}

static int by_reports(const void *left, const void *right)
{
	const struct fold *a = *(struct fold *const *)left, *b = *(struct fold *const *)right;

	return a->reports != b->reports ? RDT_ORDER(b->reports, a->reports)
	                                : RDT_ORDER(a->stack_id, b->stack_id);
}

static struct folds read_folds(struct rdt_show *show)
{
	struct folds folds = { 0 };
	const struct rdt_stack_row *stack = rdt_read_stacks(show->heap, show->model);
	struct rdt_map by_key = { .heap = show->heap }, seen = { .heap = show->heap };

	while (rdt_cursor_next(stack)) {
		struct rdt_show_place at = rdt_show_place(show, stack->at, 0);
		struct rdt_str key = rdt_str_of(stack->signature ? stack->signature : stack->kind);
		struct fold *fold = rdt_map_entry(&by_key, key, sizeof(*fold));

		if (!fold->reports) {
			*fold = (struct fold){ at, stack->id, .seconds = RDT_UNKNOWN,
				               .signature = stack->signature };
			rdt_vec_push(show->heap, &folds, fold);
		}
		fold->reports++;
		add_once(&seen, &fold->kinds, stack->kind, NULL);
		add_once(&seen, &fold->tasks, stack->task, at.boot);
		if (!fold->wait_site) {
			fold->wait = stack->wait;
			fold->wait_site = stack->wait_site;
		}
		if (stack->seconds > fold->seconds)
			fold->seconds = stack->seconds;
	}
	rdt_vec_sort(&folds, by_reports);
	return folds;
}

static const char *const keys[] = {
	"signature",  "kinds",  "reports",  "task_count",        "tasks", "wait", "wait_site",
	"blocked_us", "frames", "stack_id", RDT_SHOW_PLACE_KEYS, NULL,
};

static void put_row(const struct rdt_show *show, struct rdt_row_writer *rows,
                    const struct fold *fold)
{
	struct rdt_heap *heap = rdt_heap_child(show->heap);
	const struct rdt_frame_row *frame = rdt_read_frames(heap, show->model, fold->stack_id);
	struct rdt_buf frames = { .heap = heap };
	int64_t blocked_us;

	while (rdt_cursor_next(frame))
		if (frame->reliable)
			rdt_add_part(&frames, " ", "%s", rdt_str_of(frame->function).ptr);
	rdt_put_text_cell(rows, fold->signature);
	rdt_put_text_cell(rows, rdt_list_text(heap, &fold->kinds, SIZE_MAX));
	rdt_put_number_cell(rows, fold->reports);
	rdt_put_number_cell(rows, (int64_t)fold->tasks.count);
	rdt_put_text_cell(rows, rdt_list_text(heap, &fold->tasks, SIZE_MAX));
	rdt_put_text_cell(rows, fold->wait);
	rdt_put_text_cell(rows, fold->wait_site);
	rdt_put_number_cell(rows, __builtin_mul_overflow(fold->seconds, 1000000, &blocked_us)
	                                  ? RDT_UNKNOWN
	                                  : blocked_us);
	rdt_put_cell(rows, frames.len ? rdt_text(rdt_buf_str(&frames)) : RDT_NO_VALUE);
	rdt_put_number_cell(rows, fold->stack_id);
	rdt_show_put_place(show, rows, fold->at);
	rdt_heap_free(heap);
}

static void print_rows(const struct rdt_show *show, const struct folds *folds)
{
	struct rdt_row_writer *rows = rdt_show_rows(show, keys);

	rdt_vec_each(fold, folds)
		put_row(show, rows, *fold);
	rdt_row_writer_end(rows);
}

static void print_frames(const struct rdt_show *show, struct rdt_heap *heap,
                         const struct fold *fold)
{
	const struct rdt_frame_row *frame = rdt_read_frames(heap, show->model, fold->stack_id);
	const char *site = fold->wait_site;

	if (!fold->signature)
		rdt_page_text(&show->page, "    ", "(the log has no reliable frames)");
	while (rdt_cursor_next(frame)) {
		const char *text = rdt_str_of(frame->function).ptr;
		bool is_site = site && !strcmp(text, site);

		if (!frame->reliable)
			continue;
		if (frame->module && *frame->module)
			text = rdt_format(heap, "%s [%s]", text, frame->module);
		rdt_page_text(&show->page, is_site ? "  > " : "    ", text);
		if (is_site)
			site = NULL;
	}
}

static void print_fold(const struct rdt_show *show, const struct fold *fold)
{
	struct rdt_heap *heap = rdt_heap_child(show->heap);
	struct rdt_buf text = { .heap = heap };

	rdt_buf_puts(&text, rdt_plural(heap, (uint64_t)fold->reports, "report"));
	if (fold->tasks.count)
		rdt_buf_printf(&text, " of %s", rdt_plural(heap, fold->tasks.count, "task"));
	if (fold->kinds.count)
		rdt_buf_printf(&text, " (%s)", rdt_list_text(heap, &fold->kinds, SIZE_MAX));
	rdt_buf_printf(&text, ", %sat %s", fold->reports > 1 ? "first " : "",
	               rdt_show_where(show, heap, &fold->at));
	if (fold->signature)
		rdt_buf_printf(&text, ", signature %s", fold->signature);
	rdt_page_text(&show->page, "", rdt_buf_cstr(&text));
	if (fold->tasks.count)
		rdt_page_text(&show->page, "  Tasks  ",
		              rdt_list_text(heap, &fold->tasks, show->all ? SIZE_MAX : MAX_TASKS));
	if (fold->wait_site) {
		text.len = 0;
		rdt_buf_printf(&text, "in %s", fold->wait_site);
		if (fold->wait)
			rdt_buf_printf(&text, " (%s)", fold->wait);
		if (fold->seconds != RDT_UNKNOWN)
			rdt_buf_printf(&text, ", for %" PRId64 " s when last reported",
			               fold->seconds);
		rdt_page_text(&show->page, "  Waits  ", rdt_buf_cstr(&text));
	}
	print_frames(show, heap, fold);
	rdt_heap_free(heap);
}

static void print_table(struct rdt_show *show, const struct folds *folds)
{
	size_t count = folds->count;

	for (size_t i = 0; i < count && (show->all || i < MAX_FOLDS); i++) {
		(void)fputs(i ? "\n" : "", show->out);
		print_fold(show, folds->at[i]);
	}
	if (!show->all && count > MAX_FOLDS)
		rdt_show_remark(show, "%zu rarer stacks are left out. --all shows them.",
		                count - MAX_FOLDS);
}

static void add_raw_frame(struct rdt_buf *frames, struct rdt_str text, bool reliable)
{
	/* s390 puts a frame in parentheses, and the text starts after the opening one. */
	if (text.len && text.ptr[text.len - 1] == ')' && !memchr(text.ptr, '(', text.len))
		text.len--;
	rdt_buf_puts(frames, reliable || rdt_glob("*(unreliable)", text) ? " " : " ? ");
	rdt_text_escape(frames, text);
	rdt_buf_putc(frames, '\n');
}

/* Stacks of one signature may differ in their offsets, so these are folded by their text. */
static bool print_raw(struct rdt_show *show)
{
	const struct rdt_stack_row *stack = rdt_read_stacks(show->heap, show->model);
	const struct rdt_frame_row *frame = rdt_read_all_frames(show->heap, show->model);
	struct rdt_map seen = { .heap = show->heap };
	struct rdt_buf frames = { .heap = show->heap };
	bool more = rdt_cursor_next(frame), any = more;

	while (more && !ferror(show->out) && rdt_cursor_next(stack)) {
		if (frame->stack_id != stack->id)
			continue;
		struct rdt_heap *heap = rdt_heap_child(show->heap);
		struct rdt_show_place at = rdt_show_place(show, stack->at, 0);
		const char *title =
			rdt_format(heap, "%s%s%s at %s", stack->kind ? stack->kind : "stack",
		                   stack->task ? " of " : "", stack->task ? stack->task : "",
		                   rdt_show_where(show, heap, &at));

		for (frames.len = 0; more && frame->stack_id == stack->id;
		     more = rdt_cursor_next(frame))
			add_raw_frame(&frames, rdt_str_of(frame->text), frame->reliable);
		if (show->all || rdt_map_add(&seen, rdt_buf_str(&frames)))
			(void)fprintf(show->out, "# %s\nCall Trace:\n%s\n",
			              rdt_text_safe(heap, title), rdt_buf_cstr(&frames));
		rdt_heap_free(heap);
	}
	return any;
}

static bool print_folded(struct rdt_show *show)
{
	struct folds folds = read_folds(show);

	if (show->format == RDT_SHOW_TABLE)
		print_table(show, &folds);
	else
		print_rows(show, &folds);
	return folds.count;
}

void rdt_show_stacks(struct rdt_show *show)
{
	if (show->raw ? print_raw(show) : print_folded(show))
		return;
	rdt_show_remark(show, "No stacks to show: the input has no kernel call trace.");
	rdt_show_remark(show, "To log those of all blocked tasks: echo w > /proc/sysrq-trigger");
}
