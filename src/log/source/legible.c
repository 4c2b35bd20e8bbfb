#include "log/source/legible.h"

#include "core/log_names.h"
#include "log/format/encoding.h"
#include "log/source/binary.h"

#include <errno.h>

#define PSTORE_PACKED ".enc.z"
/* How far a line of text is looked for. A folder may hold thousands of binary files. */
#define MAX_NOISE_BYTES ((size_t)1 << 20)
#define MAX_LOG_NOISE_BYTES ((size_t)16 << 20)

struct trial {
	struct rdt_stream *text;
	size_t limit_bytes;
	struct rdt_decoder decoder;
	struct rdt_binary_check check;
};

/* The next few bytes past the `seen` ones, with those. No more than `seen` at the end. */
static struct rdt_str peek_further(struct rdt_stream *text, size_t seen)
{
	return seen ? rdt_stream_peek(text, 2 * seen) : rdt_stream_head(text);
}

/* Raises as the reader would. It stays undecided over a long run of NULs or noise. */
static void try_as_reader(void *arg)
{
	struct trial *trial = arg;

	for (size_t seen = 0; !trial->check.passed && seen < trial->limit_bytes;) {
		struct rdt_str more = rdt_str_skip(peek_further(trial->text, seen), seen);

		if (!more.len) {
			rdt_binary_check_feed(&trial->check, rdt_decoder_end(&trial->decoder));
			rdt_binary_check_end(&trial->check);
			return;
		}
		seen += more.len;
		while (more.len && !trial->check.passed)
			rdt_binary_check_feed(&trial->check,
			                      rdt_decoder_next(&trial->decoder, &more));
	}
}

static bool holds_text(struct rdt_stream *text, size_t limit_bytes)
{
	for (size_t seen = 0; seen < limit_bytes;) {
		struct rdt_str bytes = peek_further(text, seen);

		if (bytes.len == seen)
			break;
		bytes.len = bytes.len < limit_bytes ? bytes.len : limit_bytes;
		if (rdt_content_has_text_line(bytes))
			return true;
		seen = bytes.len;
	}
	return false;
}

/* Programs write their results to .out files as well as their logs. */
static bool promises_text(const char *path, const struct rdt_log_name *name)
{
	struct rdt_str text = rdt_str_of(path);

	if (name->class == RDT_NAME_NO_LOG)
		return false;
	return name->kind != RDT_LOG_OTHER ||
	       (name->log_like && !name->generic && !rdt_glob("*.out", text)) ||
	       rdt_glob("*.log", text);
}

/* NULL unless it is packed in a way that cannot be undone. */
static const char *packing_trouble(struct rdt_unpacker *unpacker, const struct rdt_log_name *name)
{
	struct rdt_stream *text = rdt_unpack_text(unpacker);
	struct rdt_str head = rdt_stream_head(text);
	const char *packing = rdt_content_unsupported(head);

	if (packing)
		return rdt_format(text->heap,
		                  "is packed with %s, which is not supported; unpack it first",
		                  packing);
	if (name->packed && head.len && !rdt_unpack_was_compressed(unpacker) &&
	    rdt_content_is_fragment(head) && !rdt_content_has_text_line(head))
		return "is truncated, corrupt or packed in a way that is not supported";
	return NULL;
}

/* Why the reader would refuse it, or NULL. */
static const char *refusal(struct trial *trial, const char *path)
{
	struct rdt_heap *heap = trial->decoder.out.heap = trial->check.heap = trial->text->heap;

	/* The check names the file in its message, and knows pstore's records by their ending. */
	trial->check.path = rdt_glob("*" PSTORE_PACKED, rdt_str_of(path)) ? PSTORE_PACKED : "";
	int status = rdt_try(heap, try_as_reader, trial);

	if (status && status != -EINVAL)
		rdt_raise(heap, status, "%s", rdt_heap_error(heap));
	if (!status)
		return NULL;
	return rdt_strdup(heap, rdt_str_of(rdt_heap_error(heap) + strlen(trial->check.path) + 1));
}

struct rdt_legible rdt_legible(struct rdt_unpacker *unpacker, const char *path, bool is_likely_log)
{
	struct rdt_stream *text = rdt_unpack_text(unpacker);
	struct rdt_log_name name = rdt_log_name_of(path);
	const char *trouble = packing_trouble(unpacker, &name);

	if (trouble || !rdt_stream_head(text).len)
		return (struct rdt_legible){ trouble ? RDT_ILLEGIBLE : RDT_LEGIBLE, trouble };
	bool is_binary_form = rdt_content_is_binary_form(rdt_stream_head(text));
	size_t limit_bytes = is_likely_log ? MAX_LOG_NOISE_BYTES : MAX_NOISE_BYTES;
	struct trial trial = { .text = text,
		               .limit_bytes = is_binary_form ? RDT_MAGIC_BYTES : limit_bytes };
	const char *refused = refusal(&trial, path);
	const char *why = refused ? refused : "is a binary file, not a text log";

	if (rdt_content_converter(rdt_stream_head(text)))
		return (struct rdt_legible){ RDT_BINARY_LOG, why };
	/* Somebody may have printed a binary file on a console. */
	if (is_binary_form && promises_text(path, &name) && holds_text(text, limit_bytes))
		return (struct rdt_legible){ RDT_GARBLED, NULL };
	if (is_binary_form)
		return (struct rdt_legible){ RDT_NOT_A_LOG, why };
	if (trial.check.passed)
		return (struct rdt_legible){ RDT_LEGIBLE, NULL };
	/* logrotate's copytruncate can leave gigabytes of NULs before the text. */
	if ((is_likely_log && !refused && !trial.check.noisy) || holds_text(text, limit_bytes))
		return (struct rdt_legible){ RDT_GARBLED, NULL };
	return (struct rdt_legible){ promises_text(path, &name) ? RDT_ILLEGIBLE : RDT_NOT_A_LOG,
		                     why };
}
