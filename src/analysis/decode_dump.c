#include "analysis/decode_dump.h"

#include "analysis/analysis.h"
#include "log/source/file.h"
#include "log/source/operands.h"
#include "output/writer/notes.h"

#include <errno.h>

static bool is_input(const char *value)
{
	struct stat status;

	return !rdt_input_status(value, &status);
}

/* Whether it is a file, "-" or rows, and not NAME=NUMBER. */
static bool is_dump(const char *value)
{
	const char *equals = strchr(value, '=');
	size_t before = equals ? (size_t)(equals - value) : 0;

	if (strchr(value, '\n'))
		return true;
	if (!equals)
		return strpbrk(value, " ./") || is_input(value);
	/* A row may have '=' in its text. No name has a comma, a colon or a bar. */
	return strcspn(value, ",:|") < before || (strpbrk(value, "./") && is_input(value));
}

static void add_dump(const struct rdt_decoder *decoder, const struct rdt_ruleset *rules,
                     const struct rdt_register_map *map, const char *value,
                     struct rdt_decodings *all)
{
	struct rdt_heap *heap = decoder->heap;
	struct rdt_pipeline *pipeline = rdt_pipeline_new(
		heap, rules, &(struct rdt_pipeline_options){ .register_map = map->name });
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);
	bool is_pasted = strpbrk(value, " \n") && !is_input(value);
	size_t first = all->count;

	if (is_pasted) {
		rdt_reader_begin(reader, "the dump", NULL);
		rdt_reader_feed(reader, rdt_str_of(value));
		rdt_reader_end(reader);
	} else {
		(void)rdt_input_check(heap, value);
		rdt_inputs_read(heap, reader, rdt_pipeline_notes(pipeline),
		                &(struct rdt_names){ &value, 1, 1 }, false, NULL, NULL);
	}
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	rdt_decode_dumps(decoder, map, result->model, all);
	if (all->count == first)
		rdt_raise(heap, -EINVAL,
		          "%s has no register of %s. Give NAME=NUMBER, or the output of a tool "
		          "such as hexdump -C, "
		          "with addresses that are the map's offsets or lie above its `base`",
		          is_pasted || rdt_path_is_stdin(value) ? "the dump" : value, map->name);
	rdt_vec_each(note, &result->notes->all)
		if ((*note)->kind != RDT_NOTE_UNTIMED && (*note)->kind != RDT_NOTE_SEVERAL_UNTIMED)
			rdt_vec_push(heap, &all->at[first].notes, rdt_note_text(heap, *note));
}

struct rdt_decodings rdt_decode_map_values(const struct rdt_decoder *decoder,
                                           const struct rdt_ruleset *rules,
                                           const struct rdt_register_map *map,
                                           const struct rdt_names *values)
{
	struct rdt_decodings all = { 0 };

	rdt_vec_each(value, values) {
		const char *text = rdt_strdup(decoder->heap, rdt_str_trim(rdt_str_of(*value)));

		if (is_dump(text))
			add_dump(decoder, rules, map, text, &all);
		else
			rdt_vec_push(decoder->heap, &all, rdt_decode_register(decoder, map, text));
	}
	return all;
}
