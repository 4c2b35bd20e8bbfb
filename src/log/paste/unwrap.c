/*
 * A bare line after a log line is either the rest of it, or something else that shares the file.
 * Gluing the second kind on would hide a program's message, so a join needs the right widths, the
 * right words, and nothing nearby to show that the text was left unwrapped. Before the result is
 * sent, the rules have the last word: see joined.h.
 */
#include "log/paste/unwrap.h"

#include "log/format/prefix.h"
#include "log/paste/line_break.h"

#define MAX_WIDTH 80
#define USUAL_MIN_WIDTH 70
#define MIN_WIDTH 64        /* of text that was wrapped under quote marks, since removed */
#define SOFT_BREAK_WIDTH 76 /* where quoted-printable breaks a line, even in a word */
#define MAX_JOINED_BYTES 8192
#define NEAR_LINES 40
#define SURE_JOINS 2

static bool is_near(uint64_t earlier, uint64_t line)
{
	return earlier && line - earlier <= NEAR_LINES;
}

static struct rdt_str margin_of(struct rdt_str text)
{
	return (struct rdt_str){ text.ptr, text.len - rdt_skip_margin(text).len };
}

static size_t quote_depth(struct rdt_str text)
{
	return rdt_count_byte(margin_of(text), '>');
}

static size_t last_width(const struct rdt_unwrapper *unwrapper)
{
	return unwrapper->joined_line ? unwrapper->width : unwrapper->held.text.len;
}

/* Whether the held line could have more to come. If so, gives its message. */
static bool is_open(const struct rdt_unwrapper *unwrapper, struct rdt_str *message)
{
	if (last_width(unwrapper) > RDT_MAX_WRAPPED_BYTES ||
	    unwrapper->held.text.len > MAX_JOINED_BYTES)
		return false;
	struct rdt_prefix prefix = rdt_prefix_of(rdt_skip_margin(unwrapper->held.text));

	*message = prefix.message;
	return prefix.origin != RDT_ORIGIN_UNKNOWN || prefix.kernel_us != RDT_UNKNOWN;
}

/* In a paste, quoted-printable may have broken a line that has no prefix. */
static bool may_break_softly(const struct rdt_unwrapper *unwrapper)
{
	return unwrapper->held.line < RDT_MENDED_LINES &&
	       rdt_ends_with(unwrapper->held.text, "=") &&
	       unwrapper->held.text.len <= MAX_JOINED_BYTES;
}

bool rdt_unwrapper_is_open(const struct rdt_unwrapper *unwrapper)
{
	struct rdt_str message;

	return unwrapper->held.line &&
	       (is_open(unwrapper, &message) || may_break_softly(unwrapper));
}

/* Whether a line has no prefix, and the margin of the held line. */
static bool could_continue(const struct rdt_unwrapper *unwrapper, struct rdt_str text)
{
	struct rdt_str margin = margin_of(text), held_margin = margin_of(unwrapper->held.text);

	return margin.len < text.len && margin.len <= held_margin.len &&
	       quote_depth(margin) == quote_depth(held_margin) &&
	       !rdt_prefix_of(rdt_str_skip(text, margin.len)).layers;
}

/* Whether a wrapper would have had to break the line before the first word of `text`. */
static bool is_full(const struct rdt_unwrapper *unwrapper, struct rdt_str text)
{
	struct rdt_str body = rdt_skip_margin(text);
	size_t margin = text.len - body.len, word = rdt_first_word(body).len;
	size_t width = last_width(unwrapper), limit = USUAL_MIN_WIDTH;

	if (body.len > MAX_WIDTH && word < body.len)
		return false;
	if (unwrapper->joins)
		limit = unwrapper->widest > MIN_WIDTH ? unwrapper->widest : MIN_WIDTH;
	if (width + 1 + word > limit)
		return width <= MAX_WIDTH + margin;
	/* Wrapped twice: the second, narrower pass left the end of a full line on its own. */
	if (!unwrapper->joined_line || !unwrapper->width_before)
		return false;
	width += unwrapper->width_before + 1 - margin;
	return width < MAX_WIDTH && width + 1 + word > USUAL_MIN_WIDTH;
}

/* Quoted-printable ends a broken line with "=", but so does "sq_size =" before its value. */
static bool is_soft_break(const struct rdt_unwrapper *unwrapper, struct rdt_str text)
{
	struct rdt_str held = unwrapper->held.text;
	size_t width = last_width(unwrapper);

	if (held.len < 2 || held.ptr[held.len - 1] != '=' || held.ptr[held.len - 2] == '=' ||
	    width > MAX_WIDTH)
		return false;
	if (unwrapper->quoted_printable || rdt_find(held, RDT_STR("=3D")))
		return true;
	/* The encoder takes quote marks for text, and so does not repeat them. */
	if (width >= USUAL_MIN_WIDTH && quote_depth(held) > quote_depth(text))
		return true;
	if (held.ptr[held.len - 2] != ' ')
		return width == SOFT_BREAK_WIDTH ||
		       (width >= USUAL_MIN_WIDTH && unwrapper->held.line < RDT_MENDED_LINES);
	char first = *rdt_skip_margin(text).ptr;

	return width >= MIN_WIDTH && first > 'f' && first <= 'z';
}

/* What `text` adds to a line that quoted-printable broke, which may start with a blank. */
static struct rdt_str soft_rest(const struct rdt_unwrapper *unwrapper, struct rdt_str text)
{
	struct rdt_str body = rdt_skip_margin(text);
	size_t depth = quote_depth(text);

	if (!body.len || !is_soft_break(unwrapper, text) ||
	    depth > quote_depth(unwrapper->held.text) || rdt_prefix_of(body).layers)
		return RDT_STR("");
	return depth ? body : text;
}

static bool was_wrapped(struct rdt_unwrapper *unwrapper, struct rdt_str message,
                        struct rdt_str text, uint64_t line)
{
	enum rdt_break verdict = rdt_judge_break(message, rdt_skip_margin(text));

	if (verdict == RDT_BREAK_FRAME)
		return true;
	if (is_near(unwrapper->long_line, line) &&
	    unwrapper->long_start == *rdt_skip_margin(unwrapper->held.text).ptr)
		return false;
	if (message.len && !is_full(unwrapper, text))
		return false;
	if (is_near(unwrapper->output_line, line) && unwrapper->output_line > unwrapper->last_join)
		return verdict == RDT_BREAK_LIKELY && (message.len || is_full(unwrapper, text));
	return verdict >=
	       (unwrapper->joins >= SURE_JOINS ? RDT_BREAK_UNLIKELY : RDT_BREAK_POSSIBLE);
}

static void copy_held(struct rdt_unwrapper *unwrapper)
{
	if (unwrapper->held.text.ptr == unwrapper->copy.ptr)
		return;
	unwrapper->copy.len = 0;
	rdt_buf_add(&unwrapper->copy, unwrapper->held.text);
	unwrapper->held.text = rdt_buf_str(&unwrapper->copy);
}

/* Some clients break after a hyphen, and before a frame's offset. */
static bool needs_blank(struct rdt_str held, struct rdt_str body)
{
	if (held.len > 1 && held.ptr[held.len - 1] == '-' && rdt_is_alpha(held.ptr[held.len - 2]))
		return false;
	return !rdt_str_starts(body, "+0x");
}

/* A terminal fills each line and breaks within a word, which shows when a rule knows the whole. */
static bool breaks_word(struct rdt_unwrapper *unwrapper, struct rdt_str message,
                        struct rdt_str body)
{
	const struct rdt_lookup *lookup = &unwrapper->emitter->sink.lookup;
	struct rdt_buf *joined = &unwrapper->converted;
	struct rdt_meaning meanings[2];

	if (last_width(unwrapper) != MAX_WIDTH)
		return false;
	for (int blanks = 0; blanks < 2; blanks++) {
		joined->len = 0;
		rdt_buf_add(joined, message);
		if (blanks)
			rdt_buf_putc(joined, ' ');
		rdt_buf_add(joined, body);
		meanings[blanks] = rdt_meaning_of(lookup, rdt_buf_str(joined));
	}
	return !meanings[0].generic && rdt_meaning_loses(&meanings[1], &meanings[0]) &&
	       (meanings[1].generic || !rdt_meaning_loses(&meanings[0], &meanings[1]));
}

enum seam {
	SEAM_BLANK, /* the break took the place of a blank */
	SEAM_WORD,  /* it fell within a word */
	SEAM_SOFT,  /* quoted-printable's */
};

static void append(struct rdt_unwrapper *unwrapper, struct rdt_str text, uint64_t line,
                   enum seam seam)
{
	bool soft = seam == SEAM_SOFT;
	struct rdt_str body = rdt_skip_margin(text);
	size_t width = last_width(unwrapper);

	copy_held(unwrapper);
	if (soft) {
		unwrapper->copy.len--;
		if (unwrapper->added.count)
			unwrapper->added.at[unwrapper->added.count - 1].len--;
	} else if (seam == SEAM_BLANK && needs_blank(unwrapper->held.text, body)) {
		rdt_buf_putc(&unwrapper->copy, ' ');
	}
	rdt_buf_add(&unwrapper->copy, soft ? text : body);
	unwrapper->held.text = rdt_buf_str(&unwrapper->copy);
	unwrapper->quoted_printable |= soft;
	unwrapper->width_before = width;
	unwrapper->width = text.len;
	unwrapper->joined_line = unwrapper->last_join = line;
	unwrapper->joins += unwrapper->joins < SURE_JOINS;
	if (width > unwrapper->widest)
		unwrapper->widest = width;
}

/* Marks the last `len` bytes of the held text as a line that may yet be taken off again. */
static void mark_added(struct rdt_unwrapper *unwrapper, size_t len, uint64_t line)
{
	rdt_vec_push(unwrapper->emitter->heap, &unwrapper->added,
	             (struct rdt_joined_line){ unwrapper->held.text.len - len, len, line });
}

static bool try_join(struct rdt_unwrapper *unwrapper, struct rdt_str text, uint64_t line)
{
	uint64_t last = unwrapper->joined_line ? unwrapper->joined_line : unwrapper->held.line;
	struct rdt_str message = { 0 };

	if (line != last + 1 || !text.len ||
	    (!unwrapper->joined_line &&
	     rdt_start_alike(rdt_skip_margin(unwrapper->held.text), rdt_skip_margin(text))))
		return false;
	bool open = is_open(unwrapper, &message);

	if (!open && !may_break_softly(unwrapper))
		return false;
	if (!is_near(unwrapper->last_join, line)) {
		unwrapper->joins = 0;
		unwrapper->widest = 0;
	}
	struct rdt_str rest = soft_rest(unwrapper, text);

	if (rest.len) {
		append(unwrapper, rest, line, SEAM_SOFT);
		unwrapper->width = text.len;
		mark_added(unwrapper, rest.len, line);
		return true;
	}
	if (!open || !could_continue(unwrapper, text))
		return false;
	if (!was_wrapped(unwrapper, message, text, line)) {
		if (!is_full(unwrapper, text))
			unwrapper->output_line = line;
		return false;
	}
	append(unwrapper, text, line,
	       breaks_word(unwrapper, message, rdt_skip_margin(text)) ? SEAM_WORD : SEAM_BLANK);
	/* After a stamp on its own, the message is on the second line. */
	if (message.len)
		mark_added(unwrapper, rdt_skip_margin(text).len, line);
	else
		unwrapper->held.line = line;
	return true;
}

/* Only the codes that logs are full of: "status=10" may be from outside the mail. */
static void undo_quoted_printable(struct rdt_buf *out, struct rdt_str text)
{
	while (text.len) {
		if (rdt_str_take(&text, "=3D")) {
			rdt_buf_putc(out, '=');
		} else if (rdt_str_take(&text, "=C2=A0") || rdt_str_take(&text, "=09")) {
			rdt_buf_putc(out, ' ');
		} else if (rdt_str_is(text, "=20")) {
			break;
		} else {
			rdt_buf_putc(out, *text.ptr);
			text = rdt_str_skip(text, 1);
		}
	}
}

/* No break falls within a code, so each line is converted alone, and its place is updated. */
static struct rdt_str undo_quoting(struct rdt_unwrapper *unwrapper, struct rdt_str text)
{
	struct rdt_buf *out = &unwrapper->converted;
	size_t done = 0;

	out->len = 0;
	rdt_vec_each(line, &unwrapper->added) {
		undo_quoted_printable(out, (struct rdt_str){ text.ptr + done, line->at - done });
		size_t at = out->len;

		undo_quoted_printable(out, (struct rdt_str){ text.ptr + line->at, line->len });
		done = line->at + line->len;
		line->at = at;
		line->len = out->len - at;
	}
	undo_quoted_printable(out, rdt_str_skip(text, done));
	return rdt_buf_str(out);
}

static void send_part(struct rdt_unwrapper *unwrapper, struct rdt_str text, uint64_t line)
{
	rdt_mender_add(&unwrapper->mender,
	               &(struct rdt_entry){ rdt_drop_end_blanks(text), line, NULL });
}

static void send_joined(struct rdt_unwrapper *unwrapper, struct rdt_str text, uint64_t line)
{
	const struct rdt_joined_line *added = unwrapper->added.at;
	size_t count = unwrapper->added.count;
	size_t keep =
		rdt_joined_lines_to_keep(&unwrapper->emitter->sink.lookup, text, added, count);

	unwrapper->added.count = 0;
	send_part(unwrapper, (struct rdt_str){ text.ptr, keep < count ? added[keep].at : text.len },
	          line);
	for (size_t i = keep; i < count; i++)
		send_part(unwrapper, (struct rdt_str){ text.ptr + added[i].at, added[i].len },
		          added[i].number);
}

/* "=3D" with a value after it. On its own it may be a number. */
static bool has_quoted_sign(struct rdt_str text)
{
	const char *sign = rdt_find(text, RDT_STR("=3D"));

	if (!sign)
		return false;
	char next = rdt_peek(text, (size_t)(sign - text.ptr) + strlen("=3D"));

	return rdt_is_digit(next) || next == '-' ||
	       (next == ' ' && sign > text.ptr && sign[-1] == ' ');
}

static void send_held(struct rdt_unwrapper *unwrapper)
{
	struct rdt_entry entry = unwrapper->held;

	if (!entry.line)
		return;
	unwrapper->held.line = unwrapper->joined_line = 0;
	if (entry.line < RDT_MENDED_LINES && has_quoted_sign(entry.text))
		unwrapper->quoted_printable = true;
	if (unwrapper->quoted_printable)
		entry.text = undo_quoting(unwrapper, entry.text);
	if (unwrapper->added.count)
		send_joined(unwrapper, entry.text, entry.line);
	else
		send_part(unwrapper, entry.text, entry.line);
}

bool rdt_unwrapper_join(struct rdt_unwrapper *unwrapper, struct rdt_str text, uint64_t line)
{
	if (try_join(unwrapper, text, line))
		return true;
	send_held(unwrapper);
	return false;
}

void rdt_unwrapper_flush(struct rdt_unwrapper *unwrapper)
{
	send_held(unwrapper);
	rdt_mender_flush(&unwrapper->mender);
}

void rdt_unwrapper_keep(struct rdt_unwrapper *unwrapper)
{
	if (!unwrapper->held.line || unwrapper->held.text.ptr == unwrapper->copy.ptr)
		return;
	if (rdt_unwrapper_is_open(unwrapper))
		copy_held(unwrapper);
	else
		send_held(unwrapper);
}
