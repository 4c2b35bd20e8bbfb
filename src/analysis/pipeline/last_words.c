#include "analysis/pipeline/last_words.h"

#include "util/text.h"

#define MAX_TITLE_COLUMNS 160

bool rdt_last_words_see(struct rdt_kept_words *kept, struct rdt_ranks *ranks,
                        const struct rdt_record *record)
{
	struct rdt_words *words = record && record->origin == RDT_ORIGIN_UNKNOWN
	                                  ? rdt_keep_words(kept, record)
	                                  : NULL;

	if (!words)
		return false;
	const struct rdt_rank_finder finder = rdt_ranks_finder(ranks);
	const struct rdt_event event = { .name = RDT_LAST_WORDS_EVENT,
		                         .scope = record->scope,
		                         .lines = &record->line,
		                         .line_count = 1,
		                         .fields = words->fields,
		                         .repeats = 1 };

	(void)rdt_ranks_take(ranks, NULL, &event, record);
	words->speaker.process = finder.find(finder.self, &record->line.at, &words->speaker.at);
	if (words->grade != RDT_GRADE_FATAL)
		return false;
	if (rdt_value_int(rdt_fields_get(words->fields, "rank")) != RDT_UNKNOWN)
		rdt_ranks_confirm_job(ranks);
	return rdt_ranks_in_job(ranks, &event);
}

static struct rdt_process *find_speaker(void *self, const struct rdt_place *at,
                                        struct rdt_heard *heard)
{
	const struct rdt_rank_firing *speaker = self;

	(void)at;
	*heard = speaker->at;
	return speaker->process;
}

void rdt_last_words_emit(const struct rdt_chosen_list *chosen, struct rdt_triage *triage,
                         void (*emit)(void *self, const struct rdt_event *event), void *self)
{
	/* The scope has ended, so the event goes the way of those on a machine's state. */
	static const struct rdt_named_lines no_readings;

	rdt_vec_each(each, chosen) {
		const struct rdt_words *words = each->words;
		struct rdt_rank_firing speaker = words->speaker;
		struct rdt_fields *fields = RDT_NEW(words->heap, struct rdt_fields);
		struct rdt_line lines[3];
		size_t count = 0;

		if (each->before)
			lines[count++] = each->before->line;
		lines[count++] = words->line;
		if (each->after)
			lines[count++] = each->after->line;
		rdt_vec_each(field, words->fields)
			rdt_fields_set(words->heap, fields, field->name, field->value);
		rdt_fields_set(words->heap, fields, "message",
		               rdt_text(rdt_text_fit(each->message, MAX_TITLE_COLUMNS)));
		rdt_fields_set(words->heap, fields, "grade",
		               rdt_text_or_null(rdt_words_uses[words->grade]));
		rdt_triage_use_ranks(triage, (struct rdt_rank_finder){ &speaker, find_speaker });
		emit(self, &(struct rdt_event){ .name = RDT_LAST_WORDS_EVENT,
		                                .scope = words->scope,
		                                .lines = lines,
		                                .line_count = count,
		                                .fields = fields,
		                                .repeats = 1,
		                                .readings = &no_readings });
		rdt_triage_use_ranks(triage, (struct rdt_rank_finder){ 0 });
	}
}

static bool is_at(const struct rdt_words *words, const struct rdt_place *at)
{
	return words && words->line.at.source == at->source && words->line.at.line == at->line;
}

void rdt_last_words_explain(const struct rdt_chosen_list *chosen,
                            struct rdt_unexplained_lines *unexplained)
{
	size_t kept = 0;

	rdt_vec_each(line, unexplained) {
		const struct rdt_place *at = &(*line)->line.at;
		bool quoted = false;

		rdt_vec_each(each, chosen)
			quoted |= is_at(each->words, at) || is_at(each->before, at);
		if (!quoted)
			unexplained->at[kept++] = *line;
	}
	unexplained->count = kept;
}
