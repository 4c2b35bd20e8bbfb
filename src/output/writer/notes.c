#include "output/writer/notes.h"

#include "output/writer/wording.h"

#include <inttypes.h>

/* A word in braces stands for a member of the note. {s} and {was} agree with its count. */
static const char *const wordings[RDT_NOTE_KIND_COUNT] = {
	[RDT_NOTE_TEXT] = "{name}",
	[RDT_NOTE_OF_HOST] = "{other}: {name}",
	[RDT_NOTE_UNREAD] = "Could not read all of {path} ({name}), so the report is incomplete.",
	[RDT_NOTE_LEFT_OUT] = "Further notes were left out: {count}.",
	[RDT_NOTE_READ] = "From {path}, read {read}.",
	[RDT_NOTE_READ_AND_SKIPPED] =
		"From {path}, read {read}; skipped {count} other file{s}: {skipped}.",
	[RDT_NOTE_ALL_SKIPPED] =
		"{path} holds no logs that can be read; skipped {count} file{s}: {skipped}.",
	[RDT_NOTE_EMPTY_FOLDER] = "{path} holds no logs: it is empty.",
	[RDT_NOTE_EMPTY_FILES] = "{path} holds no logs: its files are empty.",
	[RDT_NOTE_LINED_UP] =
		"{name} and {other} were taken for the two ends, and lined up by {alignment}.",
	[RDT_NOTE_QUOTED_BY_FIX] = "No rule knows what stands at {path}:{line}, but a fix quotes "
				   "it: {name} (\"{other}\").",
	[RDT_NOTE_EMPTY] = "{path} is empty.",
	[RDT_NOTE_NO_LOG_LINES] = "No log lines were recognised in {path}.",
	[RDT_NOTE_NO_READINGS] =
		"A tool's output begins in {path}, but has no value that could be judged.",
	[RDT_NOTE_MORE_WITHOUT_LOG_LINES] = "Further files with no log lines: {count}.",
	[RDT_NOTE_KERNEL_TOO_FAST] = "The kernel prints faster than it can be read, so the newest "
				     "messages are left out.",
	[RDT_NOTE_GIVEN_TWICE] = "{path} was given more than once, and was read once.",
	[RDT_NOTE_NOT_TEXT] = "Skipped what is not text: {skipped}.",
	[RDT_NOTE_BINARY_COPIES] =
		"Skipped {count} binary log{s} beside text ones, such as {path}: {name}.",
	[RDT_NOTE_TRUNCATED] = "{path} was truncated, and its lines count from 1 again.",
	[RDT_NOTE_ROTATED] = "{path} was rotated, and its lines count from 1 again.",
	[RDT_NOTE_OVERWRITTEN] = "The kernel overwrote messages before they could be read.",
	[RDT_NOTE_TOO_MANY_SERVERS] =
		"The trace names {limit} servers; further ones are known by their port alone.",
	[RDT_NOTE_TOO_MANY_CONTROLLERS] = "The log names more than {limit} {name} controllers; the "
					  "oldest were not followed further.",
	[RDT_NOTE_TOO_MANY_ENDPOINTS] = "More than {limit} {name} endpoints were open at once; the "
					"oldest were not followed further.",
	[RDT_NOTE_NOT_LINED_UP] = "{name} and {other} share neither dates nor connects to be lined "
				  "up by, so each was read alone.",
	[RDT_NOTE_TOO_MANY_TO_LINE_UP] = "The logs hold too many CM messages for two ends to be "
					 "lined up, so each was read alone.",
	[RDT_NOTE_TOO_MANY_TO_MERGE] = "Only the first {limit} CM events were compared between log "
				       "and trace; later connections may be counted twice.",
	[RDT_NOTE_LONG_DUMP] =
		"A register dump has more than {limit} values; the rest were not decoded.",
	[RDT_NOTE_TOO_MANY_READINGS] =
		"The output of tools has more than {limit} readings; the rest were not judged.",
	[RDT_NOTE_TOO_MANY_OBJECTS] =
		"Only the first {limit} ports of a machine, and GIDs of a port, were compared.",
	[RDT_NOTE_TOO_MANY_USES] =
		"Only the first {limit} ports and GID indexes that logs name count as in use.",
	[RDT_NOTE_TOO_MANY_LIVES] = "More than {limit} lives of {name} were open at once; the "
				    "oldest were not followed further.",
	[RDT_NOTE_LIVES_LOST] = "Lines were lost while {name} was followed, so a fault of it at "
				"that time may have been missed.",
	[RDT_NOTE_LIVES_RATE_LIMITED] =
		"A rate limit may have hidden steps of {name}, so a fault of it may have been "
		"missed. List the functions that print them under its 'printed_by'.",
	[RDT_NOTE_LONG_STACK] =
		"A stack had more than {limit} frames; only the innermost were kept.",
	[RDT_NOTE_TOO_MANY_STACKS] =
		"More than {limit} stacks were printed at once; some may lack frames.",
	[RDT_NOTE_NUL_BYTES] = "{path} has {count} run{s} of NUL bytes (first at line {line}), as "
			       "a crash leaves where text never reached the disk.",
	[RDT_NOTE_FORM_ABSENT] =
		"{path} has nothing in the form {name}, and is read as plain lines.",
	[RDT_NOTE_LARGE_BLOCK] = "{path} has output that over {limit} hosts share; it is read for "
				 "the first {limit}.",
	[RDT_NOTE_LARGE_PSTORE] = "{path} has over {limit} pstore parts or {count} MiB of them, so "
				  "some are read out of order.",
	[RDT_NOTE_JOURNAL_WITHOUT_TEXT] =
		"{path} lacks the text of long or unprintable messages; journalctl --all keeps it.",
	[RDT_NOTE_OVERLAP] = "Lines that two logs of one host both hold were counted once.",
	[RDT_NOTE_TOO_MANY_TO_COMPARE] = "One host's logs hold too many messages to compare them "
					 "all, so some may be counted twice.",
	[RDT_NOTE_TOO_MANY_HOSTS] =
		"The logs name more than {limit} hosts. The rest were read as one, (others).",
	[RDT_NOTE_LOST_LINES] =
		"{path} lacks {count} {lost} (first at line {line}), so counts may be too low.",
	[RDT_NOTE_CUT_LINES] = "{path} has {count} line{s} cut to the limit of {limit} KiB (first "
			       "at line {line}).",
	[RDT_NOTE_DAMAGED_LINES] = "{path} has {count} damaged line{s} that could not be read.",
	[RDT_NOTE_NO_SUCH_CLOCK] =
		"{path} lacks the kind of time that --since or --until gives, and was read whole.",
	[RDT_NOTE_UNPLACED_LINES] = "{path} has {count} line{s} that --since or --until cannot "
				    "place, which {was} read.",
	[RDT_NOTE_GUESSED_YEAR] =
		"{path} gives no year, and was taken to begin in {count}; --year sets another.",
	[RDT_NOTE_SEVERAL_UNTIMED] = "{path} and {count} other log{s} have " RDT_UNTIMED_WORDS ", "
				     "so the order of lines stands in for time.",
	[RDT_NOTE_UNTIMED] =
		"{path} has " RDT_UNTIMED_WORDS ", so the order of lines stands in for time.",
	[RDT_NOTE_NONE_SELECTED] =
		"The selection leaves none of the {count} line{s}, so nothing was checked.",
	[RDT_NOTE_QUIET_WINDOW] =
		"The log has no line in the selected time, and {count} outside it.",
	[RDT_NOTE_SELECTED] = "Only the {count} selected line{s} of {limit} {was} checked.",
	[RDT_NOTE_TOO_MANY_TESTS] =
		"The logs name more than {limit} tests. The rest were read as one, (others).",
	[RDT_NOTE_COSTLY_PATTERN] =
		"{path}:{line} was not fully checked: the pattern at {name}:{count} is too costly "
		"on it. Anchor the pattern, or bound its repeats.",
	[RDT_NOTE_MORE_COSTLY_PATTERNS] = "Patterns were too costly on more lines than the {limit} "
					  "named. The view sources counts them, in unread_lines.",
	[RDT_NOTE_TOO_MANY_SEQUENCES] =
		"Rule {name} missed events: more than {limit} counts and sequences were under way.",
	[RDT_NOTE_SHORT_LOOK_BACK] =
		"Rule {name} looked back only at the latest {limit} different earlier events.",
	[RDT_NOTE_RULE_NEEDS_TIMES] =
		"Rule {name} needs times, and was skipped on lines that have none.",
	[RDT_NOTE_RULE_NEEDS_LOG] = "The rule {name} needs the log's lines to match, and was "
				    "skipped on saved databases.",
	[RDT_NOTE_RULES_NEED_LOG] = "{name} and {count} more rules need the log's lines to match, "
				    "and were skipped on saved databases.",
	[RDT_NOTE_REDACTED_APART] =
		"Databases that were redacted apart do not share their stand-ins, so their hosts "
		"are kept apart and their addresses are not compared.",
	[RDT_NOTE_TOO_MANY_FINGERPRINTS] = "Past {limit} fingerprints of {name}, the rest are "
					   "counted in one finding for each host and test.",
	[RDT_NOTE_TOO_MANY_FINDINGS] =
		"Past {limit} findings of {name}, the rest are folded by fingerprint alone in each "
		"test and host; counts stay exact.",
	[RDT_NOTE_TOO_MANY_SPEAKERS] =
		"Past {limit} different prefixes of ranks, lines with a new one count for no rank.",
	[RDT_NOTE_TOO_MANY_ATTEMPTS] = "Past {limit} jobs and restarts, the rest count as one.",
	[RDT_NOTE_TOO_MANY_RANK_FIRINGS] = "Past {limit} pairs of a finding and a rank, the "
					   "findings' lists of ranks are cut short.",
	[RDT_NOTE_TOO_MANY_TO_LINK] =
		"{name} has so many findings that each was linked only to those near it.",
	[RDT_NOTE_TOO_MANY_UNEXPLAINED] =
		"More lines look like failures than are listed as unexplained.",
};

/* A bare word gets a "./", by which a reader and the redactor know it for a file's name. */
static void add_files(struct rdt_buf *out, const struct rdt_file_list *files)
{
	for (size_t i = 0; i < RDT_MAX_NAMED_FILES && files->first[i]; i++)
		rdt_buf_printf(out, "%s%s%s", i ? ", " : "",
		               strpbrk(files->first[i], "./") ? "" : "./", files->first[i]);
	if (files->count > RDT_MAX_NAMED_FILES)
		rdt_buf_printf(out, " and %zu more", files->count - RDT_MAX_NAMED_FILES);
}

static void add_losses(struct rdt_buf *out, const struct rdt_note *note)
{
	static const char *const causes[RDT_LOSS_COUNT] = {
		[RDT_LOSS_CONSOLE] = "dropped by the console",
		[RDT_LOSS_RATE_LIMIT] = "suppressed by rate limits",
		[RDT_LOSS_SEQUENCE] = "lost to a gap in the sequence or to damage",
		[RDT_LOSS_LOGGER] = "missed by the log daemon",
		[RDT_LOSS_BLOB] = "hidden as blob data by journalctl without -a",
		[RDT_LOSS_TRACE] = "dropped by the trace buffer",
	};

	rdt_buf_printf(out, "%s%s",
	               note->losses == 1U << RDT_LOSS_TRACE ? "event" : "kernel message",
	               note->count == 1 ? "" : "s");
	for (size_t i = 0; i < RDT_LOSS_COUNT; i++)
		if (note->losses & 1U << i)
			rdt_buf_printf(out, "%s %s", note->losses & ((1U << i) - 1) ? " or" : "",
			               causes[i]);
}

static void add_alignment(struct rdt_buf *out, const struct rdt_note *note)
{
	static const char *const connects[] = { [RDT_BY_CONTROLLERS] = "controller",
		                                [RDT_BY_REFUSALS] = "refused",
		                                [RDT_BY_QUEUES] = "queue" };
	const struct rdt_line_up *by = &note->alignment;

	if (by->basis <= RDT_BY_DATES) {
		rdt_buf_puts(out, "their dates alone, so the order between them is only as good as "
		                  "their clocks");
		return;
	}
	rdt_buf_printf(
		out, "%" PRIu64 " %s connect%s that both show, to within %.1f ms (offset %+.3f s)",
		note->count, connects[by->basis], note->count == 1 ? "" : "s",
		(double)by->error_us / 1e3, (double)by->offset_us / 1e6);
	if (by->dates_us)
		rdt_buf_printf(out, ", though their dates are %.1f s apart",
		               (double)by->dates_us / 1e6);
	else if (by->dated)
		rdt_buf_puts(out, ", and their dates agree");
	else if (note->count == 1)
		rdt_buf_puts(out, "; that holds only if the two logs are of the same run");
}

static void add_member(struct rdt_buf *out, const struct rdt_note *note, struct rdt_str name)
{
	const struct {
		const char *name, *text;
		const uint64_t *number;
		const struct rdt_file_list *files;
		void (*add)(struct rdt_buf *, const struct rdt_note *);
	} members[] = {
		{ "path", .text = note->path },
		{ "name", .text = note->name },
		{ "other", .text = note->other },
		{ "s", .text = note->count == 1 ? "" : "s" },
		{ "was", .text = note->count == 1 ? "was" : "were" },
		{ "count", .number = &note->count },
		{ "limit", .number = &note->limit },
		{ "line", .number = &note->line },
		{ "read", .files = &note->read },
		{ "skipped", .files = &note->skipped },
		{ "lost", .add = add_losses },
		{ "alignment", .add = add_alignment },
	};

	for (size_t i = 0; i < RDT_COUNT(members); i++) {
		if (!rdt_str_is(name, members[i].name))
			continue;
		rdt_buf_puts(out, members[i].text);
		if (members[i].number)
			rdt_buf_printf(out, "%" PRIu64, *members[i].number);
		if (members[i].files)
			add_files(out, members[i].files);
		if (members[i].add)
			members[i].add(out, note);
	}
}

const char *rdt_note_text(struct rdt_heap *heap, const struct rdt_note *note)
{
	struct rdt_buf out = { .heap = heap };
	const char *at = wordings[note->kind];

	for (const char *open; (open = strchr(at, '{')); at = open + strcspn(open, "}") + 1) {
		rdt_buf_add(&out, (struct rdt_str){ at, (size_t)(open - at) });
		add_member(&out, note, (struct rdt_str){ open + 1, strcspn(open + 1, "}") });
	}
	rdt_buf_puts(&out, at);
	return rdt_buf_cstr(&out);
}

const char *rdt_unread_text(struct rdt_heap *heap, const struct rdt_unread *file)
{
	return rdt_note_text(
		heap, &(struct rdt_note){ RDT_NOTE_UNREAD, .path = file->path, .name = file->why });
}

struct rdt_names rdt_notes_text(struct rdt_heap *heap, const struct rdt_notes *notes)
{
	struct rdt_map said = { .heap = heap };
	struct rdt_names texts = { 0 };

	/* A saved database's notes are text, and may say what a typed one does. */
	rdt_vec_each(note, &notes->all) {
		const char *text = rdt_note_text(heap, *note);

		if (rdt_map_add(&said, rdt_str_of(text)))
			rdt_vec_push(heap, &texts, text);
	}
	if (notes->left_out)
		rdt_vec_push(heap, &texts,
		             rdt_note_text(heap, &(struct rdt_note){ RDT_NOTE_LEFT_OUT,
		                                                     .count = notes->left_out }));
	return texts;
}
