/* Reported stacks in the order of the log, and the frames of the chosen one. */
#include "db/read/stacks.h"
#include "output/screen/views.h"

#include <inttypes.h>

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	const struct rdt_stack_row *stack =
		rdt_read_latest_stacks(rows->heap, screen->input->result->model, SCREEN_MAX_LISTED);

	while (rdt_cursor_next(stack)) {
		struct screen_row *row = screen_start_row(screen, rows, stack->id, &stack->at);
		size_t start = row->width;

		row->data = stack->wait_site;
		screen_puts(row, RDT_SPAN_WARNING, stack->kind);
		screen_tab(row, start + 11);
		screen_puts(row, RDT_SPAN_STRONG, stack->comm ? stack->task : NULL);
		screen_tab(row, start + 33);
		screen_puts(row, RDT_SPAN_PLAIN,
		            stack->wait_site ? stack->wait_site : stack->top_function);
		if (stack->wait)
			screen_addf(row, RDT_SPAN_PLAIN, " (%s)", stack->wait);
		if (stack->seconds != RDT_UNKNOWN)
			screen_addf(row, RDT_SPAN_PLAIN, ", %" PRId64 " s", stack->seconds);
	}
	return rows->count == SCREEN_MAX_LISTED;
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	const struct rdt_frame_row *frame =
		rdt_read_frames(rows->heap, screen->input->result->model, (int64_t)chosen->key);
	const char *wait_site = chosen->data;
	struct screen_row *row = screen_row_at(rows, chosen->place);

	screen_addf(row, RDT_SPAN_ACCENT, "Stack at line %" PRIu64 ", innermost frame first",
	            chosen->place.line);
	while (rows->count <= SCREEN_MAX_LISTED && rdt_cursor_next(frame)) {
		bool waits =
			frame->reliable && wait_site && rdt_same_text(frame->function, wait_site);
		enum rdt_span_style style = frame->reliable ? RDT_SPAN_PLAIN : RDT_SPAN_FAINT;

		row = screen_row_at(rows, chosen->place);
		screen_addf(row, RDT_SPAN_FAINT, "%4" PRId64 " %c ", frame->depth,
		            frame->reliable ? ' ' : '?');
		screen_puts(row, waits ? RDT_SPAN_STRONG : style, frame->function);
		if (frame->module && *frame->module)
			screen_addf(row, RDT_SPAN_ACCENT, " [%s]", frame->module);
		if (waits)
			screen_puts(row, RDT_SPAN_WARNING, "  <- waits here");
	}
	rdt_cursor_close(frame);
}

const struct screen_view screen_stacks_view = {
	.name = "Stacks",
	.empty = "No stacks in the log.",
	.opens = "frames",
	.changes = RDT_LIVE_MODEL,
	.list = list,
	.detail = detail,
};
