#include "log/source/file.h"

#include "log/overlap/overlap.h"
#include "log/source/ahead.h"
#include "log/source/catalog/catalog.h"
#include "log/source/catalog/legible.h"
#include "log/source/catalog/results.h"
#include "log/source/plan/plan.h"
#include "log/source/unpack/decompress_ahead.h"
#include "log/source/unpack/member_cursor.h"
#include "log/source/unpack/recorder.h"

#include <errno.h>
#include <unistd.h>

struct run {
	struct rdt_heap *heap;
	struct rdt_reader *reader;
	struct rdt_notes *notes;
	const char *host; /* for every input, or NULL */
	bool is_alone;    /* there is one operand, and nothing else to report on */
	struct rdt_inputs operands;
	struct rdt_stream_context context;
	struct rdt_heap *ahead_heap;
	struct rdt_ahead *ahead;                   /* NULL if the reader does not read ahead */
	struct rdt_decompress_ahead *packed_ahead; /* NULL too if it has no other thread */
	size_t room_bytes;                         /* for holding members */
	struct rdt_skipped skipped; /* files that proved no logs only when they were read */
	const char *binary_log, *binary_why; /* of the first that has a text copy */
	size_t binary_logs;
};

/* An input that is being read, within the command line, folder or archive that holds it. */
struct place {
	struct run *run;
	const struct place *outer;     /* NULL for the command line */
	const struct rdt_input *input; /* what it is in `outer` */
	const struct rdt_input *end;   /* of the inputs that it is among */
	const char *host;
	struct rdt_str piped; /* all of an archive that cannot be read twice */
	struct rdt_member_cursor *cursor;
};

static bool is_operand(const struct place *place)
{
	return !place->outer->outer;
}

static void check_expansion(const struct run *run, const char *path)
{
	if (run->context.over_limit)
		rdt_raise(run->heap, -EFBIG,
		          "%s expands past the limit of %d GiB plus %d times its size; if it is a "
		          "real log, unpack it into a pipe",
		          rdt_path_spoken(path), RDT_EXPANSION_GIB, RDT_EXPANSION_RATIO);
}

static void add_unread(const struct place *place, const char *why)
{
	rdt_note_unread(place->run->notes, (struct rdt_unread){ rdt_path_spoken(place->input->path),
	                                                        why, place->host });
}

static struct rdt_stream *open_input(struct rdt_heap *heap, const struct place *place)
{
	struct rdt_stream_context *context = &place->run->context;
	const struct rdt_input *input = place->input;

	if (input->held.ptr)
		return rdt_stream_of_bytes(heap, context, input->held);
	if (rdt_path_is_stdin(input->path))
		return rdt_stream_of_fd(heap, context, STDIN_FILENO);
	if (!input->member)
		return rdt_stream_of_path(heap, context, input->path);
	struct rdt_stream *stream = rdt_member_cursor_seek(place->outer->cursor, input);

	if (!stream) {
		stream = rdt_stream_of_bytes(heap, context, RDT_STR(""));
		rdt_stream_fail(stream, NULL, "the archive changed while it was read");
	}
	return stream;
}

static struct rdt_unpacker *reopen(void *self, struct rdt_heap *heap)
{
	const struct place *place = self;
	struct rdt_stream *stream =
		place->piped.ptr ? rdt_stream_of_bytes(heap, &place->run->context, place->piped)
				 : open_input(heap, place);

	return rdt_unpack(heap, stream, place->input->layers);
}

/* As open_input(), and has the threads read ahead in the inputs that follow. */
static struct rdt_stream *open_in_turn(struct rdt_heap *heap, const struct place *place)
{
	struct run *run = place->run;
	const struct rdt_input *input = place->input;

	if (run->ahead && rdt_input_is_named_file(input) && !input->name.packed)
		return rdt_ahead_open(run->ahead, heap, &run->context, input, place->end);
	if (run->ahead)
		rdt_ahead_pause(run->ahead);
	if (run->packed_ahead && rdt_input_is_packed_file(input))
		return rdt_decompress_ahead_open(run->packed_ahead, heap, &run->context, input,
		                                 place->end);
	return open_input(heap, place);
}

static void read_inputs(struct rdt_heap *heap, const struct place *place,
                        struct rdt_inputs *inputs);

static const char *host_of(struct rdt_heap *heap, const struct place *place,
                           const struct rdt_input *input)
{
	if (place->run->host || input->is_hostless)
		return place->run->host;
	if (input->machine_name)
		return input->machine_name;
	if (place->host && input->host)
		return rdt_format(heap, "%s/%s", place->host, input->host);
	return input->host ? input->host : place->host;
}

static void read_catalog(struct place place, struct rdt_catalog *catalog)
{
	check_expansion(place.run, catalog->path);
	rdt_inputs_plan(catalog->heap, &catalog->logs);
	rdt_catalog_note(catalog, place.run->notes);
	if (catalog->hostname && !place.host)
		place.host = catalog->hostname;
	/* First, as any log of the machine may mark where one of the tests begins. */
	rdt_vec_each(input, &catalog->logs)
		if (input->tree)
			rdt_results_add_tests(input->tree,
			                      rdt_reader_aids(place.run->reader)->results.tests,
			                      host_of(catalog->heap, &place, input));
	read_inputs(catalog->heap, &place, &catalog->logs);
}

static struct rdt_catalog new_catalog(struct rdt_heap *heap, const struct place *place)
{
	return (struct rdt_catalog){
		.heap = heap,
		.context = &place->run->context,
		.path = place->input->path,
		.room_bytes = &place->run->room_bytes,
		.harnesses = &rdt_reader_aids(place->run->reader)->results.harnesses,
		.above = "",
		.skipped.heap = heap,
		.sosreports.heap = heap,
	};
}

/* `pipe` is NULL for a file that can be read again. */
static void read_archives(struct rdt_heap *heap, struct place place, struct rdt_unpacker *unpacker,
                          const struct rdt_recorder *pipe)
{
	struct rdt_catalog catalog = new_catalog(heap, &place);
	struct rdt_member_cursor cursor = { .heap = heap,
		                            .self = &place,
		                            .reopen = reopen,
		                            .members = &catalog.logs,
		                            .room_bytes = catalog.room_bytes };

	rdt_catalog_archive(&catalog, unpacker);
	rdt_vec_each(log, &catalog.logs)
		if (pipe && pipe->stopped && !log->held.ptr && !log->unread)
			log->unread =
				rdt_format(heap,
			                   "it is past the limit of %d MiB for an archive in a "
			                   "pipe; save that to a file",
			                   RDT_MAX_RECORDED_MIB);
	if (pipe)
		place.piped = rdt_buf_str(&pipe->kept);
	place.cursor = &cursor;
	read_catalog(place, &catalog);
}

/* Returns why it could not be read, or NULL. */
static const char *read_text(const struct place *place, struct rdt_unpacker *unpacker)
{
	struct run *run = place->run;
	const char *path = place->input->path;
	struct rdt_stream *text = rdt_unpack_text(unpacker);
	/* A member's folder begins its name in the archive. */
	const char *name = place->input->member ? place->input->folder.ptr : path;
	struct rdt_legible legible = rdt_legible(unpacker, name, true);
	struct rdt_str block;

	if (legible.why && rdt_unpack_at_archive(unpacker))
		return NULL;
	if (legible.why && is_operand(place) && run->is_alone)
		rdt_raise(run->heap, -EINVAL, "%s %s", rdt_path_spoken(path), legible.why);
	if (legible.is == RDT_NOT_A_LOG) {
		rdt_skipped_add(&run->skipped, name);
		return NULL;
	}
	if (legible.why)
		return rdt_format(text->heap, "it %s", legible.why);
	rdt_reader_begin(run->reader, path, place->host)->test =
		place->input->test ? place->input->test->test : NULL;
	if (legible.is == RDT_GARBLED)
		rdt_reader_accept_binary(run->reader);
	while ((block = rdt_stream_next(text)).len)
		rdt_reader_feed(run->reader, block);
	check_expansion(run, path);
	rdt_reader_end(run->reader);
	return NULL;
}

static void read_file(struct rdt_heap *heap, const struct place *place, bool is_pipe)
{
	const struct rdt_input *input = place->input;
	struct rdt_stream *stream = open_in_turn(heap, place);
	struct rdt_recorder *pipe = is_pipe ? rdt_recorder_new(heap, stream) : NULL;
	struct rdt_unpacker *unpacker =
		rdt_unpack(heap, pipe ? &pipe->stream : stream, input->layers);
	bool has_text = rdt_stream_head(rdt_unpack_text(unpacker)).len;
	bool has_more = rdt_unpack_at_archive(unpacker);
	const char *why = NULL;

	if (stream->error && !has_text && !has_more && is_operand(place) && place->run->is_alone)
		rdt_input_refuse(heap, input->path, stream->error);
	if (pipe && !has_more)
		pipe->stopped = true;
	if (has_text || !(has_more || rdt_unpack_damage(unpacker)))
		why = read_text(place, unpacker);
	if (rdt_unpack_at_archive(unpacker))
		read_archives(heap, *place, unpacker, pipe);
	check_expansion(place->run, input->path);
	if (input->damage || rdt_unpack_damage(unpacker))
		why = input->damage ? input->damage : rdt_unpack_damage(unpacker);
	if (why)
		add_unread(place, why);
}

/* A results folder is a source with no lines, which shows that its machine was heard from. */
static void read_tree(const struct place *place)
{
	struct rdt_reader *reader = place->run->reader;
	struct rdt_source *source = rdt_reader_begin(reader, place->input->path, place->host);

	source->log_lines = 1;
	rdt_vec_each(each, &place->input->tree->tests)
		if (!(*each)->test->at.source)
			(*each)->test->at.source = source->id;
	rdt_reader_end(reader);
}

static void read_input(struct rdt_heap *heap, const struct place *place)
{
	const struct rdt_input *input = place->input;
	struct run *run = place->run;
	struct stat status = { .st_mode = S_IFREG };

	if (input->tree) {
		read_tree(place);
		return;
	}
	if (input->unread && input->has_text_copy) {
		if (!run->binary_logs++) {
			run->binary_log = rdt_text_copy(run->heap, input->path);
			run->binary_why = rdt_text_copy(run->heap, input->unread);
		}
		return;
	}
	int error = is_operand(place) ? rdt_input_status(input->path, &status) : 0;

	if (error && run->is_alone)
		rdt_input_refuse(heap, input->path, error);
	if (error || input->unread) {
		add_unread(place, error ? strerror(error) : input->unread);
	} else if (S_ISDIR(status.st_mode) && !rdt_path_is_stdin(input->path)) {
		struct rdt_catalog catalog = new_catalog(heap, place);

		rdt_catalog_folder(&catalog);
		read_catalog(*place, &catalog);
	} else {
		read_file(heap, place, rdt_path_is_stdin(input->path) || !S_ISREG(status.st_mode));
	}
}

/* How many inputs, from `first` on, are one machine's. */
static size_t count_machine(const struct run *run, const struct rdt_inputs *inputs, size_t first)
{
	size_t end = first;

	while (end < inputs->count &&
	       (run->host || rdt_same_text(inputs->at[first].host, inputs->at[end].host)))
		end++;
	return end - first;
}

/* How many of a machine's inputs, from the first on, are compared for the lines that they share. */
static size_t count_overlapping(const struct rdt_input *inputs, size_t count)
{
	while (count && !inputs[count - 1].may_overlap)
		count--;
	for (size_t i = 0; i < count; i++)
		if (inputs[i].name.kind != RDT_LOG_OTHER &&
		    inputs[0].log_id != inputs[count - 1].log_id)
			return count;
	return 0;
}

static void read_machine(struct rdt_heap *heap, const struct place *place, struct rdt_input *inputs,
                         size_t count, const struct rdt_input *end)
{
	struct run *run = place->run;
	struct rdt_overlap *overlap = rdt_reader_overlap(run->reader);
	size_t overlapping = count_overlapping(inputs, count);

	for (size_t i = 0; i < count; i++) {
		struct rdt_heap *scratch = rdt_heap_child(heap);
		struct place inner = { .run = run,
			               .outer = place,
			               .input = &inputs[i],
			               .end = end,
			               .host = host_of(scratch, place, &inputs[i]) };

		if (i < overlapping && (!i || inputs[i].log_id != inputs[i - 1].log_id))
			rdt_overlap_next_log(overlap);
		read_input(scratch, &inner);
		rdt_heap_free(scratch);
		if (i + 1 == overlapping)
			rdt_overlap_end(overlap, run->notes);
		if (inputs[i].held.len) {
			run->room_bytes += inputs[i].held.len;
			rdt_free(inputs[i].held.ptr);
		}
	}
}

static void read_inputs(struct rdt_heap *heap, const struct place *place, struct rdt_inputs *inputs)
{
	for (size_t first = 0, count; first < inputs->count; first += count) {
		count = count_machine(place->run, inputs, first);
		read_machine(heap, place, &inputs->at[first], count, inputs->at + inputs->count);
	}
}

static void note_skipped(const struct run *run)
{
	if (run->skipped.count)
		RDT_NOTE(run->notes, RDT_NOTE_NOT_TEXT,
		         .skipped = rdt_skipped_files(&run->skipped));
	if (run->binary_logs)
		RDT_NOTE(run->notes, RDT_NOTE_BINARY_COPIES, .count = run->binary_logs,
		         .path = run->binary_log, .name = run->binary_why);
}

static void read_operands(void *arg)
{
	struct run *run = arg;
	struct rdt_skimmer *skimmer = rdt_reader_skimmer(run->reader);

	run->ahead = skimmer ? rdt_ahead_new(run->ahead_heap, skimmer) : NULL;
	if (skimmer && rdt_pool_workers(rdt_skimmer_pool(skimmer)) > 1)
		run->packed_ahead =
			rdt_decompress_ahead_new(run->ahead_heap, rdt_skimmer_pool(skimmer));
	read_inputs(run->heap, &(struct place){ .run = run }, &run->operands);
	note_skipped(run);
}

void rdt_inputs_read(struct rdt_heap *heap, struct rdt_reader *reader, struct rdt_notes *notes,
                     const struct rdt_names *paths, bool has_others, const char *host,
                     struct rdt_progress *progress)
{
	struct run run = {
		.heap = heap,
		.reader = reader,
		.notes = notes,
		.host = host,
		.is_alone = paths->count == 1 && !has_others,
		.context = { .progress = progress,
		             .output_test = rdt_reader_aids(reader)->output_test },
		.room_bytes = (size_t)RDT_MAX_HELD_MIB << 20,
		.skipped.heap = heap,
	};

	run.operands = rdt_operands(heap, paths, run.context.output_test);
	rdt_inputs_plan(heap, &run.operands);
	run.ahead_heap = rdt_heap_child(heap);
	int status = rdt_try(heap, read_operands, &run);

	/* Even after a failure, the threads stop reading now. */
	rdt_heap_free(run.ahead_heap);
	if (status)
		rdt_raise(heap, status, "%s", rdt_heap_error(heap));
}
