#include "log/source/catalog/legible.h"

#include "core/log_names.h"
#include "log/format/lines.h"

/* How far a line of text is looked for in what is no likely log. A folder may hold thousands. */
#define MAX_NOISE_BYTES ((size_t)1 << 20)

/* Peeks until a line of text comes. True if the stream ended first. */
static bool look_for_text(struct rdt_stream *text, struct rdt_binary_check *check,
                          size_t limit_bytes, bool needs_line)
{
	for (size_t seen = 0;
	     seen < limit_bytes &&
	     !(needs_line ? check->has_text_line : rdt_binary_check_is_text(check));) {
		struct rdt_str bytes =
			seen ? rdt_stream_peek(text, 2 * seen) : rdt_stream_head(text);

		if (bytes.len == seen) {
			rdt_binary_check_end(check);
			return true;
		}
		bytes = rdt_first_bytes(bytes, limit_bytes);
		rdt_binary_check_feed(check, rdt_str_skip(bytes, seen));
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
	    rdt_content_is_fragment(head) && !rdt_binary_check_of(head).has_text_line)
		return "is truncated, corrupt or packed in a way that is not supported";
	return NULL;
}

struct rdt_legible rdt_legible(struct rdt_unpacker *unpacker, const char *path, bool is_likely_log)
{
	struct rdt_stream *text = rdt_unpack_text(unpacker);
	struct rdt_log_name name = rdt_log_name_of(path);
	const char *trouble = packing_trouble(unpacker, &name);

	if (trouble || !rdt_stream_head(text).len)
		return (struct rdt_legible){ trouble ? RDT_ILLEGIBLE : RDT_LEGIBLE, trouble };
	const struct rdt_binary_format *format = rdt_binary_format_of(rdt_stream_head(text));
	/* Somebody may have printed a binary file on a console. */
	bool may_hold_text = !format || (!format->holds && promises_text(path, &name));
	size_t limit_bytes = is_likely_log ? RDT_MAX_NOISE_BYTES : MAX_NOISE_BYTES;
	struct rdt_binary_check check = { 0 };
	bool ended =
		look_for_text(text, &check, may_hold_text ? limit_bytes : RDT_MAGIC_BYTES, format);

	if (!format && rdt_binary_check_is_text(&check))
		return (struct rdt_legible){ RDT_LEGIBLE, NULL };
	/* logrotate's copytruncate can leave gigabytes of NULs before the text. */
	if (format ? may_hold_text && check.has_text_line
	           : is_likely_log && !ended && !rdt_binary_check_is_noisy(&check))
		return (struct rdt_legible){ RDT_GARBLED, NULL };
	const char *why = rdt_binary_refusal(text->heap, &check, path);

	if (format)
		return (struct rdt_legible){ format->holds ? RDT_BINARY_LOG : RDT_NOT_A_LOG, why };
	return (struct rdt_legible){ promises_text(path, &name) ? RDT_ILLEGIBLE : RDT_NOT_A_LOG,
		                     why };
}
