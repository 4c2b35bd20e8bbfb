/* The RDMA ports of the machine that the screen runs on. */
#include "analysis/live/live.h"

#include "log/source/machine/sysfs.h"
#include "rules/rule.h"

struct sample {
	struct rdt_analysis *analysis;
	struct rdt_heap *heap;
	struct screen_ports found;
};

static void take_sample(void *arg)
{
	struct sample *sample = arg;
	struct rdt_heap *heap = sample->heap;
	const struct rdt_ruleset *rules = sample->analysis->rules->set;
	const char *root = sample->analysis->settings.machine.sysfs;
	struct rdt_redactor *redactor = sample->analysis->redactor;

	rdt_analysis_learn_path(sample->analysis, root);
	struct rdt_sysfs *sysfs =
		rdt_sysfs_open(heap, &rules->machine, root ? root : RDT_SYSFS_PATH);

	if (!sysfs->devices.count && !sysfs->virtual_functions.count) {
		sample->found.problem = sysfs->unread ? rdt_sysfs_remarks(sysfs).at[0] : NULL;
		return;
	}
	struct rdt_pipeline *pipeline =
		rdt_pipeline_new(heap, rules, &(struct rdt_pipeline_options){ 0 });

	rdt_sysfs_sample(sysfs, false);
	rdt_reader_begin(rdt_pipeline_reader(pipeline), "sysfs", NULL)->is_sample = true;
	rdt_reader_feed(rdt_pipeline_reader(pipeline), rdt_buf_str(&sysfs->listing));
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	if (redactor)
		result = rdt_redact_result(redactor, heap, result);
	sample->found.ports = rdt_inventory_of_ports(heap, result->model, false);
}

struct screen_ports live_own_ports(struct rdt_analysis *analysis, struct rdt_heap *heap)
{
	struct sample sample = { analysis, heap, { .problem = NULL } };

	/* The logs are still worth following. */
	if (rdt_try(heap, take_sample, &sample))
		sample.found.problem = rdt_text_copy(heap, rdt_heap_error(heap));
	sample.found.problem =
		rdt_redacted(analysis->redactor, heap, rdt_redact_note, sample.found.problem);
	return sample.found;
}
