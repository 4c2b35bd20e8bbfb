/* The lines that look like failures and that no rule knows, the likeliest first. */
#include "output/screen/views.h"
#include "output/writer/page.h"

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	rdt_vec_each(each, &screen->input->result->unexplained) {
		const struct rdt_line *line = &(*each)->line;
		struct screen_row *row = screen_row_at(
			rows, (struct screen_place){ line->at.source, line->at.line });

		row->key = (uint64_t)(*each)->shape;
		screen_addf(row, RDT_SPAN_FAINT, "%7sx ",
		            rdt_count_text(rows->heap, (*each)->count, NULL));
		screen_add_host(screen, row, (*each)->scope->host);
		row->fixed = row->spans.count;
		screen_add(row, RDT_SPAN_PLAIN, line->text);
	}
	return false;
}

const struct screen_view screen_unexplained_view = {
	.name = "Unexplained",
	.empty = "No unexplained line looks like a failure.",
	.opens = "log line",
	/* A repeat raises a count, and changes no finding. */
	.changes = RDT_LIVE_FINDINGS | RDT_LIVE_LINES,
	.list = list,
};
