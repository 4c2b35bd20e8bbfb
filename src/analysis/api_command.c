/* The analysis of a command that the caller runs: the log meanwhile, and then its own output. */
#include "analysis/handle.h"
#include "log/source/follow.h"
#include "log/source/kmsg.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#define BLOCK_BYTES 65536
#define MAX_LAST_BLOCKS 16384

struct rdt_command {
	struct rdt_command_result result;
	const char *log;
	struct rdt_follower *follower; /* NULL once it has ended or failed */
	enum rdt_follow_state log_state;
	FILE *spool; /* keeps the output until the log has been read */
	struct stream {
		struct rdt_buf line; /* kept until it is whole, so that the two do not mix */
		struct rdt_redacted_stream shown;
	} streams[2];
};

static void close_file(void *file)
{
	(void)fclose(file);
}

static FILE *open_spool(struct rdt_heap *heap)
{
	const char *folder = rdt_str_of(getenv("TMPDIR")).len ? getenv("TMPDIR") : "/tmp";
	char *path = rdt_format(heap, "%s/rdmatriage-XXXXXX", folder);
	int fd = mkostemp(path, O_CLOEXEC);

	if (fd < 0)
		rdt_raise(heap, -errno, "cannot keep the command's output in %s: %s", folder,
		          strerror(errno));
	(void)unlink(path);
	FILE *spool = fdopen(fd, "w+");

	if (!spool) {
		(void)close(fd);
		rdt_raise_nomem(heap);
	}
	rdt_defer(heap, close_file, spool);
	return spool;
}

static void learn_record(void *redactor, const struct rdt_record *record)
{
	rdt_redactor_learn_line(redactor, rdt_str_of(record->scope->host), record->line.text,
	                        record->message);
}

static void begin(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_settings *settings = &analysis->settings;
	struct rdt_heap *heap = analysis->heap;
	struct rdt_command *command = analysis->command = RDT_NEW(heap, struct rdt_command);
	struct utsname machine;

	settings->gate = true;
	struct rdt_pipeline_options options = rdt_analysis_start(analysis, RDT_STAGE_COMMAND, true);

	/* Output is shown at once, so names are learnt as early as they can be. */
	if (analysis->redactor) {
		options.observe = learn_record;
		options.observer = analysis->redactor;
		rdt_redactor_learn_host(analysis->redactor, settings->host);
		if (!uname(&machine))
			rdt_redactor_learn_host(analysis->redactor, machine.nodename);
	}
	analysis->pipeline = rdt_pipeline_new(heap, analysis->rules->set, &options);
	command->result.name = rdt_text_copy(heap, call->name);
	command->log = settings->log ? settings->log : RDT_KMSG_PATH;
	command->follower =
		rdt_follow_open(heap, rdt_pipeline_reader(analysis->pipeline),
	                        rdt_pipeline_notes(analysis->pipeline),
	                        (struct rdt_follow_options){ command->log, settings->host, true });
	command->spool = open_spool(heap);
	command->streams[0].line.heap = command->streams[1].line.heap = heap;
}

int rdt_command_begin(struct rdt_analysis *analysis, const char *name)
{
	if (!name)
		return rdt_analysis_refuse(analysis, -EINVAL, "a command needs a name");
	return rdt_analysis_advance(RDT_STAGE_OPEN, begin,
	                            (struct rdt_call){ .analysis = analysis, .name = name });
}

static void feed_log(void *arg)
{
	struct rdt_command *command = arg;

	command->log_state = rdt_follow_feed(command->follower);
}

/* Trouble with the log must not cut the command short. */
static void read_log(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_command *command = analysis->command;

	if (command->follower && rdt_try(analysis->heap, feed_log, command)) {
		command->log_state = RDT_FOLLOW_ENDED;
		rdt_analysis_warn_damage(analysis, rdt_heap_error(analysis->heap));
	}
	if (command->log_state == RDT_FOLLOW_ENDED)
		command->follower = NULL;
}

int rdt_command_follow(struct rdt_analysis *analysis, int *fd, int *timeout_ms)
{
	int code = rdt_analysis_advance(RDT_STAGE_COMMAND, read_log,
	                                (struct rdt_call){ .analysis = analysis });
	const struct rdt_follower *follower = code ? NULL : analysis->command->follower;

	*fd = follower ? rdt_follow_fd(follower) : -1;
	if (follower && analysis->command->log_state == RDT_FOLLOW_MORE)
		*timeout_ms = 0;
	else
		*timeout_ms = follower && rdt_follow_is_file(follower) ? RDT_FOLLOW_POLL_MS : -1;
	return code;
}

static void spool_line(FILE *spool, struct rdt_buf *line, struct rdt_str end)
{
	(void)fwrite(rdt_buf_str(line).ptr, 1, line->len, spool);
	(void)fwrite(end.ptr, 1, end.len, spool);
	line->len = 0;
}

static void take_output(struct rdt_call *call)
{
	struct rdt_command *command = call->analysis->command;
	struct rdt_redactor *redactor = call->analysis->redactor;
	struct stream *stream = &command->streams[call->number];
	struct rdt_str bytes = call->bytes, *shown = call->answer;

	if (!bytes.len) {
		if (redactor)
			*shown = rdt_redact_stream_end(redactor, &stream->shown);
		return;
	}
	const char *last = memrchr(bytes.ptr, '\n', bytes.len);
	size_t whole = last ? (size_t)(last - bytes.ptr) + 1 : 0;

	*shown = redactor ? rdt_redact_stream(redactor, &stream->shown, bytes) : bytes;
	if (whole || stream->line.len > BLOCK_BYTES)
		spool_line(command->spool, &stream->line, (struct rdt_str){ bytes.ptr, whole });
	rdt_buf_add(&stream->line, rdt_str_skip(bytes, whole));
}

int rdt_command_output(struct rdt_analysis *analysis, bool is_stderr, const char **bytes,
                       size_t *len_bytes)
{
	struct rdt_str shown = RDT_STR("");
	struct rdt_call call = { .analysis = analysis,
		                 .number = is_stderr,
		                 .bytes = { *bytes, *len_bytes },
		                 .answer = &shown };

	if (*len_bytes && !*bytes && !analysis->failure)
		return rdt_refuse(analysis->heap, -EINVAL, "the bytes of output are NULL");
	int code = rdt_analysis_advance(RDT_STAGE_COMMAND, take_output, call);

	*bytes = shown.ptr;
	*len_bytes = shown.len;
	return code;
}

static void read_rest_of_log(struct rdt_call *call)
{
	const struct rdt_command *command = call->analysis->command;
	const char *problem = NULL;
	int blocks = 0;

	do
		read_log(call);
	while (command->log_state == RDT_FOLLOW_MORE && ++blocks < MAX_LAST_BLOCKS);
	if (command->log_state == RDT_FOLLOW_MORE)
		problem = rdt_format(call->scratch, "%s grows faster than it can be read",
		                     command->log);
	else if (command->follower && !rdt_follow_found(command->follower))
		problem = rdt_format(call->scratch, "%s: %s", command->log, strerror(ENOENT));
	if (problem)
		rdt_analysis_warn_damage(call->analysis, problem);
}

static void feed_output(const struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_command *command = analysis->command;
	struct rdt_reader *reader = rdt_pipeline_reader(analysis->pipeline);
	char *block = rdt_alloc(call->scratch, BLOCK_BYTES);

	for (size_t i = 0; i < RDT_COUNT(command->streams); i++)
		if (command->streams[i].line.len)
			spool_line(command->spool, &command->streams[i].line, RDT_STR("\n"));
	rdt_reader_end(reader);
	rdt_pipeline_end_tests(analysis->pipeline);
	rdt_reader_begin(reader, "output", analysis->settings.host)->live = true;
	rdt_reader_accept_binary(reader);
	bool failed = fflush(command->spool) || fseek(command->spool, 0, SEEK_SET);

	for (size_t got; !failed && (got = fread(block, 1, BLOCK_BYTES, command->spool));)
		rdt_reader_feed(reader, (struct rdt_str){ block, got });
	int error = errno ? errno : EIO;

	if (failed || ferror(command->spool))
		rdt_raise(analysis->heap, -error, "cannot keep the output of %s: %s",
		          command->result.name, strerror(error));
	rdt_reader_end(reader);
}

static void end(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_command_result *result = &analysis->command->result;
	int status = (int)call->number;

	read_rest_of_log(call);
	feed_output(call);
	if (WIFSIGNALED(status))
		result->failure = rdt_format(analysis->heap, "was killed by signal %d (%s)",
		                             WTERMSIG(status), strsignal(WTERMSIG(status)));
	else if (WEXITSTATUS(status))
		result->failure =
			rdt_format(analysis->heap, "exited with status %d", WEXITSTATUS(status));
	analysis->settings.policy.command = result;
	analysis->stage = RDT_STAGE_RAN;
}

int rdt_command_end(struct rdt_analysis *analysis, int wait_status)
{
	return rdt_analysis_advance(
		RDT_STAGE_COMMAND, end,
		(struct rdt_call){ .analysis = analysis, .number = wait_status });
}
