#include "input/file.h"

#include "input/ahead.h"
#include "input/recorder.h"
#include "input/survey.h"
#include "record/overlap.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_NAMED_IN_NOTE 12

struct run {
	struct rdt_heap *heap;
	struct rdt_reader *reader;
	struct rdt_notes *notes;
	const char *host; /* for every input, or NULL */
	struct rdt_stream_context context;
	struct rdt_ahead *ahead; /* NULL if the reader does not read ahead */
	size_t room_bytes;       /* for holding members */
	struct rdt_names troubles;
};

/* The command line, a folder or an archive: where some inputs are. */
struct place {
	struct run *run;
	const struct place *outer;     /* NULL for the command line */
	const struct rdt_input *input; /* what it is in `outer` */
	const struct rdt_input *end;   /* of the inputs that it is among */
	const char *host;
	unsigned layers;
	struct rdt_str piped; /* all of an archive that cannot be read twice */
	struct cursor *cursor;
};

/* An archive that has been opened again, for the members that were not held. */
struct cursor {
	struct rdt_heap *owner, *heap;
	struct rdt_archive *archive;
	size_t member;
};

static bool is_stdin(const char *path)
{
	return !strcmp(path, RDT_STDIN_PATH);
}

static const char *spoken(const char *path)
{
	return is_stdin(path) ? "standard input" : path;
}

static _Noreturn void fail(struct rdt_heap *heap, const char *path, int error)
{
	rdt_raise(heap, -error, "cannot read %s: %s", spoken(path), strerror(error));
}

struct stat rdt_input_check(struct rdt_heap *heap, const char *path)
{
	struct stat status;

	if (is_stdin(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status))
		fail(heap, path, errno);
	if (!is_stdin(path) && faccessat(AT_FDCWD, path, R_OK, AT_EACCESS))
		fail(heap, path, errno);
	return status;
}

static void check_expansion(const struct run *run, const char *path)
{
	if (run->context.over_limit)
		rdt_raise(run->heap, -EFBIG,
		          "%s expands past the limit of %d GiB plus %d times its size; if it is a "
		          "real log, unpack it into a pipe",
		          spoken(path), RDT_EXPANSION_GIB, RDT_EXPANSION_RATIO);
}

static void add_trouble(struct run *run, const char *path, const char *why)
{
	if (run->troubles.count >= RDT_MAX_NOTES)
		return;
	const char *text =
		rdt_format(run->heap, RDT_UNREAD_NOTE "%s (%s), so the report is incomplete.",
	                   spoken(path), why);

	rdt_note(run->notes, "%s", text);
	rdt_vec_push(run->heap, &run->troubles, text);
}

static struct rdt_stream *open_input(struct rdt_heap *heap, const struct place *place,
                                     const struct rdt_input *input);

static void rewind_archive(const struct place *place)
{
	struct cursor *cursor = place->cursor;
	const char *path = place->input->path;
	unsigned layers = 0;

	rdt_heap_free(cursor->heap);
	cursor->heap = rdt_heap_child(cursor->owner);
	cursor->member = 0;
	struct rdt_stream *stream =
		place->piped.ptr
			? rdt_stream_of_bytes(cursor->heap, &place->run->context, place->piped)
			: open_input(cursor->heap, place->outer, place->input);

	cursor->archive = rdt_archive_open(cursor->heap,
	                                   rdt_unpack(cursor->heap, stream, path, &layers), path);
}

static struct rdt_stream *seek_member(const struct place *place, size_t index)
{
	struct cursor *cursor = place->cursor;
	const struct rdt_member *member;

	if (!cursor->heap || cursor->member >= index)
		rewind_archive(place);
	while ((member = rdt_archive_next(cursor->archive))) {
		cursor->member = member->index;
		if (member->index == index)
			return member->content;
	}
	check_expansion(place->run, place->input->path);
	rdt_raise(cursor->heap, -EIO, "%s changed while it was read", place->input->path);
}

static struct rdt_stream *open_input(struct rdt_heap *heap, const struct place *place,
                                     const struct rdt_input *input)
{
	struct rdt_stream_context *context = &place->run->context;

	if (input->held.ptr)
		return rdt_stream_of_bytes(heap, context, input->held);
	if (input->member)
		return seek_member(place, input->member);
	if (is_stdin(input->path))
		return rdt_stream_of_fd(heap, context, STDIN_FILENO);
	return rdt_stream_of_path(heap, context, input->path);
}

/* For the input's turn, when those after it are next. */
static struct rdt_stream *open_in_turn(struct rdt_heap *heap, const struct place *place)
{
	struct run *run = place->run;

	if (run->ahead && rdt_input_is_named_file(place->input))
		return rdt_ahead_open(run->ahead, heap, &run->context, place->input, place->end);
	if (run->ahead)
		rdt_ahead_pause(run->ahead);
	return open_input(heap, place->outer, place->input);
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

static void note_survey(struct run *run, const struct rdt_survey *survey)
{
	struct rdt_buf names = { .heap = survey->heap };
	size_t read = survey->logs.count, skipped = survey->files - read;

	for (size_t i = 0; i < read && i < MAX_NAMED_IN_NOTE; i++)
		rdt_buf_printf(&names, "%s%s", i ? ", " : "", survey->logs.at[i].folder.ptr);
	if (read > MAX_NAMED_IN_NOTE)
		rdt_buf_printf(&names, " and %zu more", read - MAX_NAMED_IN_NOTE);
	if (skipped)
		rdt_buf_printf(&names, "%sskipped %zu %sfile%s", read ? "; " : "", skipped,
		               read ? "other " : "", plural(skipped));
	if (read)
		rdt_note(run->notes, "From %s, read %s.", spoken(survey->path),
		         rdt_buf_cstr(&names));
	else
		rdt_note(run->notes, "%s holds no logs: %s.", spoken(survey->path),
		         skipped ? rdt_buf_cstr(&names) : "it is empty");
	if (survey->binary_logs)
		rdt_note(run->notes,
		         "Skipped %zu binary log%s, such as %s; make text of one with: %s",
		         survey->binary_logs, plural(survey->binary_logs), survey->binary_log.path,
		         survey->binary_log.why);
	rdt_vec_each(mishap, &survey->unreadable)
		add_trouble(run, mishap->path, mishap->why);
}

static void read_inputs(struct rdt_heap *heap, const struct place *place,
                        const struct rdt_inputs *inputs);

static void read_surveyed(struct place *place, struct rdt_survey *survey)
{
	struct run *run = place->run;
	size_t room_bytes = run->room_bytes;

	check_expansion(run, survey->path);
	rdt_inputs_plan(survey->heap, &survey->logs);
	note_survey(run, survey);
	if (survey->hostname && !place->host)
		place->host = survey->hostname;
	run->room_bytes = survey->room_bytes;
	read_inputs(survey->heap, place, &survey->logs);
	run->room_bytes = room_bytes;
}

static struct rdt_survey new_survey(struct rdt_heap *heap, const struct place *place)
{
	return (struct rdt_survey){ .heap = heap,
		                    .context = &place->run->context,
		                    .path = place->input->path,
		                    .layers = place->layers,
		                    .room_bytes = place->run->room_bytes };
}

static void read_archive(struct rdt_heap *heap, struct place *place, struct rdt_stream *stream,
                         const struct rdt_recorder *pipe)
{
	struct rdt_survey survey = new_survey(heap, place);
	struct cursor cursor = { .owner = heap };

	rdt_survey_archive(&survey, rdt_archive_open(heap, stream, survey.path));
	rdt_vec_each(log, &survey.logs)
		if (pipe && pipe->stopped && !log->held.ptr)
			rdt_raise(
				heap, -EFBIG,
				"%s is past the limit of %d MiB for an archive in a pipe; save it "
				"to a file",
				spoken(survey.path), RDT_MAX_RECORDED_MIB);
	if (pipe)
		place->piped = rdt_buf_str(&pipe->kept);
	place->cursor = &cursor;
	read_surveyed(place, &survey);
	place->cursor = NULL;
}

static void read_log(const struct place *place, struct rdt_stream *stream)
{
	struct run *run = place->run;
	const char *path = place->input->path;
	struct rdt_str block;

	/* A file that was asked for by name and gives nothing leaves no report to make. */
	if (stream->error && !stream->head.len && !place->outer->outer)
		fail(run->heap, path, stream->error);
	if (stream->head.len || !*stream->damage) {
		rdt_reader_begin(run->reader, path, place->host);
		while ((block = rdt_stream_next(stream)).len)
			rdt_reader_feed(run->reader, block);
		check_expansion(run, path);
		rdt_reader_end(run->reader);
	}
	if (*stream->damage)
		add_trouble(run, path, stream->damage);
}

static void read_input(struct rdt_heap *heap, struct place *place)
{
	const struct rdt_input *input = place->input;
	struct stat status = { .st_mode = S_IFREG };
	struct rdt_recorder *pipe = NULL;

	if (!place->outer->outer)
		status = rdt_input_check(heap, input->path);
	if (S_ISDIR(status.st_mode) && !is_stdin(input->path)) {
		struct rdt_survey survey = new_survey(heap, place);

		rdt_survey_folder(&survey);
		read_surveyed(place, &survey);
		return;
	}
	struct rdt_stream *stream = open_in_turn(heap, place);

	if ((is_stdin(input->path) || !S_ISREG(status.st_mode)) &&
	    rdt_content_packing(rdt_stream_head(heap, stream)) != RDT_PLAIN) {
		pipe = rdt_recorder_new(heap, stream);
		stream = &pipe->stream;
	}
	stream = rdt_unpack(heap, stream, input->path, &place->layers);
	if (rdt_is_archive(rdt_content_packing(stream->head))) {
		read_archive(heap, place, stream, pipe);
		return;
	}
	if (pipe)
		pipe->stopped = true;
	read_log(place, stream);
}

static const char *host_of(struct rdt_heap *heap, const struct place *place,
                           const struct rdt_input *input)
{
	if (place->run->host)
		return place->run->host;
	if (place->host && input->host)
		return rdt_format(heap, "%s/%s", place->host, input->host);
	return input->host ? input->host : place->host;
}

/* How many inputs, from `first` on, are one machine's. */
static size_t count_machine(const struct run *run, const struct rdt_inputs *inputs, size_t first)
{
	struct rdt_str host = rdt_str_of(inputs->at[first].host);
	size_t end = first;

	while (end < inputs->count && (run->host || rdt_str_is(host, inputs->at[end].host)))
		end++;
	return end - first;
}

static void read_machine(struct rdt_heap *heap, const struct place *place,
                         const struct rdt_input *inputs, size_t count, const struct rdt_input *end)
{
	struct rdt_overlap *overlap = rdt_reader_overlap(place->run->reader);
	bool may_overlap = false;

	for (size_t i = 0; i < count; i++)
		may_overlap |= inputs[i].name.kind != RDT_LOG_OTHER &&
		               inputs[0].history != inputs[count - 1].history;
	for (size_t i = 0; i < count; i++) {
		struct rdt_heap *scratch = rdt_heap_child(heap);
		struct place inner = { .run = place->run,
			               .outer = place,
			               .input = &inputs[i],
			               .end = end,
			               .host = host_of(scratch, place, &inputs[i]),
			               .layers = place->layers };

		if (may_overlap && (!i || inputs[i].history != inputs[i - 1].history))
			rdt_overlap_next_log(overlap);
		read_input(scratch, &inner);
		rdt_heap_free(scratch);
	}
	if (may_overlap)
		rdt_overlap_end(overlap, place->run->notes);
}

static void read_inputs(struct rdt_heap *heap, const struct place *place,
                        const struct rdt_inputs *inputs)
{
	for (size_t first = 0, count; first < inputs->count; first += count) {
		count = count_machine(place->run, inputs, first);
		read_machine(heap, place, &inputs->at[first], count, inputs->at + inputs->count);
	}
}

/* Its folder is made absolute, so that every spelling of a path names the same host. */
static struct rdt_input operand(struct rdt_heap *heap, const char *path)
{
	struct rdt_input input = rdt_input_at(path);
	char resolved[PATH_MAX];
	struct stat status;

	if (is_stdin(path)) {
		input.name.stem = RDT_STR("stdin");
	} else if (!stat(path, &status) && S_ISDIR(status.st_mode) && realpath(path, resolved)) {
		input = rdt_input_at(rdt_strdup(heap, rdt_str_of(resolved + 1)));
		input.name = (struct rdt_log_name){ rdt_str_of(input.path + input.folder.len),
			                            .kind = RDT_LOG_OTHER };
		input.path = path;
		return input;
	}
	if (realpath(rdt_format(heap, "%.*s.", RDT_STR_ARG(input.folder)), resolved))
		input.folder = rdt_str_of(rdt_format(heap, "%s/", resolved + 1));
	return input;
}

/* Only a regular file can be looked into and then read again. */
static bool holds_trace(struct rdt_heap *heap, const char *path)
{
	struct stat status;
	unsigned layers = 0;

	if (is_stdin(path) || stat(path, &status) || !S_ISREG(status.st_mode))
		return false;
	struct rdt_stream_context context = { .heap = rdt_heap_child(heap) };
	struct rdt_stream *stream = rdt_stream_of_path(context.heap, &context, path);

	stream = rdt_unpack(context.heap, stream, path, &layers);
	bool is_trace = rdt_content_is_trace(rdt_stream_head(context.heap, stream));

	rdt_heap_free(context.heap);
	return is_trace;
}

struct reading {
	struct run *run;
	const struct rdt_inputs *inputs;
	struct rdt_heap *ahead_heap;
};

static void read_operands(void *arg)
{
	const struct reading *reading = arg;
	struct run *run = reading->run;
	struct rdt_skimmer *skimmer = rdt_reader_skimmer(run->reader);

	run->ahead = skimmer ? rdt_ahead_new(reading->ahead_heap, skimmer) : NULL;
	read_inputs(run->heap, &(struct place){ .run = run }, reading->inputs);
}

struct rdt_names rdt_inputs_read(struct rdt_heap *heap, struct rdt_reader *reader,
                                 struct rdt_notes *notes, const struct rdt_names *paths,
                                 const char *host, struct rdt_progress *progress)
{
	struct run run = { .heap = heap,
		           .reader = reader,
		           .notes = notes,
		           .host = host,
		           .context = { .heap = heap, .progress = progress },
		           .room_bytes = (size_t)RDT_MAX_HELD_MIB << 20 };
	struct rdt_inputs inputs = { 0 };

	rdt_vec_each(path, paths)
		rdt_vec_push(heap, &inputs, operand(heap, *path));
	rdt_vec_each(input, &inputs)
		input->is_trace = inputs.count > 1 && holds_trace(heap, input->path);
	rdt_inputs_plan(heap, &inputs);
	struct reading reading = { &run, &inputs, rdt_heap_child(heap) };
	int status = rdt_try(heap, read_operands, &reading);

	/* Even after a failure, the threads stop reading now. */
	rdt_heap_free(reading.ahead_heap);
	if (status)
		rdt_raise(heap, status, "%s", rdt_heap_error(heap));
	return run.troubles;
}
