#include "analysis/machine/machine.h"

#include "log/source/kmsg.h"
#include "log/source/stream.h"
#include "rules/rule.h"
#include "util/clock.h"

#include <poll.h>
#include <sys/utsname.h>
#include <unistd.h>

#define MAX_LIMITS_BYTES 16384

static void read_kernel_log(struct rdt_heap *heap, struct rdt_machine *machine)
{
	struct rdt_buf log = { .heap = heap };
	int error = rdt_kmsg_copy(&log);

	machine->kernel_log = rdt_buf_str(&log);
	machine->uptime_us = rdt_monotonic_us();
	if (!error)
		return;
	machine->no_log =
		rdt_format(heap, "could not read the kernel's log from %s: %s; %s", RDT_KMSG_PATH,
	                   strerror(error),
	                   geteuid() ? "run this as root, or name a log file" : "name a log file");
	rdt_vec_push(heap, &machine->remarks, machine->no_log);
}

static struct rdt_str read_limits(struct rdt_heap *heap)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_stream_context context = { 0 };
	struct rdt_buf text = { .heap = heap };

	(void)rdt_stream_copy(rdt_stream_of_path(scratch, &context, RDT_LIMITS_PATH), &text,
	                      MAX_LIMITS_BYTES);
	rdt_heap_free(scratch);
	return rdt_buf_str(&text);
}

static void sample(struct rdt_sysfs *sysfs, const struct rdt_machine_settings *settings)
{
	int64_t due_us = rdt_monotonic_us() + settings->watch_us;

	rdt_sysfs_sample(sysfs, !settings->no_counters);
	if (!settings->watch_us)
		return;
	while (rdt_monotonic_us() < due_us)
		(void)poll(NULL, 0, rdt_sooner_ms(-1, due_us));
	rdt_sysfs_sample(sysfs, !settings->no_counters);
}

static void read_state(struct rdt_heap *heap, struct rdt_machine *machine,
                       const struct rdt_machine_settings *settings)
{
	struct rdt_sysfs *sysfs = machine->sysfs;

	if (sysfs->devices.count || sysfs->virtual_functions.count) {
		sample(sysfs, settings);
	} else if (sysfs->unread) {
		machine->no_devices = rdt_sysfs_remarks(sysfs).at[0];
	} else {
		machine->no_devices = rdt_format(
			heap, "no RDMA device in %s/class/infiniband; %s",
			machine->is_running ? RDT_SYSFS_PATH : settings->sysfs,
			machine->is_running ? "if there is an adapter, see whether its driver is "
					      "loaded: lspci -k"
					    : "--sysfs takes a folder that stands for /sys");
	}
	if (machine->no_devices) {
		rdt_vec_push(heap, &machine->remarks, machine->no_devices);
		return;
	}
	struct rdt_names remarks = rdt_sysfs_remarks(sysfs);

	rdt_vec_each(remark, &remarks)
		rdt_vec_push(heap, &machine->remarks, *remark);
	/* The limit on locked memory does not bind root, so root's says nothing. */
	if (machine->is_running && geteuid())
		machine->limits = read_limits(heap);
}

struct rdt_machine *rdt_machine_read(struct rdt_analysis *analysis, bool with_kernel_log)
{
	const struct rdt_machine_settings *settings = &analysis->settings.machine;
	struct rdt_heap *heap = analysis->heap;
	struct rdt_machine *machine = RDT_NEW(heap, struct rdt_machine);
	struct utsname system;

	if (settings->no_state && (settings->sysfs || settings->watch_us))
		rdt_raise(heap, -EDOM, "--no-state reads no sysfs, so it cannot go with --%s",
		          settings->sysfs ? "sysfs" : "watch");
	machine->knowledge = analysis->rules->set->machine;
	machine->is_running = !settings->sysfs;
	machine->uptime_us = RDT_UNKNOWN;
	machine->host = analysis->settings.host;
	if (machine->is_running && !uname(&system) && *system.nodename) {
		if (analysis->redactor)
			rdt_redactor_learn_host(analysis->redactor, system.nodename);
		if (!machine->host)
			machine->host = rdt_format(heap, "%.*s", (int)strcspn(system.nodename, "."),
			                           system.nodename);
	}
	rdt_analysis_learn_path(analysis, settings->sysfs);
	if (!settings->no_state)
		machine->sysfs = rdt_sysfs_open(heap, &machine->knowledge,
		                                settings->sysfs ? settings->sysfs : RDT_SYSFS_PATH);
	/* First, so that it lacks what a driver logs when it refuses a counter. */
	if (machine->is_running && with_kernel_log)
		read_kernel_log(heap, machine);
	if (machine->sysfs)
		read_state(heap, machine, settings);
	return machine;
}
