/* The settings of an analysis, by the names of the program's options. */
#include "analysis/config.h"
#include "log/format/entries.h"
#include "output/report/report.h"
#include "output/writer/rows.h"
#include "rules/knowledge/register_map.h"
#include "util/cursor.h"
#include "util/hostlist.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#define FIRST_YEAR 1970
#define LAST_YEAR 2999
#define MAX_THREADS 1024

/* The default comes first. */
static const enum rdt_severity thresholds[] = { RDT_ERROR, RDT_CRITICAL, RDT_WARNING, RDT_INFO };

struct rdt_settings rdt_default_settings(const struct rdt_ruleset *rules)
{
	return (struct rdt_settings){
		.policy = { .fail_on = thresholds[0], .rules = rules },
		.machine = { .tool_limit_us = 10 * RDT_SECOND_US,
		             .max_age_us = RDT_HOUR_US,
		             .now_us = RDT_UNKNOWN },
	};
}

static const char *input_form(size_t index)
{
	if (!index--)
		return "auto";
	for (size_t i = 0; rdt_prefix_form_name(i); i++)
		if (!index--)
			return rdt_prefix_form_name(i);
	for (const char *const *name = rdt_framing_names; *name; name++)
		if (!index--)
			return *name;
	return NULL;
}

/* `index` is at most that of the NULL which ends the list. */
static const char *choice_at(enum rdt_choices list, size_t index)
{
	switch (list) {
	case RDT_CHOICES_REPORT:
		return rdt_formats[index].name;
	case RDT_CHOICES_ROWS:
		return rdt_row_formats[index];
	case RDT_CHOICES_SUBJECT:
		return rdt_subject_name(index);
	case RDT_CHOICES_INPUT_FORM:
		return input_form(index);
	case RDT_CHOICES_FAIL_ON:
		return index < RDT_COUNT(thresholds) ? rdt_severity_names[thresholds[index]] : NULL;
	}
	return NULL;
}

const char *rdt_choice(enum rdt_choices list, size_t index)
{
	for (size_t i = 0; i < index; i++)
		if (!choice_at(list, i))
			return NULL;
	return choice_at(list, index);
}

size_t rdt_choice_index(struct rdt_heap *heap, enum rdt_choices list, const char *what,
                        const char *name)
{
	for (size_t i = 0; name && choice_at(list, i); i++)
		if (!strcmp(choice_at(list, i), name))
			return i;
	rdt_raise(heap, -EINVAL, "no %s is called '%s'", what, name ? name : "");
}

static int64_t number_in(const struct rdt_call *call, int64_t least, int64_t most,
                         const char *wanted)
{
	int64_t number = 0;

	if (strlen(call->value) > RDT_MAX_DIGITS ||
	    !rdt_str_to_int(rdt_str_of(call->value), 10, &number) || number < least ||
	    number > most)
		rdt_raise(call->analysis->heap, -EINVAL, "--%s cannot be '%s': %s", call->name,
		          call->value, wanted);
	return number;
}

static uint64_t whole_number(const struct rdt_call *call)
{
	struct rdt_str text = rdt_str_of(call->value);
	uint32_t number;

	if (!rdt_take_number(&text, &number) || text.len)
		rdt_raise(call->analysis->heap, -EINVAL, "--%s takes a whole number, not '%s'",
		          call->name, call->value);
	return number;
}

static void set_jobs(const struct rdt_call *call, struct rdt_settings *settings)
{
	uint64_t threads = whole_number(call);

	if (!threads || threads > MAX_THREADS)
		rdt_raise(call->analysis->heap, -EINVAL, "--jobs takes a number from 1 to %d",
		          MAX_THREADS);
	settings->pipeline.threads = (size_t)threads;
}

static void set_input_form(const struct rdt_call *call, struct rdt_settings *settings)
{
	size_t form = rdt_choice_index(call->analysis->heap, RDT_CHOICES_INPUT_FORM, "form of log",
	                               call->value);

	settings->pipeline.reader.form = form ? input_form(form) : NULL;
}

static void set_bound(const struct rdt_call *call, struct rdt_settings *settings)
{
	struct rdt_selection selection = settings->pipeline.reader.selection;
	struct rdt_bound *since = &selection.since, *until = &selection.until, bound = { 0 };
	bool is_until = !strcmp(call->name, "until");

	if (!rdt_bound_parse(rdt_str_of(call->value), is_until, &bound))
		rdt_raise(call->analysis->heap, -EINVAL,
		          "--%s takes seconds since boot, such as 812.5, or a date, such as "
		          "2026-03-03 or 2026-03-03T09:14:07; not '%s'",
		          call->name, call->value);
	*(is_until ? until : since) = bound;
	if (since->kind == until->kind && since->time.has_zone == until->time.has_zone &&
	    rdt_date_utc_us(&since->time) > rdt_date_utc_us(&until->time))
		rdt_raise(call->analysis->heap, -EINVAL, "--since is later than --until");
	settings->pipeline.reader.selection = selection;
}

static void set_boot(const struct rdt_call *call, struct rdt_settings *settings)
{
	int32_t boot = (int32_t)number_in(call, -INT32_MAX, INT32_MAX,
	                                  "boots count from 1, the first, or from -1, the last");

	settings->pipeline.reader.selection.boot = boot ? boot : -1;
	settings->boot = call->value;
}

static void set_year(const struct rdt_call *call, struct rdt_settings *settings)
{
	settings->pipeline.reader.year = (int32_t)number_in(
		call, FIRST_YEAR, LAST_YEAR, "give a year of four digits, from 1970");
}

static void set_map(const struct rdt_call *call, struct rdt_settings *settings)
{
	const struct rdt_register_maps *maps =
		rdt_ruleset_register_maps(call->analysis->rules->set);
	struct rdt_buf names = { .heap = call->analysis->heap };

	if (rdt_register_map_named(maps, rdt_str_of(call->value))) {
		settings->pipeline.register_map = call->value;
		return;
	}
	rdt_vec_each(map, &maps->all)
		rdt_buf_printf(&names, "%s%s", names.len ? ", " : "", (*map)->name);
	rdt_raise(
		names.heap, -EINVAL,
		"--map: no register map is called '%s'; give its file with --rules. There are: %s",
		call->value, rdt_buf_cstr(&names));
}

static void add_expected_hosts(const struct rdt_call *call, struct rdt_settings *settings)
{
	struct rdt_heap *heap = call->analysis->heap;
	size_t count = settings->expected_hosts.count;
	const char *problem =
		rdt_hostlist_expand(heap, rdt_str_of(call->value), &settings->expected_hosts);

	if (!problem)
		return;
	settings->expected_hosts.count = count;
	rdt_raise(heap, -EINVAL, "--expect-hosts '%s': %s", call->value, problem);
}

static void set_fail_on(const struct rdt_call *call, struct rdt_settings *settings)
{
	settings->policy.fail_on = thresholds[rdt_choice_index(
		call->analysis->heap, RDT_CHOICES_FAIL_ON, "severity", call->value)];
}

static void add_waivers(const struct rdt_call *call, struct rdt_settings *settings)
{
	struct rdt_heap *heap = call->analysis->heap;
	time_t now = time(NULL);
	struct tm date = { 0 };

	(void)gmtime_r(&now, &date);
	settings->policy.today = rdt_format(heap, "%04d-%02d-%02d", date.tm_year + 1900,
	                                    date.tm_mon + 1, date.tm_mday);
	rdt_waivers_read(heap, call->value, &settings->policy.waivers);
}

static void add_baseline(const struct rdt_call *call, struct rdt_settings *settings)
{
	settings->policy.baseline.by_fingerprint.heap = call->analysis->heap;
	rdt_baseline_read(&settings->policy.baseline, call->value);
}

/* A misspelt rule would fail every run, and for the wrong reason. */
static void add_expected_rule(const struct rdt_call *call, struct rdt_settings *settings)
{
	const struct rdt_ruleset *rules = call->analysis->rules->set;
	struct rdt_heap *heap = call->analysis->heap;
	struct rdt_names ids = { 0 };
	uint64_t fingerprint;
	bool is_sought = rdt_fingerprint_parse(rdt_str_of(call->value), &fingerprint);

	if (is_sought ? settings->policy.expected.count : settings->policy.sought.count)
		rdt_raise(heap, -EINVAL,
		          "--expect takes rules or fingerprints, not both: a rule must fire, and a "
		          "fingerprint fails the gate; waive the rule instead");
	if (is_sought) {
		rdt_vec_push(heap, &settings->policy.sought, fingerprint);
		return;
	}
	for (size_t i = 0; i < rdt_ruleset_count(rules); i++) {
		const struct rdt_rule_info *rule = rdt_ruleset_rule(rules, i);

		if (!rule->enabled)
			continue;
		if (rdt_ruleset_names(rules, rule->id, call->value)) {
			rdt_vec_push(heap, &settings->policy.expected, call->value);
			return;
		}
		rdt_vec_push(heap, &ids, rule->id);
	}
	rdt_refuse_rule_glob(heap, "--expect: ", call->value, ids);
}

static void set_min_lines(const struct rdt_call *call, struct rdt_settings *settings)
{
	settings->policy.min_lines = whole_number(call);
	settings->policy.any_input = !settings->policy.min_lines;
}

static enum rdt_path_setting path_setting(const struct rdt_call *call, const char *name)
{
	for (enum rdt_path_setting which = 0; which < RDT_PATH_SETTINGS; which++)
		if (!strcmp(rdt_path_settings[which], name))
			return which;
	rdt_raise(call->analysis->heap, -EINVAL, "--%s takes source, debug or fixes, not '%s'",
	          call->name, name);
}

/* A missing one is refused now, and not after a long read or a gate's command. */
static void add_path(const struct rdt_call *call, struct rdt_settings *settings)
{
	enum rdt_path_setting which = path_setting(call, call->name);
	struct rdt_names *paths = &settings->paths[which];

	if (access(call->value, R_OK))
		rdt_raise(call->analysis->heap, -errno, "--%s %s: %s", call->name, call->value,
		          strerror(errno));
	if (settings->configured_in[which])
		paths->count = 0;
	settings->configured_in[which] = NULL;
	rdt_vec_push(call->analysis->heap, paths, call->value);
}

static void take_configured(const struct rdt_call *call, struct rdt_settings *settings)
{
	(void)settings;
	rdt_config_take_paths(call->analysis, path_setting(call, call->value));
}

/* Such as 10 or 0.5. */
static int64_t seconds_us(const struct rdt_call *call, bool may_be_zero)
{
	struct rdt_bound bound = { 0 };
	const char *text = call->value;

	if (text[strspn(text, "0123456789.")] || !rdt_bound_parse(rdt_str_of(text), false, &bound))
		rdt_raise(call->analysis->heap, -EINVAL, "--%s takes seconds, not '%s'", call->name,
		          text);
	if (!bound.time.local_us && !may_be_zero)
		rdt_raise(call->analysis->heap, -EINVAL, "--%s must be more than 0", call->name);
	return bound.time.local_us;
}

enum trait {
	FOR_LINES = 1, /* a saved database has no lines for it to apply to */
	FOR_GATE = 2,  /* it makes the analysis a gate */
	NAMES_INPUT = 4,
	FOR_OUTPUT = 8, /* it may change at any time */
};

#define MEMBER(of_type, member) .type = (of_type), .offset = offsetof(struct rdt_settings, member)

/* Each has either a function that sets it, or a member that only takes its value. */
static const struct setting {
	const char *name;
	void (*set)(const struct rdt_call *call, struct rdt_settings *settings);
	enum {
		CALLED,
		FLAG,
		TEXT,
		SECONDS,
		POSITIVE_SECONDS
	} type;
	size_t offset;
	unsigned traits;
} all_settings[] = {
	{ "jobs", .set = set_jobs },
	{ "as-host", MEMBER(TEXT, host) },
	{ "input-form", .set = set_input_form, .traits = FOR_LINES },
	{ "since", .set = set_bound, .traits = FOR_LINES },
	{ "until", .set = set_bound, .traits = FOR_LINES },
	{ "boot", .set = set_boot, .traits = FOR_LINES },
	{ "host", MEMBER(TEXT, pipeline.reader.selection.host), .traits = FOR_LINES },
	{ "year", .set = set_year, .traits = FOR_LINES },
	{ "map", .set = set_map, .traits = FOR_LINES },
	{ "expect-hosts", .set = add_expected_hosts },
	{ "redact", MEMBER(FLAG, redact) },
	{ "no-redact", MEMBER(FLAG, no_redact) },
	{ "no-save", MEMBER(FLAG, no_save) },
	{ "no-query", MEMBER(FLAG, no_query) },
	{ "no-fleet", MEMBER(FLAG, no_fleet) },
	{ "no-sites", MEMBER(FLAG, no_sites) },
	{ "gate", MEMBER(FLAG, gate) },
	{ "fail-on", .set = set_fail_on, .traits = FOR_GATE },
	{ "waivers", .set = add_waivers, .traits = FOR_GATE | NAMES_INPUT },
	{ "baseline", .set = add_baseline, .traits = FOR_GATE | NAMES_INPUT },
	{ "expect", .set = add_expected_rule, .traits = FOR_GATE },
	{ "min-lines", .set = set_min_lines, .traits = FOR_GATE },
	{ "strict", MEMBER(FLAG, policy.strict), .traits = FOR_GATE },
	{ "log", MEMBER(TEXT, log), .traits = FOR_GATE | NAMES_INPUT },
	{ "source", .set = add_path },
	{ "debug", .set = add_path },
	{ "fixes", .set = add_path },
	{ "configured", .set = take_configured },
	{ "doctor", MEMBER(FLAG, machine.doctor) },
	{ "sysfs", MEMBER(TEXT, machine.sysfs) },
	{ "watch", MEMBER(POSITIVE_SECONDS, machine.watch_us) },
	{ "no-counters", MEMBER(FLAG, machine.no_counters) },
	{ "no-state", MEMBER(FLAG, machine.no_state) },
	{ "min-age", MEMBER(SECONDS, machine.min_age_us) },
	{ "max-age", MEMBER(SECONDS, machine.max_age_us) },
	{ "now", MEMBER(SECONDS, machine.now_us) },
	{ "tool-timeout", MEMBER(POSITIVE_SECONDS, machine.tool_limit_us) },
	{ "color", MEMBER(FLAG, colour), .traits = FOR_OUTPUT },
	{ "verbose", MEMBER(FLAG, verbose), .traits = FOR_OUTPUT },
	{ "all", MEMBER(FLAG, all), .traits = FOR_OUTPUT },
	{ "raw", MEMBER(FLAG, raw), .traits = FOR_OUTPUT },
};

static const struct setting *find_setting(struct rdt_heap *heap, const char *name)
{
	rdt_require(heap, name, "the name of a setting");
	for (size_t i = 0; i < RDT_COUNT(all_settings); i++)
		if (!strcmp(all_settings[i].name, name))
			return &all_settings[i];
	rdt_raise(heap, -EINVAL, "no setting is called '%s' (see librdmatriage(3))", name);
}

static bool flag_value(const struct rdt_call *call)
{
	if (!call->value || !strcmp(call->value, "yes"))
		return true;
	if (strcmp(call->value, "no"))
		rdt_raise(call->analysis->heap, -EINVAL, "--%s takes yes or no, not '%s'",
		          call->name, call->value);
	return false;
}

static void apply_setting(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_settings *settings = &analysis->settings;
	struct rdt_heap *heap = analysis->heap;
	const struct setting *setting = find_setting(heap, call->name);
	void *member = (char *)settings + setting->offset;

	if (analysis->stage != RDT_STAGE_OPEN && !(setting->traits & FOR_OUTPUT))
		rdt_raise(heap, -EBUSY, "set --%s before any input is read", call->name);
	if (setting->type != FLAG && !rdt_str_of(call->value).len)
		rdt_raise(heap, -EINVAL, "--%s needs a value", call->name);
	/* A file that fails may have been taken in part. */
	*(bool *)call->answer = setting->traits & NAMES_INPUT;
	if (setting->type != FLAG)
		call->value = rdt_text_copy(heap, call->value);
	if (setting->type == CALLED)
		setting->set(call, settings);
	else if (setting->type == FLAG)
		*(bool *)member = flag_value(call);
	else if (setting->type == TEXT)
		*(const char **)member = call->value;
	else
		*(int64_t *)member = seconds_us(call, setting->type == SECONDS);
	if (setting->traits & NAMES_INPUT)
		rdt_vec_push(heap, &settings->files, call->value);
	if (setting->traits & FOR_LINES && !settings->for_lines)
		settings->for_lines = setting->name;
	if (setting->traits & FOR_GATE)
		settings->gate = true;
	if (!settings->redact)
		analysis->redactor = NULL;
	else if (!analysis->redactor)
		analysis->redactor = rdt_redactor_new(heap, analysis->rules->set, rdt_prefix_split);
}

int rdt_analysis_set(struct rdt_analysis *analysis, const char *name, const char *value)
{
	bool is_fatal = false;
	int code = rdt_analysis_try(
		~0U, apply_setting,
		(struct rdt_call){
			.analysis = analysis, .name = name, .value = value, .answer = &is_fatal });

	if (is_fatal || code == -ENOMEM)
		analysis->failure = code;
	return code;
}
