#include "output/report/sites.h"

#include "output/report/phrases.h"

#define COMMIT_DIGITS 12
#define SHORT_FIXES 2
#define MAX_RELEASES 8
#define TAB_COLUMNS 4

const char *rdt_phrase_site(struct rdt_heap *heap, const struct rdt_site *site)
{
	const char *place = rdt_phrase_line(heap, site->file, site->line);

	if (!site->function)
		return place ? place : "";
	return rdt_format(heap, "%s()%s%s", site->function, place ? " at " : "",
	                  place ? place : "");
}

const char *rdt_phrase_frame_site(struct rdt_heap *heap, const struct rdt_frame_site *frame)
{
	struct rdt_buf text = { .heap = heap };

	for (size_t i = 0; i < frame->sites.count; i++) {
		const struct rdt_site *site = &frame->sites.at[i];
		const char *place = rdt_phrase_place(heap, site->file, site->line);

		if (i + 1 < frame->sites.count)
			rdt_buf_printf(&text, "%s, inlined at ", rdt_phrase_site(heap, site));
		else if (place)
			rdt_buf_printf(&text, "%s%s",
			               site->basis == RDT_SITE_FROM_TREE ? "defined at " : "",
			               place);
	}
	if (text.len && frame->call_line)
		rdt_buf_printf(&text, ", call at line %" PRIu32, frame->call_line);
	return rdt_buf_cstr(&text);
}

static const char *without_tabs(struct rdt_heap *heap, const char *line)
{
	struct rdt_buf text = { .heap = heap };

	for (; *line; line++) {
		if (*line == '\t')
			rdt_buf_printf(&text, "%*s", (int)(TAB_COLUMNS - text.len % TAB_COLUMNS),
			               "");
		else
			rdt_buf_putc(&text, *line);
	}
	return rdt_buf_cstr(&text);
}

struct rdt_names rdt_site_code(struct rdt_heap *heap, const struct rdt_site *site)
{
	struct rdt_names lines = { 0 };
	size_t shared = SIZE_MAX;

	rdt_vec_each(line, &site->code) {
		const char *text = without_tabs(heap, line->text);
		size_t indent = strspn(text, " ");

		if (text[indent] && indent < shared)
			shared = indent;
		rdt_vec_push(heap, &lines, text[indent] ? text : "");
	}
	rdt_vec_each(line, &lines)
		*line += **line ? shared : 0;
	return lines;
}

char rdt_code_mark(const struct rdt_code_line *line)
{
	if (line->is_condition)
		return '?';
	return line->is_message ? '>' : ' ';
}

bool rdt_has_frame_sites(const struct rdt_finding *finding)
{
	rdt_vec_each(frame, &finding->frame_sites)
		if (frame->sites.count)
			return true;
	return false;
}

const char *rdt_phrase_fix(struct rdt_heap *heap, const struct rdt_fix *fix)
{
	if (!fix->commit)
		return rdt_format(heap, "%s (\"%s\")", fix->patch, fix->subject);
	return rdt_format(heap, "commit %.*s (\"%s\")", COMMIT_DIGITS, fix->commit, fix->subject);
}

const char *rdt_phrase_fix_status(struct rdt_heap *heap, const struct rdt_fix *fix)
{
	static const char *const words[] = {
		[RDT_FIX_UNKNOWN] = "This kernel may or may not have it",
		[RDT_FIX_MISSING] = "This kernel lacks it",
		[RDT_FIX_PRESENT] = "This kernel has it already",
	};
	const char *releases = rdt_list_text(heap, &fix->fixed_in, MAX_RELEASES);

	return rdt_format(heap, "%s%s%s.", words[fix->status], releases ? "; it is in " : "",
	                  releases ? releases : "");
}

const char *rdt_phrase_fix_why(struct rdt_heap *heap, const struct rdt_fix *fix)
{
	struct rdt_str why = rdt_str_of(fix->why);

	if (!why.len)
		return "";
	return rdt_format(heap, "Why: %s%s", fix->why, why.ptr[why.len - 1] == '.' ? "" : ".");
}

static bool is_listed(const struct rdt_fixes *fixes, const struct rdt_fix *fix)
{
	rdt_vec_each(other, fixes)
		if (rdt_same_text(other->commit, fix->commit) &&
		    rdt_same_text(other->patch, fix->patch))
			return true;
	return false;
}

struct rdt_fixes rdt_incident_fixes(struct rdt_heap *heap, const struct rdt_incident *incident)
{
	struct rdt_fixes fixes = { 0 };

	for (int present = 0; present <= 1; present++)
		rdt_vec_each(finding, &incident->findings)
			rdt_vec_each(fix, &(*finding)->fixes)
				if ((fix->status == RDT_FIX_PRESENT) == present &&
				    !is_listed(&fixes, fix))
					rdt_vec_push(heap, &fixes, *fix);
	return fixes;
}

size_t rdt_fixes_to_show(const struct rdt_fixes *fixes, bool verbose)
{
	size_t count = 0;

	if (verbose)
		return fixes->count;
	/* A fix that the kernel has is no next step. */
	while (count < fixes->count && count < SHORT_FIXES &&
	       fixes->at[count].status != RDT_FIX_PRESENT)
		count++;
	return count;
}
