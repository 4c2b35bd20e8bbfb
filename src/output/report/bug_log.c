/* The lines and stacks that a report to post quotes. */
#include "output/report/bug.h"
#include "output/report/sites.h"

/* With these a report stays under the 100 KB that kernel mailing lists take. */
#define MAX_LINES 150
#define MAX_STACKS 12

struct gatherer {
	const struct rdt_report *report;
	struct rdt_heap *heap;
	struct rdt_bug_log log;
	struct rdt_map *stacks;  /* quotes, by signature */
	struct rdt_map cited;    /* what the findings quote, by RDT_LINE_KEY() */
	struct rdt_map in_stack; /* lines that a quoted stack has or repeats, by their text */
	struct rdt_map taken;    /* by RDT_LINE_KEY() */
	RDT_VEC(const struct rdt_finding *) waiting; /* those of stuck tasks */
	size_t stack_count;
};

struct citation {
	const struct rdt_finding *finding;
	const struct rdt_line *line;
};

static struct rdt_bug_quote *add_quote(struct gatherer *gatherer, const struct rdt_finding *finding,
                                       struct rdt_place at)
{
	struct rdt_bug_quote *quote = RDT_NEW(gatherer->heap, struct rdt_bug_quote);
	int64_t key = RDT_LINE_KEY(at.source, at.line);

	*quote = (struct rdt_bug_quote){ .at = at, .finding = finding };
	rdt_vec_push(gatherer->heap, &gatherer->log.quotes, quote);
	rdt_map_put(&gatherer->taken, RDT_BYTES(key), quote);
	return quote;
}

static void cite(struct gatherer *gatherer, const struct rdt_finding *finding)
{
	rdt_vec_each(line, &finding->evidence) {
		int64_t key = RDT_LINE_KEY((*line)->at.source, (*line)->at.line);
		struct citation *citation = RDT_NEW(gatherer->heap, struct citation);

		*citation = (struct citation){ finding, *line };
		if (!rdt_map_get(&gatherer->cited, RDT_BYTES(key)))
			rdt_map_put(&gatherer->cited, RDT_BYTES(key), citation);
	}
	if (rdt_fields_find(finding->fields, "tasks"))
		rdt_vec_push(gatherer->heap, &gatherer->waiting, finding);
}

/* A finding's evidence has room for only some of its stuck tasks, whose stacks may differ. */
static const struct rdt_finding *waits_with(const struct gatherer *gatherer,
                                            const struct rdt_stack_row *stack)
{
	rdt_vec_each(each, &gatherer->waiting) {
		const struct rdt_finding *finding = *each;

		if (stack->wait_site && stack->task &&
		    rdt_bug_in_boot(finding->scope, stack->at.host, stack->at.boot) &&
		    rdt_str_is(rdt_fields_get(finding->fields, "kind").text, stack->kind) &&
		    rdt_str_is(rdt_fields_get(finding->fields, "site").text, stack->wait_site) &&
		    stack->at.source == finding->at.source &&
		    stack->at.line >= (int64_t)finding->at.line)
			return finding;
	}
	return NULL;
}

static bool has_frame(const struct rdt_names *frames, const char *line)
{
	rdt_vec_each(frame, frames)
		if (strstr(line, *frame))
			return true;
	return false;
}

/* For a report whose lines the model lacks: what its finding quotes, and then every frame. */
static struct rdt_names rebuild(struct gatherer *gatherer, const struct rdt_stack_row *stack,
                                const struct citation *cited)
{
	struct rdt_heap *heap = gatherer->heap;
	const struct rdt_frame_row *frame =
		rdt_read_frames(heap, gatherer->report->result->model, stack->id);
	struct rdt_names lines = { 0 }, frames = { 0 }, trace = { 0 };

	while (rdt_cursor_next(frame)) {
		if (!frame->text)
			continue;
		rdt_vec_push(heap, &frames, frame->text);
		rdt_names_printf(heap, &trace, " %s%s", frame->reliable ? "" : "? ", frame->text);
	}
	rdt_vec_push(heap, &lines,
	             cited->line ? rdt_quoted_line(heap, cited->line->text)
	                         : rdt_format(heap, "(the stack of %s)", stack->task));
	rdt_vec_each(line, &cited->finding->evidence)
		if (has_frame(&frames, rdt_quoted_line(heap, (*line)->text)))
			rdt_map_put(&gatherer->in_stack, rdt_str_trim((*line)->text), gatherer);
	rdt_vec_each(line, &trace)
		rdt_vec_push(heap, &lines, *line);
	return lines;
}

static struct rdt_names lines_of(struct gatherer *gatherer, const struct rdt_stack_row *stack,
                                 const struct citation *cited)
{
	struct rdt_names lines =
		rdt_read_logged_stack(gatherer->heap, gatherer->report->result->model, stack);

	if (!lines.count)
		return rebuild(gatherer, stack, cited);
	/* A repeat keeps its first line, which tells when it came and of which task. */
	for (size_t i = 1; i < lines.count; i++)
		rdt_map_put(&gatherer->in_stack, rdt_str_trim(rdt_str_of(lines.at[i])), gatherer);
	return lines;
}

static void add_stack(struct gatherer *gatherer, const struct rdt_stack_row *stack,
                      const struct citation *cited)
{
	struct rdt_str signature = rdt_str_of(stack->signature);
	struct rdt_bug_quote *quote =
		signature.len ? rdt_map_get(gatherer->stacks, signature) : NULL;
	struct rdt_names lines = { 0 };

	if (cited->line || !quote)
		lines = lines_of(gatherer, stack, cited);
	if (quote) {
		quote->repeats++;
		return;
	}
	if (gatherer->stack_count++ < MAX_STACKS || gatherer->report->verbose) {
		quote = add_quote(gatherer, cited->finding,
		                  (struct rdt_place){ .source = (uint32_t)stack->at.source,
		                                      .line = (uint64_t)stack->at.line });
		quote->is_stack = true;
		quote->lines = lines;
	} else {
		quote = RDT_NEW(gatherer->heap, struct rdt_bug_quote);
		gatherer->log.stacks_left_out++;
	}
	if (signature.len)
		rdt_map_put(gatherer->stacks, signature, quote);
}

static void add_stacks(struct gatherer *gatherer)
{
	const struct rdt_stack_row *stack =
		rdt_read_stacks(gatherer->heap, gatherer->report->result->model);

	while (rdt_cursor_next(stack)) {
		int64_t key = RDT_LINE_KEY(stack->at.source, stack->at.line);
		const struct citation *cited = rdt_map_get(&gatherer->cited, RDT_BYTES(key));
		struct citation alike = { cited ? NULL : waits_with(gatherer, stack), NULL };

		if (cited || alike.finding)
			add_stack(gatherer, stack, cited ? cited : &alike);
	}
}

static void add_line(struct gatherer *gatherer, const struct rdt_finding *finding,
                     const struct rdt_line *line)
{
	int64_t key = RDT_LINE_KEY(line->at.source, line->at.line);

	if (rdt_map_get(&gatherer->taken, RDT_BYTES(key)) ||
	    rdt_map_get(&gatherer->in_stack, rdt_str_trim(line->text)))
		return;
	if (gatherer->log.quotes.count >= MAX_LINES && !gatherer->report->verbose) {
		rdt_map_put(&gatherer->taken, RDT_BYTES(key), gatherer);
		gatherer->log.lines_left_out++;
		return;
	}
	struct rdt_bug_quote *quote = add_quote(gatherer, finding, line->at);

	rdt_vec_push(gatherer->heap, &quote->lines, rdt_quoted_line(gatherer->heap, line->text));
}

static int by_place(const void *a, const void *b)
{
	const struct rdt_place *first = &(*(struct rdt_bug_quote *const *)a)->at;
	const struct rdt_place *second = &(*(struct rdt_bug_quote *const *)b)->at;

	return RDT_ORDER(RDT_LINE_KEY(first->source, first->line),
	                 RDT_LINE_KEY(second->source, second->line));
}

static void sort_and_fold(struct rdt_bug_log *log)
{
	size_t kept = 0;

	rdt_vec_sort(&log->quotes, by_place);
	for (size_t i = 0; i < log->quotes.count; i++) {
		struct rdt_bug_quote *quote = log->quotes.at[i];
		struct rdt_bug_quote *last = kept ? log->quotes.at[kept - 1] : NULL;

		if (last && !last->is_stack && !quote->is_stack &&
		    last->at.source == quote->at.source &&
		    !strcmp(last->lines.at[0], quote->lines.at[0]))
			last->repeats++;
		else
			log->quotes.at[kept++] = quote;
	}
	log->quotes.count = kept;
}

struct rdt_bug_log rdt_bug_gather(const struct rdt_report *report,
                                  const struct rdt_incident *incident, struct rdt_map *stacks)
{
	struct rdt_heap *heap = report->heap;
	struct gatherer gatherer = { .report = report,
		                     .heap = heap,
		                     .stacks = stacks,
		                     .cited.heap = heap,
		                     .in_stack.heap = heap,
		                     .taken.heap = heap };

	rdt_vec_each(finding, &incident->findings)
		cite(&gatherer, *finding);
	add_stacks(&gatherer);
	rdt_vec_each(line, &incident->nearby)
		add_line(&gatherer, incident->cause, &(*line)->line);
	rdt_vec_each(line, &incident->cause->evidence)
		add_line(&gatherer, incident->cause, *line);
	/* A line from each in turn, so that MAX_LINES cuts only their least telling lines. */
	for (size_t i = 0; i < RDT_MAX_EVIDENCE; i++)
		rdt_vec_each(finding, &incident->findings)
			if (i < (*finding)->evidence.count)
				add_line(&gatherer, *finding, (*finding)->evidence.at[i]);
	sort_and_fold(&gatherer.log);
	return gatherer.log;
}

static const char *with_site(struct rdt_heap *heap, const struct rdt_finding *finding,
                             const char *line)
{
	size_t len = strlen(line);

	while (len && line[len - 1] == ' ')
		len--;
	rdt_vec_each(frame, &finding->frame_sites) {
		const char *found = strstr(line, frame->frame);

		if (!found || (found > line && rdt_is_word(found[-1])) ||
		    rdt_is_word(found[strlen(frame->frame)]))
			continue;
		const char *site = rdt_phrase_frame_site(heap, frame);

		if (*site)
			return rdt_format(heap, "%.*s (%s)", (int)len, line, site);
	}
	return line;
}

static void put_quote(const struct rdt_report *report, const struct rdt_bug_quote *quote)
{
	rdt_vec_each(line, &quote->lines)
		rdt_bug_put_line(report, quote->is_stack
		                                 ? with_site(report->heap, quote->finding, *line)
		                                 : *line);
	if (quote->repeats)
		rdt_bug_put(report, "",
		            rdt_format(report->heap, "(The same %s comes %s.)",
		                       quote->is_stack ? "stack" : "line",
		                       rdt_count_text(report->heap, quote->repeats, "more time")));
}

void rdt_bug_put_log(const struct rdt_report *report, const struct rdt_bug_log *log)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_bug_quote *last = NULL;

	if (!log->quotes.count)
		return;
	bool several =
		log->quotes.at[0]->at.source != log->quotes.at[log->quotes.count - 1]->at.source;

	rdt_page_blank(&report->page);
	rdt_bug_put(report, "", "From the log (other lines are left out):");
	rdt_vec_each(each, &log->quotes) {
		const struct rdt_bug_quote *quote = *each;
		bool new_file = !last || last->at.source != quote->at.source;

		if (new_file || quote->is_stack || last->is_stack)
			rdt_page_blank(&report->page);
		if (new_file && several && quote->at.source)
			rdt_bug_put_line(report,
			                 rdt_format(heap, "==> %s <==",
			                            report->file_names[quote->at.source - 1]));
		put_quote(report, quote);
		last = quote;
	}
	if (log->lines_left_out || log->stacks_left_out)
		rdt_page_blank(&report->page);
	if (log->lines_left_out)
		rdt_page_printf(&report->page, NULL, "(Left out for length: %s.)",
		                rdt_count_text(heap, log->lines_left_out, "more line"));
	if (log->stacks_left_out)
		rdt_page_printf(&report->page, NULL, "(Left out for length: %s.)",
		                rdt_count_text(heap, log->stacks_left_out, "more stack"));
}
