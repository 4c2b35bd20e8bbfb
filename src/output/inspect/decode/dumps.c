/* Decodes the dumps that an analysis found: a line that sums each up, and then its registers. */
#include "output/inspect/counters.h"
#include "output/inspect/decode/decode.h"

#include <inttypes.h>

/* The dump that is being decoded. */
struct summary {
	size_t index; /* of its own entry */
	int64_t id, line;
	size_t registers, unanswered, zeros;
	int64_t filler;
	struct rdt_names faults;
};

static void add_register(const struct rdt_decoder *decoder, const struct rdt_register_map *map,
                         const struct rdt_register_row *row, struct summary *summary,
                         struct rdt_decodings *all)
{
	struct rdt_heap *heap = decoder->heap;
	struct rdt_decoded decoded =
		rdt_decode_reading(decoder, map, row->address == RDT_UNKNOWN ? row->name : NULL,
	                           row->address, row->value);

	decoded.input = decoded.heading;
	decoded.ignorable = !row->value && !decoded.mismatch;
	rdt_names_add_once(heap, &summary->faults, decoded.mismatch);
	rdt_vec_each(part, &decoded.fields) {
		decoded.ignorable &= !part->code;
		if (part->fault)
			rdt_names_add_once(
				heap, &summary->faults,
				rdt_format(heap, "%s%s%s", part->meaning,
			                   part->unconfirmed ? " (unconfirmed)" : "",
			                   part->variants.count ? " (in some variants)" : ""));
	}
	summary->zeros += decoded.ignorable;
	rdt_vec_push(heap, all, decoded);
}

static void sum_up(const struct rdt_decoder *decoder, struct summary *summary,
                   struct rdt_decoded *entry)
{
	struct rdt_heap *heap = decoder->heap;

	entry->heading =
		rdt_format(heap, "dump of %s at line %" PRId64,
	                   rdt_count_text(heap, summary->registers, "register"), summary->line);
	if (summary->unanswered) {
		const struct rdt_code_table *table =
			rdt_codes_table(decoder->codes, RDT_STR(RDT_BUS_ERROR_CODES));
		const struct rdt_code *code =
			rdt_codes_find(table, rdt_int((uint32_t)summary->filler));
		bool all = summary->unanswered == summary->registers;

		if (!code)
			code = rdt_codes_find(table, rdt_int(UINT32_MAX));
		rdt_names_add_once(heap, &summary->faults,
		                   all ? "the device does not answer"
		                       : "the device stopped answering");
		entry->meaning =
			rdt_format(heap, "%s read as 0x%" PRIx64 " and were not decoded; %s.",
		                   all ? "The registers"
		                       : rdt_format(heap, "The last %zu", summary->unanswered),
		                   (uint64_t)summary->filler,
		                   code && code->meaning ? code->meaning : "the bus made it up");
	}
	entry->answer = summary->faults.count ? rdt_join(heap, &summary->faults, "; ")
	                                      : "no fault bit is set";
	if (summary->zeros)
		entry->meaning = rdt_format(heap, "%s%sThose that are 0 are left out (%zu).",
		                            entry->meaning ? entry->meaning : "",
		                            entry->meaning ? " " : "", summary->zeros);
}

static void add_counters(const struct rdt_decoder *decoder, const struct rdt_register_map *map,
                         struct rdt_model *model, struct rdt_decodings *all)
{
	struct rdt_counter_histories moved = rdt_counters_read(decoder->heap, model, decoder->maps);

	rdt_counters_keep_moved(&moved);
	rdt_vec_each(history, &moved) {
		if (strcmp(history->map, map->root->name) != 0)
			continue;
		struct rdt_decoded entry = RDT_DECODED_TEXT;

		entry.heading = "counter";
		entry.name = history->counter->name;
		entry.answer = rdt_counter_history_text(decoder->heap, history);
		rdt_vec_push(decoder->heap, all, entry);
	}
}

void rdt_decode_dumps(const struct rdt_decoder *decoder, const struct rdt_register_map *map,
                      struct rdt_model *model, struct rdt_decodings *all)
{
	const struct rdt_register_row *row = rdt_read_registers(decoder->heap, model);
	struct summary summary = { 0 };

	while (rdt_cursor_next(row)) {
		const struct rdt_register_map *shown =
			rdt_register_map_named(decoder->maps, rdt_str_of(row->map));

		if (!shown || shown->root != map->root)
			continue;
		if (summary.registers && row->dump_id != summary.id)
			sum_up(decoder, &summary, &all->at[summary.index]);
		if (!summary.registers || row->dump_id != summary.id) {
			summary =
				(struct summary){ all->count, row->dump_id, .line = row->at.line };
			rdt_vec_push(decoder->heap, all, RDT_DECODED_TEXT);
		}
		summary.registers++;
		if (!rdt_same_text(row->access, RDT_UNANSWERED))
			add_register(decoder, rdt_register_map_extends(shown, map) ? shown : map,
			             row, &summary, all);
		else if (!summary.unanswered++)
			summary.filler = row->value;
	}
	if (summary.registers)
		sum_up(decoder, &summary, &all->at[summary.index]);
	add_counters(decoder, map, model, all);
}
