#include "rules/match/checkpoints.h"

#include "rules/match/syntax.h"
#include "util/vec.h"

struct item {
	struct rdt_token token;
	struct rdt_str source;
	struct rdt_str quantifier; /* a group's is kept with its opening */
};

struct items {
	struct item *at;
	size_t count, room;
};

/* What the groups around an item mean for its checkpoints. */
struct setting {
	/* In a group that PCRE2 copies or never goes back into, place and byte do not tell all. */
	bool ambiguous;
	/* In a loop, a path that consumes nothing can come back to a place before it has failed. */
	bool looped;
};

struct writer {
	struct rdt_checkpoints *checkpoints;
	struct rdt_buf out;
	const struct item *next, *end;
	size_t reserved; /* numbers that are kept for the ends of the open groups */
};

static bool opens_group(enum rdt_token_type type)
{
	return type == RDT_TOKEN_GROUP || type == RDT_TOKEN_LOOKAROUND ||
	       type == RDT_TOKEN_CASELESS;
}

/* "(?i)" hides the literals that follow it, and so is unknown to the reader of tokens. */
static struct rdt_token read_token(struct rdt_syntax *syntax)
{
	struct rdt_token token = rdt_syntax_token(syntax);

	if (token.type != RDT_TOKEN_UNKNOWN || strncmp(syntax->at, "(?", 2) != 0)
		return token;
	const char *end = syntax->at + 2 + strspn(syntax->at + 2, "imnsJU-");

	if (*end == ')') {
		syntax->at = end + 1;
		token.type = RDT_TOKEN_EMPTY;
	}
	return token;
}

static struct rdt_str read_quantifier(struct rdt_syntax *syntax)
{
	const char *start = syntax->at;

	if (rdt_syntax_repeat(syntax) == RDT_REPEAT_ONCE)
		return RDT_STR("");
	while (*start == '\\')
		start += strlen("\\E");
	return (struct rdt_str){ start, (size_t)(syntax->at - start) };
}

/* Without the quote marks that the reader passed on its way to the token. */
static struct rdt_str source_of(const char *start, const char *end)
{
	while (start[0] == '\\' && (start[1] == 'E' || start[1] == 'Q'))
		start += strlen("\\E");
	return (struct rdt_str){ start, (size_t)(end - start) };
}

static bool read_items(struct rdt_heap *heap, const char *regex, struct items *items)
{
	struct rdt_syntax syntax = { .at = regex };
	RDT_VEC(size_t) open = { 0 };

	for (;;) {
		const char *start = syntax.at;
		struct item item = { .token = read_token(&syntax) };
		size_t owner = items->count;

		if (item.token.type == RDT_TOKEN_END || item.token.type == RDT_TOKEN_UNKNOWN)
			return item.token.type == RDT_TOKEN_END && !open.count;
		if (item.token.type != RDT_TOKEN_TEXT)
			item.source = source_of(start, syntax.at);
		rdt_vec_push(heap, items, item);
		if (opens_group(item.token.type)) {
			rdt_vec_push(heap, &open, owner);
			continue;
		}
		if (item.token.type == RDT_TOKEN_CLOSE) {
			if (!open.count)
				return false;
			owner = open.at[--open.count];
		}
		items->at[owner].quantifier = read_quantifier(&syntax);
	}
}

static bool is_possessive(struct rdt_str quantifier)
{
	return quantifier.len > 1 && quantifier.ptr[quantifier.len - 1] == '+';
}

static bool is_counted(struct rdt_str quantifier)
{
	return rdt_str_starts(quantifier, "{");
}

static bool is_unbounded(struct rdt_str quantifier)
{
	return rdt_str_starts(quantifier, "*") || rdt_str_starts(quantifier, "+") ||
	       rdt_glob("{*,}*", quantifier);
}

static void put_checkpoint(struct writer *writer, bool once_per_byte)
{
	size_t *count = &writer->checkpoints->count;

	if (once_per_byte && *count + writer->reserved < RDT_MAX_CHECKPOINTS)
		rdt_buf_printf(&writer->out, "(?C%zu)", (*count)++);
	else
		rdt_buf_puts(&writer->out, "(?C0)");
}

static void put_atom(struct writer *writer, const struct item *item)
{
	if (item->token.type != RDT_TOKEN_TEXT) {
		rdt_buf_add(&writer->out, item->source);
		return;
	}
	for (size_t i = 0; i < item->token.bytes.len; i++)
		rdt_buf_printf(&writer->out, "\\x%02x", (unsigned char)item->token.bytes.ptr[i]);
}

/* "x{3,}+" becomes "x{3}(?:(?C1)x)*(?!x)". */
static void put_atom_loop(struct writer *writer, const struct item *item, struct setting setting)
{
	struct rdt_buf *out = &writer->out;
	struct rdt_str quantifier = item->quantifier;
	size_t len = is_counted(quantifier) ? strcspn(quantifier.ptr, "}") + 1 : 1;

	if (is_counted(quantifier)) {
		put_atom(writer, item);
		rdt_buf_printf(out, "%.*s}", (int)(len - strlen(",}")), quantifier.ptr);
	}
	rdt_buf_puts(out, "(?:");
	put_checkpoint(writer, !setting.ambiguous);
	put_atom(writer, item);
	rdt_buf_puts(out, *quantifier.ptr == '+' ? ")+" : ")*");
	if (is_possessive(quantifier)) {
		rdt_buf_puts(out, "(?!");
		put_atom(writer, item);
		rdt_buf_putc(out, ')');
	} else {
		rdt_buf_add(out, rdt_str_skip(quantifier, len));
	}
}

static void put_sequence(struct writer *writer, struct setting setting);

/* The inside of a lookahead or an atomic group, which ends at the first path that gets through. */
static void put_atomic(struct writer *writer, struct setting setting)
{
	struct rdt_checkpoints *checkpoints = writer->checkpoints;
	size_t first = checkpoints->count;

	writer->reserved++;
	rdt_buf_puts(&writer->out, "(?:");
	put_sequence(writer, setting);
	rdt_buf_putc(&writer->out, ')');
	writer->reserved--;
	if (checkpoints->count > first) {
		checkpoints->first_inside[checkpoints->count] = (uint8_t)first;
		put_checkpoint(writer, true);
	}
}

static void put_group(struct writer *writer, const struct item *group, struct setting setting)
{
	bool loop = is_unbounded(group->quantifier);
	bool around = group->token.type == RDT_TOKEN_LOOKAROUND;
	bool behind = around && rdt_str_starts(group->source, "(?<");
	struct setting inner = { setting.ambiguous || behind || is_counted(group->quantifier) ||
		                         is_possessive(group->quantifier),
		                 setting.looped || loop };

	if (loop) {
		rdt_buf_puts(&writer->out, "(?:");
		put_checkpoint(writer, !inner.ambiguous && !setting.looped);
	}
	rdt_buf_add(&writer->out, group->source);
	if ((around && !behind) || rdt_str_is(group->source, "(?>"))
		put_atomic(writer, inner);
	else
		put_sequence(writer, inner);
	rdt_buf_puts(&writer->out, loop ? "))" : ")");
	rdt_buf_add(&writer->out, group->quantifier);
	if (!around)
		put_checkpoint(writer, !setting.ambiguous && !setting.looped);
}

/* Up to the end of the group, whose closing bracket it takes and does not write. */
static void put_sequence(struct writer *writer, struct setting setting)
{
	while (writer->next < writer->end) {
		const struct item *item = writer->next++;

		if (item->token.type == RDT_TOKEN_CLOSE)
			return;
		if (opens_group(item->token.type)) {
			put_group(writer, item, setting);
		} else if (is_unbounded(item->quantifier)) {
			put_atom_loop(writer, item, setting);
		} else {
			put_atom(writer, item);
			rdt_buf_add(&writer->out, item->quantifier);
			if (item->quantifier.len)
				put_checkpoint(writer, !setting.ambiguous && !setting.looped);
		}
	}
}

const struct rdt_checkpoints *rdt_checkpoints_insert(struct rdt_heap *heap, const char *regex)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct writer writer = { .out.heap = heap };
	struct items items = { 0 };

	if (read_items(scratch, regex, &items) && items.count) {
		writer.checkpoints = RDT_NEW(heap, struct rdt_checkpoints);
		writer.checkpoints->count = 1;
		writer.next = items.at;
		writer.end = items.at + items.count;
		put_sequence(&writer, (struct setting){ false, false });
		writer.checkpoints->regex = rdt_buf_cstr(&writer.out);
	}
	rdt_heap_free(scratch);
	return writer.checkpoints;
}
