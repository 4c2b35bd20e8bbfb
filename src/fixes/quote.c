#include "fixes/quote.h"

#include "fixes/words.h"

#define MAX_LINE_BYTES 1024
#define MIN_CHAIN_FUNCTIONS 3
#define MAX_CHAIN_FUNCTIONS 64
/* Longer text before a colon is prose, not the name of a driver or device. */
#define MAX_PREFIX_WORDS 3

struct quoting {
	const struct rdt_fix_reading *reading;
	struct rdt_buf stacks, words, lines;
	struct rdt_str kernel;

	enum rdt_report_kind kind; /* of the latest headline */
	struct rdt_buf stack;      /* under way */
	bool in_trace;             /* it has frames, and not only those of its headline */
	bool in_history;           /* it tells where an object was allocated or freed */

	struct rdt_str chain[MAX_CHAIN_FUNCTIONS]; /* bare names, as written */
	size_t chain_count;

	size_t paragraph_start; /* in `words` */
	bool paragraph_quotes;
};

static void end_stack(struct quoting *quoting)
{
	if (quoting->stack.len && !quoting->in_history)
		rdt_buf_printf(&quoting->stacks, "%d%s\n", (int)quoting->kind,
		               rdt_buf_cstr(&quoting->stack));
	quoting->stack.len = 0;
	quoting->in_trace = false;
}

void rdt_add_quoted_function(struct rdt_buf *stack, struct rdt_quoted_line line)
{
	if (line.work.len)
		rdt_buf_printf(stack, " %c%.*s", RDT_WORK_MARK, RDT_STR_ARG(line.work));
	if (!line.function.len)
		return;
	rdt_buf_putc(stack, ' ');
	rdt_buf_add(stack, line.function);
	if (line.in_module)
		rdt_buf_putc(stack, RDT_MODULE_MARK);
}

/* Authors write a chain from either end, so both orders are kept. */
static void end_chain(struct quoting *quoting)
{
	size_t count = quoting->chain_count;

	quoting->chain_count = 0;
	for (int reversed = 0; count >= MIN_CHAIN_FUNCTIONS && reversed < 2; reversed++) {
		rdt_buf_putc(&quoting->stacks, RDT_CHAIN_MARK);
		for (size_t i = 0; i < count; i++)
			rdt_buf_printf(&quoting->stacks, " %.*s",
			               RDT_STR_ARG(quoting->chain[reversed ? count - 1 - i : i]));
		rdt_buf_putc(&quoting->stacks, '\n');
	}
}

static bool is_arrow(char c)
{
	return c && strchr(" \t-=<>|\\`+*?", c);
}

static bool is_symbol(char c)
{
	return rdt_is_word(c) || c == '.';
}

static void skip_enclosed(struct rdt_str *text, const char *opener, char closer)
{
	const char *end =
		rdt_str_starts(*text, opener) ? memchr(text->ptr, closer, text->len) : NULL;

	if (end)
		*text = rdt_str_skip(*text, (size_t)(end - text->ptr) + 1);
}

/* A line of nothing but functions and arrows. Two columns, as of a race, are no chain. */
static bool read_chain(struct quoting *quoting, struct rdt_str text)
{
	size_t count = quoting->chain_count;

	for (bool first = true;; first = false) {
		struct rdt_str arrow = rdt_str_take_while(&text, is_arrow);
		struct rdt_str symbol = rdt_str_take_while(&text, is_symbol);
		struct rdt_str name = rdt_str_take_while(&symbol, rdt_is_word);
		bool is_call = rdt_str_starts(text, "(");

		if (!name.len && !text.len && !first)
			break;
		if (!name.len || rdt_is_digit(name.ptr[0]) || count == MAX_CHAIN_FUNCTIONS ||
		    (!first && !rdt_str_trim(arrow).len) ||
		    (!is_call && !memchr(name.ptr, '_', name.len) && (text.len || !count)))
			return false;
		skip_enclosed(&text, "(", ')');
		skip_enclosed(&text, " [", ']');
		if (!memchr(arrow.ptr, '?', arrow.len))
			quoting->chain[count++] = name;
	}
	quoting->chain_count = count;
	return true;
}

static void end_paragraph(struct quoting *quoting)
{
	if (!quoting->paragraph_quotes)
		quoting->words.len = quoting->paragraph_start;
	else if (quoting->words.len > quoting->paragraph_start)
		rdt_buf_putc(&quoting->words, '\n');
	quoting->paragraph_start = quoting->words.len;
	quoting->paragraph_quotes = false;
}

static bool is_tag_byte(char c)
{
	return rdt_is_alpha(c) || c == '-';
}

/* "Signed-off-by: ...", "Cc: ...", "Change-Id: ...", "Fixes: ..." and the like. */
static bool is_trailer(struct rdt_str line)
{
	struct rdt_str tag = rdt_str_take_while(&line, is_tag_byte);

	return rdt_str_starts(line, ": ") &&
	       (rdt_glob("*-?y", tag) || rdt_glob("C?", tag) || rdt_glob("*-I?", tag) ||
	        rdt_str_is(tag, "Fixes") || rdt_str_is(tag, "Link") || rdt_str_is(tag, "Closes"));
}

/* As in "nvme nvme0: ..." or "mlx5_core 0000:08:00.0: ...". */
static bool has_driver_prefix(struct rdt_str message)
{
	const char *colon = rdt_find(message, RDT_STR(": "));

	return colon &&
	       rdt_count_words((struct rdt_str){ message.ptr, (size_t)(colon - message.ptr) }) <
	               MAX_PREFIX_WORDS;
}

static bool is_indented(struct rdt_str line)
{
	return line.len && (line.ptr[0] == ' ' || line.ptr[0] == '\t' || line.ptr[0] == '>');
}

static void add_message(struct quoting *quoting, struct rdt_str message, bool is_sure)
{
	size_t start = quoting->words.len;

	rdt_add_words(&quoting->words, &quoting->reading->knowledge, message);
	quoting->paragraph_quotes |= is_sure || memchr(message.ptr, '"', message.len);
	if (!is_sure || quoting->words.len == start)
		return;
	rdt_buf_add(&quoting->lines, rdt_str_skip(rdt_buf_str(&quoting->words), start));
	rdt_buf_putc(&quoting->lines, '\n');
}

struct rdt_quoted_line rdt_named_function(struct rdt_str message)
{
	struct rdt_quoted_line line = { .in_module = rdt_glob("*]", message) };
	const char *end = rdt_find(message, RDT_STR("+0x"));
	const char *start = end;

	if (!end)
		return line;
	while (start > message.ptr && (rdt_is_word(start[-1]) || start[-1] == '.'))
		start--;
	struct rdt_str symbol = { start, (size_t)(end - start) };
	bool is_stale = start - message.ptr >= 2 && start[-2] == '?';

	if (!is_stale && !rdt_is_digit(*start))
		line.function = rdt_str_take_while(&symbol, rdt_is_word);
	return line;
}

enum rdt_report_kind rdt_headline_kind(const struct rdt_fix_knowledge *knowledge,
                                       struct rdt_str message)
{
	enum rdt_report_kind kind = 0;

	while (kind < RDT_REPORT_UNKNOWN && !rdt_names_match(&knowledge->headlines[kind], message))
		kind++;
	return kind;
}

static void read_headline(struct quoting *quoting, enum rdt_report_kind kind)
{
	/* An oops has several headlines, which all belong to one stack. */
	if (quoting->in_trace || kind != quoting->kind)
		end_stack(quoting);
	quoting->in_history = kind == RDT_REPORT_HISTORY;
	if (!quoting->in_history)
		quoting->kind = kind;
}

/* The chains of a lockdep report stay one stack, as they do in a finding. */
static bool begins_stack(const struct quoting *quoting, struct rdt_str message)
{
	return quoting->in_trace && rdt_ends_with(message, ":") &&
	       !(quoting->kind == RDT_REPORT_LOCKING && rdt_glob("*#? (*", message));
}

/*
 * Lockdep's "(&lock){+.+.}, at: function+0x10/0x20" says where a lock was taken, and in
 * "caller: function+0x10/0x20 [module] state=7" the function is one value of a message.
 */
static bool is_damaged_frame(struct rdt_str message)
{
	return rdt_find(message, RDT_STR("+0x")) && !rdt_find(message, RDT_STR("at: ")) &&
	       !rdt_glob("*+0x* *=*", message);
}

/* A headline, a frame that mail or an editor has damaged, a message, or prose. */
static void read_other(struct quoting *quoting, struct rdt_str message, bool is_set_off)
{
	enum rdt_report_kind kind = rdt_headline_kind(&quoting->reading->knowledge, message);

	if (kind != RDT_REPORT_UNKNOWN) {
		read_headline(quoting, kind);
		rdt_add_quoted_function(&quoting->stack, rdt_named_function(message));
	} else if (is_damaged_frame(message)) {
		rdt_add_quoted_function(&quoting->stack, rdt_named_function(message));
		if (!has_driver_prefix(message))
			return;
	} else if (begins_stack(quoting, message)) {
		end_stack(quoting);
		quoting->in_history = false;
	}
	add_message(quoting, message,
	            is_set_off || kind != RDT_REPORT_UNKNOWN || has_driver_prefix(message));
}

/* What stands for lines that were left out, as "..." or "[...]" does. */
static bool has_no_word(struct rdt_str message)
{
	for (size_t i = 0; i < message.len; i++)
		if (rdt_is_word(message.ptr[i]))
			return false;
	return true;
}

static void read_line(struct quoting *quoting, struct rdt_str line)
{
	const struct rdt_log_parser *parser = &quoting->reading->parser;
	struct rdt_str trimmed = rdt_str_trim(line);
	struct rdt_str message = rdt_str_trim(parser->message(trimmed));

	if (!trimmed.len || is_trailer(line)) {
		end_chain(quoting);
		end_paragraph(quoting);
		return;
	}
	if (has_no_word(message))
		return;
	struct rdt_quoted_line quoted = parser->stack_line(parser->self, message);

	if (quoted.type == RDT_QUOTED_OTHER && read_chain(quoting, message))
		return;
	end_chain(quoting);
	if (!quoting->kernel.len)
		quoting->kernel = quoted.release;
	if (quoting->in_trace &&
	    (quoted.type == RDT_QUOTED_TASK || quoted.type == RDT_QUOTED_BEGIN)) {
		end_stack(quoting);
		quoting->in_history = false;
	}
	quoting->in_trace |= quoted.type == RDT_QUOTED_FRAME;
	rdt_add_quoted_function(&quoting->stack, quoted);
	if (quoted.type == RDT_QUOTED_TASK)
		add_message(quoting, message, true);
	else if (quoted.type == RDT_QUOTED_OTHER)
		read_other(quoting, message, is_indented(line) || message.len < trimmed.len);
}

bool rdt_may_quote(struct rdt_str body)
{
	struct rdt_str line;

	while (rdt_next_line(&body, &line)) {
		if (!line.len || is_trailer(line))
			continue;
		if (is_indented(line) || line.ptr[0] == '[' || rdt_find(line, RDT_STR(": ")) ||
		    memchr(line.ptr, '"', line.len) || rdt_find(line, RDT_STR("+0x")) ||
		    rdt_find(line, RDT_STR("->")) || rdt_find(line, RDT_STR(".c:")) ||
		    (!memchr(line.ptr, ' ', line.len) && memchr(line.ptr, '_', line.len)))
			return true;
	}
	return false;
}

bool rdt_read_quote(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                    struct rdt_str body, struct rdt_quote *quote)
{
	struct quoting quoting = { .reading = reading, .kind = RDT_REPORT_UNKNOWN };
	struct rdt_str line;

	quoting.stacks.heap = quoting.words.heap = quoting.lines.heap = quoting.stack.heap = heap;
	quoting.kernel = RDT_STR("");
	while (rdt_next_line(&body, &line))
		if (line.len <= MAX_LINE_BYTES && !memchr(line.ptr, '\0', line.len))
			read_line(&quoting, line);
	end_stack(&quoting);
	end_chain(&quoting);
	end_paragraph(&quoting);
	*quote = (struct rdt_quote){ rdt_buf_cstr(&quoting.stacks), rdt_buf_cstr(&quoting.words),
		                     rdt_buf_cstr(&quoting.lines),
		                     rdt_strdup(heap, quoting.kernel) };
	return *quote->stacks || *quote->words;
}
