#include "fixes/compare.h"

#include "fixes/words.h"

/* Frames further out say how the code was reached, and one bug is reached in many ways. */
#define NEAR_FRAMES 5
/* Builds differ in what they inline, so one stack may have this many more frames on top. */
#define TOP_SLACK 1
#define MAX_FRAMES 48
#define MAX_NAMED_FRAMES 4

#define MIN_MESSAGE_WORDS 4
#define MIN_MESSAGE_BYTES 24
/* For a quoted line that is only a part of the log's message. */
#define MIN_PART_WORDS 5

/* Everyday messages count only if this many agree, and little else is quoted. */
#define MIN_EVERYDAY_LINES 3
#define MIN_EVERYDAY_SHARE 0.75

/* A stack always ranks above a message. */
#define STACK_SCORE 10.0

struct function {
	enum rdt_weight weight; /* when it is built in */
	bool sleeps;
};

static enum rdt_weight weigh(const struct rdt_fix_reading *reading, struct rdt_str name)
{
	unsigned traits = reading->parser.traits(reading->parser.self, name);

	if (traits & RDT_FUNCTION_PLUMBING || rdt_names_match(&reading->knowledge.generic, name))
		return RDT_WEIGHT_GENERIC;
	if (rdt_names_match(&reading->knowledge.common, name))
		return RDT_WEIGHT_COMMON;
	if (rdt_names_match(&reading->knowledge.core, name))
		return RDT_WEIGHT_SHARED;
	if (traits & RDT_FUNCTION_SHARED)
		return traits & RDT_FUNCTION_RDMA ? RDT_WEIGHT_SHARED : RDT_WEIGHT_COMMON;
	return traits & RDT_FUNCTION_RDMA ? RDT_WEIGHT_DRIVER : RDT_WEIGHT_KERNEL;
}

static const struct function *function_of(struct rdt_comparer *comparer, struct rdt_str name)
{
	struct function *function = rdt_map_get(&comparer->functions, name);

	if (function)
		return function;
	function = RDT_NEW(comparer->functions.heap, struct function);
	function->weight = weigh(comparer->reading, name);
	function->sleeps = rdt_names_match(&comparer->reading->knowledge.sleeps, name);
	rdt_map_put(&comparer->functions, name, function);
	return function;
}

/* Its place among the first `limit`, or `limit`. */
static size_t place_of(const struct rdt_calls *calls, size_t limit, struct rdt_str function)
{
	for (size_t at = 0; at < limit && at < calls->count; at++)
		if (rdt_str_equal(calls->at[at].function, function))
			return at;
	return limit;
}

static bool has(const struct rdt_calls *calls, struct rdt_str function)
{
	return place_of(calls, calls->count, function) < calls->count;
}

/* Reads a line of `struct rdt_quote.stacks`. */
static struct rdt_calls read_calls(struct rdt_comparer *comparer, struct rdt_heap *heap,
                                   struct rdt_str line)
{
	struct rdt_calls calls = { .kind = RDT_REPORT_UNKNOWN };
	struct rdt_str word;

	if (!rdt_str_next_word(&line, &word))
		return calls;
	calls.is_chain = word.ptr[0] == RDT_CHAIN_MARK;
	if (!calls.is_chain)
		calls.kind = (enum rdt_report_kind)(word.ptr[0] - '0');
	while (calls.count < MAX_FRAMES && rdt_str_next_word(&line, &word)) {
		struct rdt_str name = rdt_quoted_function(word);
		const struct function *function = function_of(comparer, name);

		if (word.ptr[0] == RDT_WORK_MARK) {
			if (function->weight >= RDT_WEIGHT_SHARED)
				calls.work = name;
			continue;
		}
		struct rdt_call_frame frame = { name, function->weight };
		size_t at = place_of(&calls, calls.count, name);

		if (function->sleeps && !calls.count && calls.kind == RDT_REPORT_UNKNOWN)
			calls.kind = RDT_REPORT_HANG;
		if (frame.weight == RDT_WEIGHT_KERNEL && word.ptr[word.len - 1] == RDT_MODULE_MARK)
			frame.weight = RDT_WEIGHT_DRIVER;
		if (at < calls.count && frame.weight > calls.at[at].weight)
			calls.at[at] = frame;
		else if (at == calls.count && frame.weight != RDT_WEIGHT_GENERIC)
			rdt_vec_push(heap, &calls, frame);
	}
	return calls;
}

struct rdt_symptom rdt_read_symptom(struct rdt_comparer *comparer, struct rdt_heap *heap,
                                    const struct rdt_fix_query *query)
{
	const struct rdt_fix_reading *reading = comparer->reading;
	const struct rdt_log_parser *parser = &reading->parser;
	struct rdt_symptom symptom = { 0 };
	struct rdt_buf top = { .heap = heap }, quoted = { .heap = heap };
	enum rdt_report_kind kind = RDT_REPORT_UNKNOWN;

	rdt_vec_each(text, &query->lines) {
		struct rdt_str message = rdt_str_trim(parser->message(*text));
		struct rdt_quoted_line line = parser->stack_line(parser->self, message);
		enum rdt_report_kind headline = rdt_headline_kind(&reading->knowledge, message);
		struct rdt_buf words = { .heap = heap };

		/* An excerpt that begins among the registers has that line for a headline. */
		bool is_top = line.type == RDT_QUOTED_POINTER && text == query->lines.at;

		rdt_add_quoted_function(is_top ? &top : &quoted, line);
		if (line.type != RDT_QUOTED_OTHER && line.type != RDT_QUOTED_TASK)
			continue;
		if (kind == RDT_REPORT_UNKNOWN && headline != RDT_REPORT_HISTORY)
			kind = headline;
		if (headline != RDT_REPORT_UNKNOWN && !top.len)
			rdt_add_quoted_function(&top, rdt_named_function(message));
		rdt_add_words(&words, &reading->knowledge, message);
		rdt_vec_push(heap, &symptom.messages,
		             (struct rdt_message_words){ message, rdt_buf_str(&words) });
	}
	/* The lines repeat some of the frames, and add which of them are in modules. */
	const char *stack = rdt_format(heap, "%d%s %.*s%s", (int)kind, rdt_buf_cstr(&top),
	                               RDT_STR_ARG(query->frames), rdt_buf_cstr(&quoted));

	symptom.calls = read_calls(comparer, heap, rdt_str_of(stack));
	symptom.is_report = symptom.calls.count || kind != RDT_REPORT_UNKNOWN;
	return symptom;
}

static size_t first_of_driver(const struct rdt_calls *calls)
{
	size_t at = 0;

	while (at < calls->count && calls->at[at].weight != RDT_WEIGHT_DRIVER)
		at++;
	return at;
}

/* How many frames count as near: down to the caller of the driver, and at least NEAR_FRAMES. */
static size_t reach_of(const struct rdt_calls *calls)
{
	size_t driver = first_of_driver(calls);
	size_t reach = driver < calls->count ? RDT_MAX(driver + 2, NEAR_FRAMES) : NEAR_FRAMES;

	return RDT_MIN(calls->count, reach);
}

/* Two drivers that fail in the same shared code have different bugs. */
static bool drivers_agree(const struct rdt_calls *log, const struct rdt_calls *quoted)
{
	size_t ours = first_of_driver(log), theirs = first_of_driver(quoted);

	return ours == log->count || theirs == quoted->count ||
	       has(quoted, log->at[ours].function) || has(log, quoted->at[theirs].function);
}

/* One bug, such as a use after free, may show as either. */
static bool is_crash_or_warning(enum rdt_report_kind kind)
{
	return kind == RDT_REPORT_WARNING || kind == RDT_REPORT_CRASH;
}

struct overlap {
	size_t near;                    /* frames of the shorter reach that both have */
	size_t reach;                   /* that reach */
	size_t all;                     /* frames that both have */
	enum rdt_weight heaviest;       /* of the near ones */
	size_t names[MAX_NAMED_FRAMES]; /* the first in both, by their places in the log's */
};

static struct overlap overlap_of(const struct rdt_calls *log, const struct rdt_calls *quoted)
{
	size_t ours = reach_of(log), theirs = reach_of(quoted);
	struct overlap overlap = { .reach = RDT_MIN(ours, theirs) };

	for (size_t i = 0; i < log->count; i++) {
		size_t at = place_of(quoted, quoted->count, log->at[i].function);

		if (at == quoted->count)
			continue;
		if (overlap.all < MAX_NAMED_FRAMES)
			overlap.names[overlap.all] = i;
		overlap.all++;
		if (i >= ours + TOP_SLACK || at >= theirs + TOP_SLACK)
			continue;
		overlap.near += overlap.near < overlap.reach;
		overlap.heaviest = RDT_MAX(overlap.heaviest, log->at[i].weight);
		overlap.heaviest = RDT_MAX(overlap.heaviest, quoted->at[at].weight);
	}
	return overlap;
}

static bool points_to_one_bug(const struct overlap *overlap, bool is_hang, bool is_whole)
{
	/* Tasks wait in shared code for many reasons, and most that hang only wait for another. */
	if (is_hang)
		return overlap->heaviest == RDT_WEIGHT_DRIVER ||
		       (overlap->heaviest == RDT_WEIGHT_SHARED && overlap->near >= 3);
	return overlap->heaviest >= RDT_WEIGHT_SHARED ||
	       (overlap->heaviest == RDT_WEIGHT_KERNEL && (overlap->near >= 3 || is_whole));
}

static const char *name_frames(struct rdt_heap *heap, const struct rdt_calls *log,
                               const struct overlap *overlap, bool is_chain)
{
	struct rdt_buf why = { .heap = heap };
	size_t named = RDT_MIN(overlap->all, MAX_NAMED_FRAMES);

	rdt_buf_printf(&why, "It %s ",
	               is_chain ? "names a call chain with" : "quotes a stack with");
	for (size_t i = 0; i < named; i++)
		rdt_buf_printf(&why, "%s%.*s",
		               !i                      ? ""
		               : i + 1 == overlap->all ? " and "
		                                       : ", ",
		               RDT_STR_ARG(log->at[overlap->names[i]].function));
	if (overlap->all > named)
		rdt_buf_printf(&why, " and %zu more of these frames", overlap->all - named);
	rdt_buf_puts(&why, overlap->all == 1 ? " on top, and no more frames to compare." : ".");
	return rdt_buf_cstr(&why);
}

/* A work item that is freed or set up again while it is queued fails in the workqueue's code. */
static struct rdt_agreement compare_work(struct rdt_heap *heap, const struct rdt_calls *log,
                                         const struct rdt_calls *quoted)
{
	if (!log->work.len || !rdt_str_equal(log->work, quoted->work) ||
	    !is_crash_or_warning(log->kind) || !is_crash_or_warning(quoted->kind))
		return (struct rdt_agreement){ 0 };
	return (struct rdt_agreement){
		.score = STACK_SCORE,
		.is_weak = true,
		.why = rdt_format(heap,
		                  "It quotes a stack of generic frames for the work item %.*s.",
		                  RDT_STR_ARG(log->work)),
	};
}

static struct rdt_agreement compare_calls(struct rdt_heap *heap, const struct rdt_calls *log,
                                          const struct rdt_calls *quoted)
{
	struct rdt_agreement none = { 0 };

	if (!log->count && !quoted->count)
		return compare_work(heap, log, quoted);
	if (!log->count || !quoted->count || !drivers_agree(log, quoted))
		return none;
	bool same_top = rdt_str_equal(log->at[0].function, quoted->at[0].function);
	bool same_kind = log->kind == quoted->kind;
	bool may_be_same_kind =
		same_kind || log->kind == RDT_REPORT_UNKNOWN || quoted->kind == RDT_REPORT_UNKNOWN;

	if (!may_be_same_kind &&
	    !(is_crash_or_warning(log->kind) && is_crash_or_warning(quoted->kind)))
		return none;
	if (place_of(quoted, TOP_SLACK + 1, log->at[0].function) > TOP_SLACK &&
	    place_of(log, TOP_SLACK + 1, quoted->at[0].function) > TOP_SLACK)
		return none;
	/* With no headline the top may be lost, and one frame may be a caller of any bug. */
	if (log->kind == RDT_REPORT_UNKNOWN && log->count == 1 && quoted->count > 1)
		return none;
	struct overlap overlap = overlap_of(log, quoted);
	bool is_hang = log->kind == RDT_REPORT_HANG || quoted->kind == RDT_REPORT_HANG;
	/* If the top or the kind differs, or the quote is no real stack, more must agree. */
	bool in_doubt = !same_top || !may_be_same_kind || quoted->is_chain;
	double share = (double)overlap.near / (double)overlap.reach;
	double whole = 2.0 * (double)overlap.all / (double)(log->count + quoted->count);
	bool is_whole = overlap.all == log->count && overlap.all == quoted->count;

	if (!points_to_one_bug(&overlap, is_hang,
	                       is_whole && (same_kind || is_crash_or_warning(quoted->kind))) ||
	    share < (in_doubt || is_hang ? 0.8 : 0.6) || (in_doubt && overlap.near < 3) ||
	    (is_hang && overlap.near < 2 && log->count > 1))
		return none;
	return (struct rdt_agreement){
		.score = STACK_SCORE + 2 * share + 4 * whole + same_top + same_kind +
		         (double)overlap.near / NEAR_FRAMES - quoted->is_chain,
		.is_weak = overlap.near < 2 || in_doubt || (is_hang && whole < 0.8),
		.why = name_frames(heap, log, &overlap, quoted->is_chain),
	};
}

/*
 * A stack with no headline may have lost its top, and far into a log it is read only from its first
 * RDMA frame on. So the quote's frames above that one are dropped too.
 */
static void skip_lost_top(const struct rdt_calls *log, struct rdt_calls *quoted)
{
	size_t at = log->count ? place_of(quoted, quoted->count, log->at[0].function) : 0;

	if (log->kind != RDT_REPORT_UNKNOWN || log->count < 2 || at >= quoted->count ||
	    at > first_of_driver(quoted))
		return;
	quoted->at += at;
	quoted->count -= at;
}

static bool is_long_enough(struct rdt_str words, size_t least)
{
	return words.len >= MIN_MESSAGE_BYTES && rdt_count_words(words) >= least;
}

/* The quote has the whole message, even if wrapped, or a line of it is the message cut short. */
static bool quotes_message(const struct rdt_quote *quote, struct rdt_str words)
{
	struct rdt_str lines = rdt_str_of(quote->lines), line;

	if (!is_long_enough(words, MIN_MESSAGE_WORDS))
		return false;
	if (rdt_words_have(rdt_str_of(quote->words), words))
		return true;
	/* Only the start may be missing, since the end holds the error code. */
	while (rdt_next_line(&lines, &line))
		if (line.len < words.len && 2 * line.len > words.len &&
		    is_long_enough(line, MIN_PART_WORDS) &&
		    rdt_str_equal(line, rdt_str_skip(words, words.len - line.len)))
			return true;
	return false;
}

/* How many of the quote's distinct lines the log has too, and their share. */
static size_t count_lines(const struct rdt_comparer *comparer, const struct rdt_quote *quote,
                          double *share)
{
	struct rdt_str lines = rdt_str_of(quote->lines), line;
	size_t all = 0, found = 0;

	while (rdt_next_line(&lines, &line)) {
		if (!is_long_enough(line, MIN_MESSAGE_WORDS) || rdt_words_have(lines, line))
			continue;
		all++;
		found += rdt_words_have(comparer->log_words, line);
	}
	*share = all ? (double)found / (double)all : 0;
	return found;
}

static bool names_rdma_code(struct rdt_comparer *comparer, struct rdt_str text)
{
	while (text.len) {
		struct rdt_str name = rdt_str_take_while(&text, rdt_is_word);

		if (!name.len)
			text = rdt_str_skip(text, 1);
		else if (function_of(comparer, name)->weight == RDT_WEIGHT_DRIVER)
			return true;
	}
	return false;
}

static struct rdt_agreement compare_messages(struct rdt_comparer *comparer, struct rdt_heap *heap,
                                             const struct rdt_symptom *symptom,
                                             const struct rdt_quote *quote)
{
	const struct rdt_names *everyday = &comparer->reading->knowledge.everyday;

	for (size_t i = 0; i < RDT_MIN(symptom->messages.count, RDT_TELLING_MESSAGES); i++) {
		const struct rdt_message_words *message = &symptom->messages.at[i];
		double share;

		/* Most headlines are the same for any bug of their kind. */
		if ((symptom->is_report && !names_rdma_code(comparer, message->text)) ||
		    !quotes_message(quote, message->words))
			continue;
		size_t lines = count_lines(comparer, quote, &share);

		if (!symptom->is_report && rdt_names_match(everyday, message->words) &&
		    (lines < MIN_EVERYDAY_LINES || share < MIN_EVERYDAY_SHARE))
			continue;
		return (struct rdt_agreement){
			.score = 1 + 4 * share + (double)RDT_MIN(lines, NEAR_FRAMES) / 2,
			.is_weak = lines < 2,
			.is_of_message = true,
			.why = rdt_format(heap, "It quotes the message \"%.*s\"%s.",
			                  RDT_STR_ARG(message->text),
			                  lines > 1 ? ", and more lines of this log" : ""),
		};
	}
	return (struct rdt_agreement){ 0 };
}

/* Headlines and task names, which tell apart two quotes of the same frames. */
static double share_of_messages(const struct rdt_symptom *symptom, const struct rdt_quote *quote)
{
	size_t found = 0;

	rdt_vec_each(message, &symptom->messages)
		found += rdt_words_have(rdt_str_of(quote->words), message->words);
	return found ? (double)found / (double)symptom->messages.count : 0;
}

struct rdt_agreement rdt_compare_quote(struct rdt_comparer *comparer, struct rdt_heap *heap,
                                       const struct rdt_symptom *symptom,
                                       const struct rdt_quote *quote)
{
	struct rdt_str stacks = rdt_str_of(quote->stacks), line;
	struct rdt_agreement best = { 0 };
	bool quotes_stack = false;

	while (rdt_next_line(&stacks, &line)) {
		struct rdt_calls quoted = read_calls(comparer, heap, line);

		quotes_stack |=
			!quoted.is_chain && quoted.count > (quoted.kind == RDT_REPORT_UNKNOWN);
		skip_lost_top(&symptom->calls, &quoted);

		struct rdt_agreement agreement = compare_calls(heap, &symptom->calls, &quoted);

		if (agreement.score > best.score)
			best = agreement;
	}
	if (best.score > 0)
		best.score += 2 * share_of_messages(symptom, quote);
	/* Stacks that differ are different bugs, even if the lines around them agree. */
	else if (!(quotes_stack && (symptom->calls.count || !symptom->is_report)))
		best = compare_messages(comparer, heap, symptom, quote);
	return best;
}
