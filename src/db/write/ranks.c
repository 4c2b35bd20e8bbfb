#include "db/write/ranks.h"

static void put_process(struct rdt_table *ranks, const struct rdt_process *process)
{
	bool one_source = process->first.source == process->last.source;

	RDT_PUT(ranks, RDT_NO_VALUE, rdt_int(process->attempt->id), rdt_int_or_null(process->rank),
	        rdt_int_or_null(process->local_rank), rdt_text_or_null(process->host),
	        rdt_int_or_null(process->pid), rdt_int_or_null(process->gpu),
	        rdt_text_or_null(process->pci), rdt_text_or_null(process->devs),
	        rdt_text_or_null(process->address), rdt_int_or_null(process->lid),
	        rdt_int((int64_t)process->lines), rdt_nonzero(process->last.source),
	        rdt_nonzero(one_source ? process->first.line : 0), rdt_nonzero(process->last.line),
	        rdt_int_or_null(process->first.wall_us), rdt_int_or_null(process->last.wall_us));
}

void rdt_model_put_attempts(struct rdt_model *model, const struct rdt_attempts *attempts)
{
	struct rdt_table *table = rdt_model_table(model, "t_attempts");
	struct rdt_table *ranks = rdt_model_table(model, "t_ranks");

	rdt_table_clear(table);
	rdt_table_clear(ranks);
	rdt_vec_each(each, attempts) {
		const struct rdt_attempt *attempt = *each;

		RDT_PUT(table, rdt_int(attempt->id), rdt_text_or_null(attempt->job),
		        rdt_int(attempt->number), rdt_int_or_null(attempt->size),
		        rdt_int(attempt->has_year));
		rdt_vec_each(process, &attempt->processes)
			put_process(ranks, *process);
	}
}
