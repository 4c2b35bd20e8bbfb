/* Adds a machine's state to an analysis, and judges the machine by the result. */
#include "analysis/machine/machine.h"

#include "analysis/paths.h"
#include "log/source/kmsg.h"
#include "triage/own_faults.h"

static uint32_t add_source(struct rdt_analysis *analysis, const char *name, const char *host,
                           struct rdt_str text)
{
	struct rdt_reader *reader = rdt_pipeline_reader(analysis->pipeline);

	if (!text.len)
		return 0;
	struct rdt_source *source = rdt_reader_begin(reader, name, host);

	source->is_sample = strcmp(name, RDT_KMSG_PATH) != 0;
	rdt_reader_feed(reader, text);
	rdt_reader_end(reader);
	return source->id;
}

static bool is_called(const struct rdt_scope *scope, const char *host)
{
	struct rdt_str name = rdt_str_of(scope->host);

	return host && rdt_str_take(&name, host) && (!name.len || *name.ptr == '.');
}

/* The last boot of the host of that name, or else of the only host. NULL if there is none. */
static const struct rdt_scope *present_boot(const struct rdt_scopes *scopes, const char *host)
{
	const struct rdt_scope *named = NULL, *last = NULL;
	bool several = false;

	rdt_vec_each(each, scopes) {
		const struct rdt_scope *scope = *each;

		if (scope->trace || scope->part)
			continue;
		if (is_called(scope, host) && (!named || scope->boot > named->boot))
			named = scope;
		several |= last && !rdt_same_text(last->host, scope->host);
		if (!last || scope->boot > last->boot)
			last = scope;
	}
	return named || several ? named : last;
}

void rdt_doctor_read(struct rdt_analysis *analysis)
{
	const struct rdt_result *result = rdt_pipeline_result(analysis->pipeline);
	bool has_logs = analysis->paths.count || result->sources->count;
	struct rdt_machine *machine = analysis->machine = rdt_machine_read(analysis, !has_logs);

	(void)add_source(analysis, RDT_KMSG_PATH, analysis->settings.host, machine->kernel_log);
	rdt_paths_read(analysis);
	const struct rdt_scope *boot = present_boot(result->scopes, machine->host);

	/* The state joins the log only under the name that the log has for the machine. */
	if (boot || !result->scopes->count)
		machine->host = boot ? boot->host : analysis->settings.host;
	if (machine->sysfs)
		machine->state_source = add_source(analysis, "sysfs", machine->host,
		                                   rdt_buf_str(&machine->sysfs->listing));
	machine->limits_source =
		add_source(analysis, RDT_LIMITS_PATH, machine->host, machine->limits);
	rdt_vec_each(remark, &machine->remarks)
		RDT_NOTE(rdt_pipeline_notes(analysis->pipeline), RDT_NOTE_TEXT, .name = *remark);
}

static void note_judgement(struct rdt_analysis *analysis, const struct rdt_result *result,
                           const struct rdt_names *faults)
{
	const char *text = "the status is 0, as no error above is this machine's own, recent and "
			   "known to last";

	if (faults->count)
		text = rdt_format(analysis->heap,
		                  "the status is 1, for this machine's own fault: %s%s",
		                  faults->at[0], faults->count > 1 ? ", and more" : "");
	if (faults->count || (result->verdict == RDT_VERDICT_FAULT && !analysis->damage))
		RDT_NOTE(rdt_pipeline_notes(analysis->pipeline), RDT_NOTE_TEXT, .name = text);
}

struct rdt_names *rdt_doctor_judge(struct rdt_analysis *analysis, const struct rdt_result *result)
{
	const struct rdt_machine_settings *settings = &analysis->settings.machine;
	const struct rdt_machine *machine = analysis->machine;
	struct rdt_heap *heap = analysis->heap;
	struct rdt_names *faults = RDT_NEW(heap, struct rdt_names);
	struct rdt_own_criteria criteria = {
		.knowledge = &machine->knowledge,
		.scope = present_boot(result->scopes, machine->host),
		.state_source = machine->state_source,
		.limits_source = machine->limits_source,
		.now_us = settings->now_us != RDT_UNKNOWN ? settings->now_us : machine->uptime_us,
		.min_age_us = settings->min_age_us,
		.max_age_us = settings->max_age_us,
	};

	if (criteria.now_us == RDT_UNKNOWN && criteria.scope)
		criteria.now_us = criteria.scope->logged_us;
	*faults = rdt_own_faults(heap, result, &criteria);
	note_judgement(analysis, result, faults);
	return faults;
}

static const char *why_unjudged(const struct rdt_analysis *analysis)
{
	const struct rdt_machine *machine = analysis->machine;

	if (analysis->damage)
		return analysis->damage;
	if (machine->no_devices)
		return rdt_redacted(analysis->redactor, analysis->heap, rdt_redact_note,
		                    machine->no_devices);
	if (!machine->sysfs && machine->no_log)
		return machine->no_log;
	if (analysis->result->verdict != RDT_VERDICT_UNKNOWN)
		return NULL;
	return rdt_result_is_understood(analysis->result) ? "some host gave no log"
	                                                  : "nothing in the input was understood";
}

static void get_health(struct rdt_call *call)
{
	const struct rdt_analysis *analysis = call->analysis;
	const char **reason = call->answer;

	if (!analysis->machine)
		rdt_raise(call->scratch, -EINVAL, "set \"doctor\" before any input is read");
	*reason = rdt_analysis_own_fault(analysis, 0);
	if (*reason) {
		*call->status = RDT_STATUS_FAIL;
		return;
	}
	*reason = why_unjudged(analysis);
	*call->status = *reason ? RDT_STATUS_UNJUDGED : RDT_STATUS_PASS;
}

int rdt_analysis_health(struct rdt_analysis *analysis, enum rdt_status *status, const char **reason)
{
	return rdt_analysis_status(analysis, get_health, status, reason);
}

const char *rdt_analysis_own_fault(const struct rdt_analysis *analysis, size_t index)
{
	const struct rdt_names *faults = analysis->result ? analysis->result->own_faults : NULL;

	return faults && index < faults->count ? faults->at[index] : NULL;
}
