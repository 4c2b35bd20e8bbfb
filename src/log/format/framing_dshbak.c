/*
 * dshbak and clush -b put a heading, such as "node[1-4,7] (5)" between two dashed lines, above the
 * output that those hosts share. Only the heading is read here; the block can be in any form.
 */
#include "log/format/framing.h"

#include <inttypes.h>

#define MAX_RANGES 4 /* in one name */

struct dshbak {
	struct rdt_emitter *emitter;
	struct rdt_buf held; /* the dashes and the line after them, until they prove a heading */
	size_t dashes_len;
	uint64_t line;
	struct rdt_buf hosts, name;
	size_t host_count; /* RDT_MAX_HOSTS + 1 if there are more */
};

/* clush draws 15 dashes and dshbak 16. */
static bool is_dashes(struct rdt_str text)
{
	return rdt_str_is(text, "---------------") || rdt_str_is(text, "----------------");
}

static bool expand(struct dshbak *dshbak, struct rdt_str pattern, int ranges);

/* Takes "1-4" or "007" off `list`, and expands `rest` after each of its numbers. */
static bool expand_range(struct dshbak *dshbak, struct rdt_str *list, struct rdt_str rest,
                         int ranges)
{
	size_t stem = dshbak->name.len, before = list->len;
	uint64_t low, high;

	if (!rdt_take_long_number(list, &low))
		return false;
	int width = (int)(before - list->len);

	high = low;
	if (rdt_take(list, "-") && (!rdt_take_long_number(list, &high) || high < low))
		return false;
	for (; low <= high && dshbak->host_count <= RDT_MAX_HOSTS; low++) {
		rdt_buf_printf(&dshbak->name, "%0*" PRIu64, width, low);
		if (!expand(dshbak, rest, ranges + 1))
			return false;
		dshbak->name.len = stem;
	}
	return true;
}

/* Adds the hosts that are `name` followed by what `pattern` stands for. */
static bool expand(struct dshbak *dshbak, struct rdt_str pattern, int ranges)
{
	while (pattern.len &&
	       (rdt_is_word(*pattern.ptr) || *pattern.ptr == '-' || *pattern.ptr == '.')) {
		rdt_buf_putc(&dshbak->name, *pattern.ptr);
		pattern = rdt_str_skip(pattern, 1);
	}
	if (dshbak->name.len > RDT_MAX_HOST_BYTES)
		return false;
	if (!pattern.len) {
		if (++dshbak->host_count <= RDT_MAX_HOSTS) {
			rdt_buf_add(&dshbak->hosts, rdt_buf_str(&dshbak->name));
			rdt_buf_putc(&dshbak->hosts, ' ');
		}
		return dshbak->name.len && rdt_is_word(*dshbak->name.ptr);
	}
	const char *close = memchr(pattern.ptr, ']', pattern.len);

	if (!close || ranges == MAX_RANGES || !rdt_take(&pattern, "["))
		return false;
	struct rdt_str list = { pattern.ptr, (size_t)(close - pattern.ptr) };
	struct rdt_str rest = rdt_str_skip(pattern, list.len + 1);

	do {
		if (!expand_range(dshbak, &list, rest, ranges))
			return false;
	} while (rdt_take(&list, ","));
	return !list.len;
}

/* Takes what comes before the next blank, or the next comma outside brackets. */
static struct rdt_str take_pattern(struct rdt_str *text)
{
	struct rdt_str pattern = { text->ptr, 0 };

	for (bool inside = false; pattern.len < text->len; pattern.len++) {
		char c = text->ptr[pattern.len];

		if (c == ' ' || (c == ',' && !inside))
			break;
		inside = c == '[' || (inside && c != ']');
	}
	*text = rdt_str_skip(*text, pattern.len);
	return pattern;
}

/* Programs put a word such as "Summary" between dashes too. */
static bool is_title(struct rdt_str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!rdt_is_alpha(text.ptr[i]))
			return false;
	return *text.ptr <= 'Z';
}

static bool read_hosts(struct dshbak *dshbak, struct rdt_str text)
{
	uint64_t count;

	if (!text.len || is_title(text))
		return false;
	dshbak->hosts.len = dshbak->host_count = 0;
	do {
		dshbak->name.len = 0;
		if (!expand(dshbak, take_pattern(&text), 0))
			return false;
	} while (rdt_take(&text, ","));
	return !text.len || (rdt_take(&text, " (") && rdt_take_long_number(&text, &count) &&
	                     rdt_str_is(text, ")"));
}

static void begin_block(struct dshbak *dshbak)
{
	struct rdt_emitter *emitter = dshbak->emitter;

	emitter->hosts.len = 0;
	rdt_buf_add(&emitter->hosts, rdt_buf_str(&dshbak->hosts));
	dshbak->held.len = 0;
	if (dshbak->host_count > RDT_MAX_HOSTS)
		RDT_NOTE(emitter->notes, RDT_NOTE_LARGE_BLOCK, .path = emitter->path,
		         .limit = RDT_MAX_HOSTS);
}

static void flush(void *self)
{
	struct dshbak *dshbak = self;
	struct rdt_str held = rdt_buf_str(&dshbak->held);

	dshbak->held.len = 0;
	if (held.len)
		rdt_emitter_message(dshbak->emitter,
		                    (struct rdt_str){ held.ptr, dshbak->dashes_len }, dshbak->line,
		                    NULL);
	if (held.len > dshbak->dashes_len)
		rdt_emitter_message(dshbak->emitter, rdt_str_skip(held, dshbak->dashes_len),
		                    dshbak->line + 1, NULL);
}

static enum rdt_take take(void *self, const struct rdt_framed_line *line)
{
	struct dshbak *dshbak = self;

	if (!dshbak->held.len && is_dashes(line->text)) {
		dshbak->dashes_len = line->text.len;
		dshbak->line = line->number;
		rdt_buf_add(&dshbak->held, line->text);
	} else if (dshbak->held.len == dshbak->dashes_len && line->number == dshbak->line + 1 &&
	           read_hosts(dshbak, line->text)) {
		rdt_buf_add(&dshbak->held, line->text);
	} else if (dshbak->held.len > dshbak->dashes_len && is_dashes(line->text)) {
		begin_block(dshbak);
	} else {
		return RDT_TAKE_NO;
	}
	return RDT_TAKE_YES;
}

static void *create(struct rdt_emitter *emitter)
{
	struct dshbak *dshbak = RDT_NEW(emitter->heap, struct dshbak);

	dshbak->emitter = emitter;
	dshbak->held.heap = dshbak->hosts.heap = dshbak->name.heap = emitter->heap;
	return dshbak;
}

const struct rdt_framing rdt_framing_dshbak = {
	.names = { "dshbak" },
	.first_bytes = "-",
	.starts = is_dashes,
	.create = create,
	.take = take,
	.flush = flush,
};
