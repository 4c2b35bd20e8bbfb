#include "log/boots/boots.h"

#include "log/boots/history.h"
#include "log/boots/machines.h"

/* Some lines precede the banner of their own boot, such as arm64's "Booting Linux on". */
#define MAX_BEFORE_BANNER_US RDT_SECOND_US
#define MAX_BEFORE_BANNER_LINES 4
/* A syslog daemon may log programs for a while before it turns to the kernel's backlog. */
#define MAX_BEFORE_BACKLOG_US RDT_MINUTE_US

void rdt_boots_init(struct rdt_boots *boots, struct rdt_heap *heap, struct rdt_record_sink sink,
                    struct rdt_notes *notes, struct rdt_calendar calendar)
{
	*boots = (struct rdt_boots){
		.heap = heap, .sink = sink, .notes = notes, .calendar = calendar, .hosts.heap = heap
	};
	boots->paste.first.heap = boots->paste.next.heap = heap;
	boots->paste.made[0].heap = boots->paste.made[1].heap = heap;
}

static struct rdt_host *host_named(struct rdt_boots *boots, struct rdt_str name)
{
	struct rdt_host *host = rdt_map_get(&boots->hosts, name);

	if (!host && boots->hosts.count >= RDT_MAX_HOSTS) {
		name = RDT_STR("(others)");
		host = rdt_map_get(&boots->hosts, name);
		if (!host)
			RDT_NOTE(boots->notes, RDT_NOTE_TOO_MANY_HOSTS, .limit = RDT_MAX_HOSTS);
	}
	if (host)
		return host;
	host = RDT_NEW(boots->heap, struct rdt_host);
	host->name = (struct rdt_str){ rdt_strdup(boots->heap, name), name.len };
	host->log.host = host->trace.host = host->old.host = host;
	host->trace.trace = true;
	host->calendar = boots->calendar;
	host->last_message.heap = boots->heap;
	rdt_map_put(&boots->hosts, name, host);
	return host;
}

void rdt_boots_begin(struct rdt_boots *boots, uint32_t source, struct rdt_str host)
{
	boots->source = source;
	boots->host = boots->default_host = host_named(boots, host);
	boots->boot_announced = boots->in_trace = boots->paste.parted = false;
	boots->paste.first.len = boots->paste.next.len = boots->paste.clocks = 0;
}

static void end_scope(struct rdt_boots *boots, struct rdt_scope *scope)
{
	if (!scope || !scope->heap)
		return;
	boots->sink.scope_end(boots->sink.self, scope);
	rdt_heap_free(scope->heap);
	scope->heap = NULL;
	memset((void *)scope->slots, 0, sizeof(scope->slots));
}

static struct rdt_stretch *stretch_of(const struct rdt_boots *boots,
                                      const struct rdt_timeline *timeline)
{
	return &boots->stretches.at[timeline->stretch - 1];
}

static void restart(struct rdt_boots *boots, struct rdt_timeline *timeline, uint32_t boot)
{
	struct rdt_host *host = timeline->host;

	end_scope(boots, timeline->scope);
	rdt_vec_push(boots->heap, &boots->stretches,
	             (struct rdt_stretch){ .host = host,
	                                   .boot = boot,
	                                   .before = host->last_stretch,
	                                   .is_old = timeline == &host->old });
	host->last_stretch = (uint32_t)boots->stretches.count;
	*timeline = (struct rdt_timeline){ .host = host,
		                           .stretch = host->last_stretch,
		                           .trace = timeline->trace,
		                           .boot = boot,
		                           .source = boots->source };
	rdt_clock_init(&timeline->clock);
}

static void begin_boot(struct rdt_boots *boots, struct rdt_host *host)
{
	struct rdt_timeline *trace = &host->trace;

	restart(boots, &host->log, host->log.boot + 1);
	if (!trace->boot || trace->boot == host->log.boot)
		return;
	/* A trace in a file of its own goes with the last boot, whichever file comes first. */
	if (trace->source == boots->source) {
		restart(boots, trace, 0);
		return;
	}
	trace->boot = stretch_of(boots, trace)->boot = host->log.boot;
	if (trace->scope)
		trace->scope->boot = trace->boot;
}

void rdt_boots_open(struct rdt_boots *boots, struct rdt_timeline *timeline)
{
	struct rdt_scope *scope = RDT_NEW(boots->heap, struct rdt_scope);

	*scope = (struct rdt_scope){
		.id = (uint32_t)boots->scopes.count + 1,
		.host = rdt_host_name(timeline->host),
		.boot = timeline->boot,
		.trace = timeline->trace,
		.first_source = boots->source,
		.logged_us = RDT_UNKNOWN,
		.now_us = RDT_UNKNOWN,
		.wall_offset_us = RDT_UNKNOWN,
		.wake_us = INT64_MAX,
		.heap = rdt_heap_child(boots->heap),
	};
	scope->part = stretch_of(boots, timeline)->is_old ? scope->id : 0;
	rdt_vec_push(boots->heap, &boots->scopes, scope);
	timeline->scope = stretch_of(boots, timeline)->scope = scope;
}

static void move_stretch(struct rdt_boots *boots, const struct rdt_timeline *to)
{
	struct rdt_stretch *stretch = stretch_of(boots, to);
	uint32_t *link = &stretch->host->last_stretch;

	while (*link != to->stretch)
		link = &boots->stretches.at[*link - 1].before;
	*link = stretch->before;
	stretch->host = to->host;
	stretch->before = to->host->last_stretch;
	to->host->last_stretch = to->stretch;
}

static void hand_over(struct rdt_boots *boots, struct rdt_timeline *from, struct rdt_timeline *to)
{
	struct rdt_timeline unused = *to;

	if (to->boot || from->boot != 1)
		return;
	*to = *from;
	to->host = unused.host;
	unused.host = from->host;
	*from = unused;
	move_stretch(boots, to);
	if (to->scope)
		to->scope->host = rdt_host_name(to->host);
}

/* The lines above the first that names a host are that host's, as is a trace given with them. */
static void switch_host(struct rdt_boots *boots, struct rdt_str name)
{
	struct rdt_host *host = host_named(boots, name), *unnamed = boots->default_host;

	if (boots->host == unnamed && !unnamed->named && host != unnamed) {
		if (unnamed->log.source == boots->source)
			hand_over(boots, &unnamed->log, &host->log);
		hand_over(boots, &unnamed->trace, &host->trace);
	}
	unnamed->names_several |= unnamed->named && unnamed->named != host;
	unnamed->named = host;
	boots->host = host;
}

static void change_machine(struct rdt_boots *boots, struct rdt_machine_change change)
{
	if (change.from.len)
		switch_host(boots, change.from);
	if (change.to.len)
		switch_host(boots, change.to);
}

static bool banner_starts_boot(const struct rdt_timeline *log, const struct rdt_prefix *banner)
{
	/* A bare banner among the kernel's lines is someone's `cat /proc/version`. */
	if (banner->origin != RDT_ORIGIN_KERNEL)
		return !log->kernel_lines && !log->announced &&
		       (log->banner_seen || log->lines > MAX_BEFORE_BANNER_LINES);
	/* Bare lines before it are prose or the boot loader's. */
	if (!log->kernel_lines)
		return !log->announced && log->clock.now_us > MAX_BEFORE_BACKLOG_US;
	if (log->clock.kernel_us != RDT_UNKNOWN)
		return log->banner_seen || log->clock.kernel_us > MAX_BEFORE_BANNER_US;
	return log->banner_seen || log->kernel_lines > MAX_BEFORE_BANNER_LINES ||
	       log->clock.now_us > MAX_BEFORE_BANNER_US;
}

static bool steps_back(const struct rdt_timeline *timeline, const struct rdt_prefix *prefix)
{
	const struct rdt_clock *clock = &timeline->clock;

	/* A program's stamp says when the journal got its line, and those come in any order. */
	if (prefix->kernel_us == RDT_UNKNOWN || prefix->origin == RDT_ORIGIN_PROGRAM)
		return false;
	if (clock->since_boot)
		return prefix->kernel_us + RDT_MAX_STEP_BACK_US < clock->kernel_us;
	/* The dates so far span more time than this kernel has been up. */
	return prefix->kernel_us + MAX_BEFORE_BACKLOG_US < clock->now_us;
}

static bool shows_reboot(const struct rdt_boots *boots, const struct rdt_timeline *log,
                         const struct rdt_prefix *prefix, uint64_t boot_id, bool banner)
{
	if (!log->boot)
		return true;
	if (boot_id && log->boot_id)
		return boot_id != log->boot_id;
	if (boots->boot_announced)
		return log->prefixed_lines || log->banner_seen;
	return steps_back(log, prefix) || (banner && banner_starts_boot(log, prefix));
}

static struct rdt_timeline *find_boot(struct rdt_boots *boots, struct rdt_host *host,
                                      const struct rdt_prefix *prefix,
                                      const struct rdt_placing *placing)
{
	bool is_old = placing->later_log && rdt_history_is_old(host, prefix, placing);
	struct rdt_timeline *log = is_old ? &host->old : &host->log;
	uint64_t boot_id = placing->boot_id.len ? rdt_quick_hash(0, placing->boot_id) | 1 : 0;
	bool banner = prefix->origin != RDT_ORIGIN_PROGRAM && rdt_is_banner(prefix->message);
	bool reboots = shows_reboot(boots, log, prefix, boot_id, banner);
	uint32_t old_boot =
		is_old ? rdt_history_next_boot(boots, host, prefix, placing, reboots) : 0;

	if (old_boot)
		restart(boots, log, old_boot);
	else if (reboots && !is_old)
		begin_boot(boots, host);
	if (banner || boots->boot_announced)
		stretch_of(boots, log)->from_start = true;
	if (boot_id)
		log->boot_id = boot_id;
	log->announced |= boots->boot_announced;
	boots->boot_announced = false;
	/* A bare banner above the kernel's first line was pasted, and the real one may follow. */
	if (prefix->origin == RDT_ORIGIN_KERNEL)
		log->banner_seen = banner || (log->banner_seen && log->kernel_lines);
	else if (banner && !log->kernel_lines)
		log->banner_seen = true;
	log->kernel_lines += prefix->origin == RDT_ORIGIN_KERNEL;
	return log;
}

static struct rdt_timeline *find_trace(struct rdt_boots *boots, const struct rdt_prefix *prefix)
{
	struct rdt_host *host = boots->host;

	if (host == boots->default_host && host->named && !host->names_several)
		host = host->named;
	if (!host->trace.boot || steps_back(&host->trace, prefix))
		restart(boots, &host->trace, host->log.boot ? host->log.boot : 1);
	return &host->trace;
}

static bool is_trace_line(struct rdt_boots *boots, const struct rdt_prefix *prefix,
                          const struct rdt_notice *notice)
{
	if (prefix->origin == RDT_ORIGIN_UNKNOWN && notice->kind != RDT_NOTICE_TRACE_HEADING)
		return boots->in_trace && rdt_may_continue_trace(prefix->message);
	boots->in_trace =
		prefix->origin == RDT_ORIGIN_TRACE || notice->kind == RDT_NOTICE_TRACE_HEADING;
	return boots->in_trace;
}

struct rdt_timeline *rdt_boots_place(struct rdt_boots *boots, struct rdt_prefix *prefix,
                                     const struct rdt_notice *notice,
                                     const struct rdt_placing *placing)
{
	if (rdt_machines_may_change(boots, prefix, notice))
		change_machine(boots, rdt_machines_read(boots, prefix, notice, placing));
	if (prefix->host.len && !rdt_str_equal(prefix->host, boots->host->name))
		switch_host(boots, prefix->host);

	struct rdt_host *host = boots->host;
	bool dated = prefix->wall.local_us != RDT_UNKNOWN;

	boots->boot_announced |= placing->announced;
	if (placing->later_log)
		rdt_history_resume(host, placing->later_log);
	if (dated)
		rdt_calendar_complete(&host->calendar, &prefix->wall);

	struct rdt_timeline *timeline = is_trace_line(boots, prefix, notice)
	                                        ? find_trace(boots, prefix)
	                                        : find_boot(boots, host, prefix, placing);

	if (dated && timeline->clock.wall.local_us == RDT_UNKNOWN) {
		stretch_of(boots, timeline)->first = prefix->wall;
		stretch_of(boots, timeline)->dated = true;
	}
	timeline->lines++;
	timeline->prefixed_lines += prefix->layers != 0;
	return timeline;
}

void rdt_boots_finish(struct rdt_boots *boots)
{
	rdt_vec_each(scope, &boots->scopes)
		end_scope(boots, *scope);
}
