/* Saves a machine's state, its logs and the output of its tools as one archive. */
#include "analysis/machine/machine.h"

#include "core/log_names.h"
#include "log/source/content.h"
#include "log/source/machine/tarball.h"
#include "log/source/machine/tool.h"
#include "log/source/operands.h"
#include "log/source/unpack/unpack.h"
#include "util/text.h"

#include <sys/utsname.h>

#define MAX_LOGS_MIB 512
#define MAX_COMPLAINT_BYTES 200

struct collection {
	struct rdt_analysis *analysis;
	struct rdt_heap *heap;
	struct rdt_machine *machine;
	RDT_VEC(struct rdt_tar_member) members;
	struct rdt_map names;
	struct rdt_buf manifest;
	struct rdt_names stuck; /* programs that ran out of time */
	size_t log_bytes;
};

/* A second file of the same name gets a folder of its own. */
static void add_member(struct collection *collection, const char *name, struct rdt_str text)
{
	const char *unique = name;

	if (!text.len)
		return;
	for (size_t i = 2; rdt_map_get(&collection->names, rdt_str_of(unique)); i++)
		unique = rdt_format(collection->heap, "%zu/%s", i, name);
	rdt_map_put(&collection->names, rdt_str_of(unique), collection);
	rdt_vec_push(collection->heap, &collection->members,
	             (struct rdt_tar_member){ unique, text });
}

static struct rdt_str read_log(struct collection *collection, const char *path)
{
	struct rdt_heap *heap = collection->heap, *scratch = rdt_heap_child(heap);
	struct rdt_stream_context context = { 0 };
	struct rdt_buf text = { .heap = heap };

	if (S_ISDIR(rdt_input_check(heap, path).st_mode))
		rdt_raise(heap, -EISDIR, "%s is a folder; name the logs in it", path);
	struct rdt_unpacker *unpacker =
		rdt_unpack(scratch, rdt_stream_of_path(scratch, &context, path), 0);

	if (!rdt_stream_copy(rdt_unpack_text(unpacker), &text,
	                     ((size_t)MAX_LOGS_MIB << 20) - collection->log_bytes))
		rdt_raise(heap, -EFBIG, "with %s the logs are over %d MiB; name fewer, or a part",
		          path, MAX_LOGS_MIB);
	if (rdt_unpack_at_archive(unpacker))
		rdt_raise(heap, -EINVAL, "%s is an archive; unpack it, and name the logs in it",
		          path);
	if (rdt_unpack_damage(unpacker))
		rdt_raise(heap, -EIO, "cannot read %s: %s", path, rdt_unpack_damage(unpacker));
	/* Names in binary data, or in UTF-16, would not be found. */
	if (collection->analysis->redactor && text.len && memchr(text.ptr, '\0', text.len))
		rdt_raise(heap, -EINVAL, "%s is not plain text, so --redact cannot cover it", path);
	rdt_heap_free(scratch);
	collection->log_bytes += text.len;
	return rdt_buf_str(&text);
}

static const char *member_name(struct rdt_heap *heap, const char *path)
{
	const char *name = rdt_path_is_stdin(path) ? "stdin.log" : basename(path);
	const char *ending = strrchr(name, '.');

	return ending && rdt_log_name_of(name).packed
	               ? rdt_format(heap, "%.*s", (int)(ending - name), name)
	               : name;
}

static void add_logs(struct collection *collection)
{
	rdt_vec_each(path, &collection->analysis->paths) {
		rdt_analysis_learn_path(collection->analysis, *path);
		add_member(collection, member_name(collection->heap, *path),
		           read_log(collection, *path));
	}
}

/* As a string of YAML. */
static const char *quoted(struct rdt_heap *heap, const char *text)
{
	struct rdt_buf out = { .heap = heap };

	for (const char *c = rdt_text_safe(heap, text); *c; c++) {
		if (*c == '\'')
			rdt_buf_putc(&out, *c);
		rdt_buf_putc(&out, *c);
	}
	return rdt_format(heap, "'%s'", rdt_buf_cstr(&out));
}

static const char *describe_end(struct rdt_heap *heap, struct rdt_tool_run *run, int64_t limit_us)
{
	const char *errors = rdt_buf_cstr(&run->errors);
	size_t len = strcspn(errors, "\n");

	switch (run->end) {
	case RDT_TOOL_SUCCEEDED:
		return "ok";
	case RDT_TOOL_MISSING:
		return "not installed";
	case RDT_TOOL_TOO_SLOW:
		return rdt_format(heap, "stopped after %g s", (double)limit_us / 1e6);
	case RDT_TOOL_TOO_LONG:
		return rdt_format(heap, "stopped after %d MiB", RDT_MAX_TOOL_MIB);
	case RDT_TOOL_FAILED:
		break;
	}
	/* Part of a line might end in part of a name, which redaction would not know. */
	return len && len <= MAX_COMPLAINT_BYTES
	               ? rdt_format(heap, "failed: %.*s", (int)len, errors)
	               : "failed";
}

/* Its complaints go to the manifest: a tool that does not suit an adapter shows no fault. */
static bool run_command(struct collection *collection, const char *command, struct rdt_buf *output)
{
	struct rdt_heap *heap = collection->heap;
	int64_t limit_us = collection->analysis->settings.machine.tool_limit_us;
	const char *program = rdt_format(heap, "%.*s", (int)strcspn(command, " "), command);
	const char *end = "not run, as it was stopped before";
	struct rdt_tool_run run = { .end = RDT_TOOL_FAILED };

	if (!rdt_names_have(&collection->stuck, program)) {
		run = rdt_tool_run(heap, command, limit_us);
		end = describe_end(heap, &run, limit_us);
	}
	if (run.end == RDT_TOOL_TOO_SLOW || run.end == RDT_TOOL_TOO_LONG) {
		rdt_vec_push(heap, &collection->stuck, program);
		rdt_analysis_warn(collection->analysis, rdt_format(heap, "%s: %s", command, end));
	}
	rdt_buf_printf(&collection->manifest, "  %s: %s\n", quoted(heap, command),
	               quoted(heap, end));
	if (run.output.len) {
		rdt_buf_printf(output, "$ %s\n", command);
		rdt_buf_add(output, rdt_buf_str(&run.output));
		if (output->ptr[output->len - 1] != '\n')
			rdt_buf_putc(output, '\n');
	}
	rdt_buf_free(&run.output);
	rdt_buf_free(&run.errors);
	return run.end != RDT_TOOL_MISSING;
}

/* One for each device or interface, if the command has a place for it. */
static struct rdt_names commands_of(const struct collection *collection, const char *command)
{
	const struct rdt_sysfs *sysfs = collection->machine->sysfs;
	const char *device = strstr(command, "{device}");
	const char *place = device ? device : strstr(command, "{interface}");
	struct rdt_heap *heap = collection->heap;
	struct rdt_names commands = { 0 };

	if (!place) {
		rdt_vec_push(heap, &commands, command);
		return commands;
	}
	rdt_vec_each(name, device ? &sysfs->devices : &sysfs->interfaces)
		rdt_vec_push(heap, &commands,
		             rdt_format(heap, "%.*s%s%s", (int)(place - command), command, *name,
		                        place + strcspn(place, "}") + 1));
	return commands;
}

static void add_tools(struct collection *collection)
{
	struct rdt_redactor *redactor = collection->analysis->redactor;
	struct rdt_heap *heap = collection->heap;
	struct utsname system;

	if (!uname(&system))
		rdt_buf_printf(&collection->manifest, "kernel: %s\n",
		               quoted(heap, rdt_redacted(redactor, heap, rdt_redact_version,
		                                         system.release)));
	rdt_buf_puts(&collection->manifest, "tools:\n");
	rdt_vec_each(tool, &collection->machine->knowledge.tools) {
		struct rdt_names commands = commands_of(collection, tool->command);
		struct rdt_buf output = { .heap = heap };

		rdt_vec_each(command, &commands)
			if (!run_command(collection, *command, &output))
				break;
		add_member(collection, rdt_format(heap, "%s.txt", tool->name),
		           rdt_buf_str(&output));
	}
}

static void add_machine(struct collection *collection)
{
	struct rdt_machine *machine = collection->machine;
	struct rdt_redactor *redactor = collection->analysis->redactor;
	struct rdt_heap *heap = collection->heap;
	struct rdt_buf *manifest = &collection->manifest;

	rdt_buf_printf(manifest, "collected_by: rdmatriage %s\nredacted: %s\nremarks:\n",
	               RDT_VERSION, redactor ? "true" : "false");
	rdt_vec_each(remark, &machine->remarks) {
		rdt_analysis_warn(collection->analysis, *remark);
		rdt_buf_printf(
			manifest, "  - %s\n",
			quoted(heap, rdt_redacted(redactor, heap, rdt_redact_note, *remark)));
	}
	add_member(collection, "kmsg", machine->kernel_log);
	add_member(collection, "sysfs.txt", rdt_buf_str(&machine->sysfs->listing));
	add_member(collection, "limits.txt", machine->limits);
	if (machine->is_running)
		add_tools(collection);
	add_member(collection, "manifest.yaml", rdt_buf_str(manifest));
}

/* The first `logs` members have names that the user chose. */
static void redact(struct collection *collection, size_t logs)
{
	struct rdt_redactor *redactor = collection->analysis->redactor;

	rdt_redactor_learn_host(redactor, collection->machine->host);
	rdt_vec_each(member, &collection->members)
		rdt_redactor_learn_file(redactor, member->text);
	for (size_t i = 0; i < collection->members.count; i++) {
		struct rdt_tar_member *member = &collection->members.at[i];
		struct rdt_buf text = { .heap = collection->heap };

		rdt_redact_file(redactor, &text, member->text);
		member->text = rdt_buf_str(&text);
		if (i < logs)
			member->name = rdt_redacted(redactor, collection->heap, rdt_redact_path,
			                            member->name);
	}
}

/* The folder's name tells a later scan whose files these are. */
static const char *top_folder(const struct collection *collection)
{
	const char *host = collection->machine->host;

	if (!host || strchr(host, '/') || *host == '.')
		return "machine";
	return rdt_redacted(collection->analysis->redactor, collection->heap, rdt_redact_host,
	                    host);
}

static void collect(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_heap *heap = rdt_call_heap(call);
	struct collection collection = { analysis, heap, .names.heap = heap,
		                         .manifest.heap = heap };

	if (analysis->settings.machine.no_state)
		rdt_raise(heap, -EDOM, "--no-state would leave nothing to collect");
	analysis->stage = RDT_STAGE_TAKEN;
	add_logs(&collection);
	size_t logs = collection.members.count;

	collection.machine = rdt_machine_read(analysis, true);
	if (collection.machine->no_devices && !collection.machine->is_running && !logs)
		rdt_raise(heap, -ENODEV, "%s", collection.machine->no_devices);
	add_machine(&collection);
	const char *folder = top_folder(&collection);

	if (analysis->redactor)
		redact(&collection, logs);
	rdt_tarball_write(heap, folder, collection.members.at, collection.members.count, call->out);
}

int rdt_analysis_collect(struct rdt_analysis *analysis, FILE *out)
{
	return rdt_analysis_advance(RDT_STAGE_OPEN, collect,
	                            (struct rdt_call){ .analysis = analysis, .out = out });
}
