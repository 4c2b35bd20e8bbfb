/*
 * dshbak and clush -b put a heading, such as "node[1-4,7] (5)" between two dashed lines, above the
 * output that those hosts share. Only the heading is read here; the block can be in any form.
 */
#include "log/format/framing.h"
#include "util/hostlist.h"

struct dshbak {
	struct rdt_emitter *emitter;
	struct rdt_buf held; /* the dashes and the line after them, until they prove a heading */
	size_t dashes_len;
	uint64_t line;
	struct rdt_buf hosts;
	bool too_many;
};

/* clush draws 15 dashes and dshbak 16. */
static bool is_dashes(struct rdt_str text)
{
	return rdt_str_is(text, "---------------") || rdt_str_is(text, "----------------");
}

/* Programs put a word such as "Summary" between dashes too. */
static bool is_title(struct rdt_str text)
{
	return rdt_is_all(text, rdt_is_alpha) && *text.ptr <= 'Z';
}

static bool is_list_byte(char c)
{
	return rdt_is_name_byte(c) || c == '[' || c == ']' || c == ',';
}

static bool read_hosts(struct dshbak *dshbak, struct rdt_str text)
{
	if (!text.len || is_title(text))
		return false;
	struct rdt_str list = rdt_str_take_while(&text, is_list_byte);
	uint64_t count;

	if (text.len && !(rdt_str_take(&text, " (") && rdt_take_long_number(&text, &count) &&
	                  rdt_str_is(text, ")")))
		return false;
	struct rdt_heap *scratch = rdt_heap_child(dshbak->hosts.heap);
	struct rdt_names names = { 0 };
	bool valid =
		!rdt_hostlist_expand(scratch, list, &names) || names.count == RDT_MAX_LISTED_HOSTS;

	dshbak->hosts.len = 0;
	dshbak->too_many = names.count > RDT_MAX_HOSTS;
	for (size_t i = 0; i < names.count && i < RDT_MAX_HOSTS; i++) {
		valid &= rdt_is_word(*names.at[i]);
		rdt_buf_printf(&dshbak->hosts, "%s ", names.at[i]);
	}
	rdt_heap_free(scratch);
	return valid;
}

static void begin_block(struct dshbak *dshbak)
{
	struct rdt_emitter *emitter = dshbak->emitter;

	emitter->hosts.len = 0;
	rdt_buf_add(&emitter->hosts, rdt_buf_str(&dshbak->hosts));
	dshbak->held.len = 0;
	if (dshbak->too_many)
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
	dshbak->held.heap = dshbak->hosts.heap = emitter->heap;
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
