/* Known fixes and sites in the text report. */
#include "output/report/sites.h"
#include "output/report/text.h"
#include "util/text.h"

#include <inttypes.h>

#define MAX_CODE_INDENT 24

void rdt_text_fixes(const struct rdt_report *report, const struct rdt_incident *incident)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_fixes fixes = rdt_incident_fixes(heap, incident);
	size_t count = rdt_fixes_to_show(&fixes, report->verbose);

	for (size_t i = 0; i < count; i++) {
		const struct rdt_fix *fix = &fixes.at[i];

		RDT_PARAGRAPH(&report->page, .lead = "  Fix   ", .lead_style = RDT_STYLE_STRONG,
		              .text = rdt_phrase_fix(heap, fix), .style = RDT_STYLE_STRONG);
		rdt_page_printf(&report->page, "        ", "%s %s",
		                rdt_phrase_fix_status(heap, fix), rdt_phrase_fix_why(heap, fix));
	}
	if (count && count < fixes.count)
		rdt_page_printf(&report->page, "        ", "%s with --verbose",
		                rdt_count_text(heap, fixes.count - count, "more commit"));
}

static void put_code(const struct rdt_report *report, const struct rdt_site *site,
                     const char *indent)
{
	struct rdt_names lines = rdt_site_code(report->heap, site);

	for (size_t i = 0; i < lines.count; i++) {
		const struct rdt_code_line *line = &site->code.at[i];
		int blanks = (int)strspn(lines.at[i], " ");

		if (i && line->number > line[-1].number + 1)
			rdt_page_text(&report->page, indent, "    ...");
		RDT_PARAGRAPH(&report->page,
		              .lead = rdt_format(report->heap, "%s%c %5" PRIu32 "  %*s", indent,
		                                 rdt_code_mark(line), line->number,
		                                 RDT_MIN(blanks, MAX_CODE_INDENT), ""),
		              .hang = indent, .text = lines.at[i] + blanks,
		              .style = line->is_condition ? RDT_STYLE_STRONG : RDT_STYLE_PLAIN);
	}
}

void rdt_text_sites(const struct rdt_report *report, const struct rdt_finding *finding,
                    const char *indent)
{
	struct rdt_heap *heap = report->heap;

	if (finding->site) {
		RDT_PARAGRAPH(&report->page, .lead = rdt_format(heap, "%sPrinted by ", indent),
		              .hang = indent, .text = rdt_phrase_site(heap, finding->site));
		put_code(report, finding->site, indent);
	}
	if (!rdt_has_frame_sites(finding))
		return;
	rdt_page_text(&report->page, indent, "Frames:");
	rdt_vec_each(frame, &finding->frame_sites) {
		const char *site = rdt_phrase_frame_site(heap, frame);

		RDT_PARAGRAPH(
			&report->page, .lead = rdt_format(heap, "%s  ", indent), .hang = indent,
			.indent = rdt_text_width(rdt_str_of(indent)) + 6,
			.text = rdt_format(heap, "%s%s%s", frame->frame, *site ? ": " : "", site),
			.break_after = ": ");
	}
}
