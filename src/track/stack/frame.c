#include "track/stack/frame.h"

/* The kernel's KSYM_NAME_LEN. */
#define MAX_SYMBOL_BYTES 512

static bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static bool is_symbol(char c)
{
	return rdt_is_word(c) || c == '.' || c == '$';
}

static bool is_module(char c)
{
	return rdt_is_word(c) || c == '-';
}

static bool is_path(char c)
{
	return is_symbol(c) || c == '/' || c == '-' || c == '+' || c == '~' || c == '?';
}

/* "[<ffffffff8100>]", or on powerpc "[c0000000]". */
static bool take_address(struct rdt_str *text)
{
	struct rdt_str rest = *text;

	if (!rdt_str_take(&rest, "["))
		return false;
	rdt_str_take(&rest, "<");
	rdt_str_take_while(&rest, is_blank);
	if (!rdt_str_take(&rest, "inline") && !rdt_str_take_while(&rest, rdt_is_hex).len)
		return false;
	rdt_str_take_while(&rest, is_blank);
	rdt_str_take(&rest, ">");
	if (!rdt_str_take(&rest, "]"))
		return false;
	rdt_str_take_while(&rest, is_blank);
	*text = rest;
	return true;
}

static bool take_offset(struct rdt_str *text)
{
	struct rdt_str rest = *text;

	if (!rdt_str_take(&rest, "+0x") || !rdt_str_take_while(&rest, rdt_is_hex).len)
		return false;
	/* Some trackers' markup turns the "x" between digits into a multiplication sign. */
	if (rdt_str_take(&rest, "/0x") || rdt_str_take(&rest, "/0\xc3\x97") ||
	    rdt_str_take(&rest, "/0&times;"))
		rdt_str_take_while(&rest, rdt_is_hex);
	*text = rest;
	return true;
}

static bool is_source_file(struct rdt_str path)
{
	return rdt_glob("*.c", path) || rdt_glob("*.h", path) || rdt_glob("*.S", path) ||
	       rdt_glob("*.rs", path) || rdt_str_is(path, "??");
}

/* "fs/open.c:12", or "??:?" where the script found no line. */
static bool take_source_line(struct rdt_str *text)
{
	struct rdt_str rest = *text;
	struct rdt_str path = rdt_str_take_while(&rest, is_path);

	if (!rdt_str_take(&rest, ":") || !is_source_file(path))
		return false;
	if (!rdt_str_take_while(&rest, rdt_is_digit).len && !rdt_str_take(&rest, "?"))
		return false;
	*text = rest;
	return true;
}

/* A source line, or in parentheses those of a function and of all that was inlined into it. */
static bool take_source(struct rdt_str *text)
{
	struct rdt_str rest = *text;
	size_t depth = 1;

	if (!rdt_str_take(&rest, "("))
		return take_source_line(text);
	if (!take_source_line(&rest))
		return false;
	for (; rest.len && depth; rest = rdt_str_skip(rest, 1)) {
		if (rest.ptr[0] == '(')
			depth++;
		else if (rest.ptr[0] == ')')
			depth--;
	}
	*text = rest;
	return true;
}

/* "[name]" or "[name build-id]". */
static bool take_module(struct rdt_str *text, struct rdt_str *module)
{
	struct rdt_str rest = *text;

	if (!rdt_str_take(&rest, "["))
		return false;
	struct rdt_str name = rdt_str_take_while(&rest, is_module);

	rdt_str_take_while(&rest, is_blank);
	rdt_str_take_while(&rest, rdt_is_hex);
	if (!name.len || !rdt_str_take(&rest, "]"))
		return false;
	*module = name;
	*text = rest;
	return true;
}

static bool take_remark(struct rdt_str *text)
{
	static const char *const remarks[] = {
		"[inline]", "(inlined)", "(P)", "(L)", "(K)", "(T)", "(C)", "(F)", ")",
	};

	for (size_t i = 0; text->len && i < RDT_COUNT(remarks); i++)
		if (text->ptr[0] == remarks[i][0] && rdt_str_take(text, remarks[i]))
			return true;
	return false;
}

/* What someone has written beside a frame, as in "<-- takes the lock". */
static bool is_comment(struct rdt_str text)
{
	return rdt_str_starts(text, "<-") || rdt_str_starts(text, "<=") ||
	       rdt_str_starts(text, "=>") || rdt_str_starts(text, "->") ||
	       rdt_str_starts(text, "//");
}

/* The kernel puts one blank between the parts of a frame. */
static bool is_set_apart(struct rdt_str text)
{
	return is_blank(text.ptr[-1]) && is_blank(text.ptr[-2]);
}

/* What follows the symbol. An offset or a source line is what tells a frame from a word. */
static bool parse_tail(struct rdt_str text, struct rdt_frame *frame)
{
	bool has_offset = take_offset(&text);
	bool has_source = false;

	for (rdt_str_take_while(&text, is_blank); text.len; rdt_str_take_while(&text, is_blank)) {
		if (rdt_str_take(&text, "(unreliable)")) {
			frame->reliable = false;
		} else if (has_offset && is_comment(text)) {
			break;
		} else if (take_source(&text)) {
			has_source = true;
		} else if (!take_remark(&text) && !take_module(&text, &frame->module)) {
			if (has_offset && !has_source && is_set_apart(text))
				break;
			/* decode_stacktrace.sh long left the module's brackets out. */
			frame->module = rdt_str_take_while(&text, is_module);
			return has_source && !text.len;
		}
	}
	return has_offset || has_source;
}

/* The crash utility's "#5 [ffff8801aa001100] name at ffffffffa0300002 [module]", after its mark. */
static bool parse_crash_frame(struct rdt_str text, struct rdt_frame *frame)
{
	if (!rdt_str_take_while(&text, rdt_is_digit).len ||
	    !rdt_str_take_while(&text, is_blank).len || !take_address(&text))
		return false;
	frame->text = text;
	frame->function = rdt_str_take_while(&text, rdt_is_word);
	rdt_str_take_while(&text, is_symbol);
	take_offset(&text);
	if (!frame->function.len || !rdt_str_take(&text, " at ") ||
	    !rdt_str_take_while(&text, rdt_is_hex).len)
		return false;
	rdt_str_take_while(&text, is_blank);
	return !text.len || take_module(&text, &frame->module);
}

bool rdt_frame_parse(struct rdt_str text, struct rdt_frame *frame)
{
	/* s390 puts a doubtful frame in parentheses. */
	*frame = (struct rdt_frame){ .module = RDT_STR(""), .reliable = !rdt_str_take(&text, "(") };
	if (rdt_str_take(&text, "#"))
		return parse_crash_frame(text, frame);
	frame->from_proc = rdt_str_starts(text, "[<0>] ");
	while (take_address(&text))
		continue;
	if (rdt_str_take(&text, "? "))
		frame->reliable = false;
	/* Big-endian ppc64 begins each function's name with a dot. */
	frame->text = text;
	rdt_str_take(&text, ".");

	struct rdt_str symbol = rdt_str_take_while(&text, is_symbol);

	if (!symbol.len || symbol.len > MAX_SYMBOL_BYTES || rdt_is_digit(symbol.ptr[0]))
		return false;
	const char *suffix = memchr(symbol.ptr, '.', symbol.len);

	frame->function = symbol;
	if (suffix)
		frame->function.len = (size_t)(suffix - symbol.ptr);
	return frame->function.len && parse_tail(text, frame);
}
