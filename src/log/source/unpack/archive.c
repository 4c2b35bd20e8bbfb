#include "log/source/unpack/archive.h"

#include "log/source/unpack/libarchive.h"

/* The record that ends a zip, and where its 16-bit fields are. */
#define ZIP_END_BYTES 22
#define ZIP_END_MEMBERS_AT 10
#define ZIP_END_COMMENT_AT 20

struct rdt_archive {
	struct rdt_stream content; /* of the current member */
	struct rdt_stream whole;   /* only for its damage */
	struct rdt_libarchive lib;
	enum rdt_packing packing;
	size_t members;
	bool size_unknown; /* of the current member */
};

static void fail(struct rdt_archive *archive, struct rdt_stream *stream)
{
	rdt_stream_fail(stream, archive->lib.source, archive_error_string(archive->lib.handle));
}

static struct rdt_str fill_from_member(struct rdt_stream *stream)
{
	struct rdt_archive *archive = (struct rdt_archive *)stream;
	const void *bytes = NULL;
	size_t len = 0;
	la_int64_t offset;

	/* The holes of a sparse member are passed over. */
	while (!len) {
		int code = archive_read_data_block(archive->lib.handle, &bytes, &len, &offset);

		if (code == ARCHIVE_FATAL)
			fail(archive, &archive->whole);
		if (code != ARCHIVE_OK && code != ARCHIVE_EOF)
			fail(archive, stream);
		if (code != ARCHIVE_OK)
			return RDT_STR("");
	}
	if (archive->packing != RDT_TAR)
		rdt_stream_expanded(stream, len);
	return (struct rdt_str){ bytes, len };
}

struct rdt_archive *rdt_archive_open(struct rdt_heap *heap, struct rdt_stream *source,
                                     enum rdt_packing packing)
{
	struct rdt_archive *archive = RDT_NEW(heap, struct rdt_archive);

	archive->packing = packing;
	archive->content =
		(struct rdt_stream){ .heap = heap, .context = source->context, .ended = true };
	rdt_libarchive_init(&archive->lib, heap, source);
	int code = packing == RDT_TAR
	                   ? archive_read_support_format_tar(archive->lib.handle)
	                   : archive_read_support_format_zip_streamable(archive->lib.handle);

	if (code != ARCHIVE_OK || !rdt_libarchive_open(&archive->lib))
		fail(archive, &archive->whole);
	return archive;
}

static struct rdt_member describe(struct rdt_archive *archive, struct archive_entry *entry)
{
	const char *name = archive_entry_pathname(entry);
	la_int64_t bytes = archive_entry_size(entry);
	struct rdt_stream *content = &archive->content;

	if (!name)
		name = archive_entry_pathname_utf8(entry);
	archive->members++;
	archive->size_unknown = bytes <= 0;
	rdt_free(content->joined);
	*content = (struct rdt_stream){ .heap = content->heap,
		                        .context = content->context,
		                        .fill = fill_from_member };
	return (struct rdt_member){
		.name = name ? name : "?",
		.target = archive_entry_symlink(entry),
		.bytes = bytes > 0 ? (uint64_t)bytes : 0,
		.is_folder = archive_entry_filetype(entry) == AE_IFDIR,
		.is_file =
			archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry),
		.content = content,
	};
}

static size_t zip_field(const char *at)
{
	return (unsigned char)at[0] | (size_t)(unsigned char)at[1] << 8;
}

static bool skip_bytes(struct rdt_stream *source, size_t bytes)
{
	if (rdt_stream_peek(source, bytes).len < bytes)
		return false;
	rdt_stream_skip(source, bytes);
	return true;
}

/*
 * libarchive stops before the central directory, and passes over a member whose header is damaged
 * without a word. Returns what is wrong, or NULL.
 */
static const char *pass_zip_directory(struct rdt_stream *source, size_t members)
{
	for (struct rdt_str rest;
	     (rest = rdt_stream_peek(source, ZIP_END_BYTES)).len >= ZIP_END_BYTES &&
	     !rdt_str_starts(rest, "PK\3\4");) {
		if (!rdt_str_starts(rest, "PK\5\6")) {
			const char *next = memchr(rest.ptr + 1, 'P', rest.len - 1);

			rdt_stream_skip(source, next ? (size_t)(next - rest.ptr) : rest.len);
			continue;
		}
		size_t listed = zip_field(rest.ptr + ZIP_END_MEMBERS_AT);

		if (listed != UINT16_MAX && listed != (members & UINT16_MAX))
			return "the zip's members are not those that its directory lists";
		if (skip_bytes(source, ZIP_END_BYTES + zip_field(rest.ptr + ZIP_END_COMMENT_AT)))
			return NULL;
		break;
	}
	return "the zip is truncated";
}

/* Returns what is wrong with the archive's end, or NULL. */
static const char *pass_end(struct rdt_archive *archive)
{
	la_int64_t used = (la_int64_t)rdt_libarchive_catch_up(&archive->lib);

	if (archive->packing == RDT_ZIP)
		return pass_zip_directory(archive->lib.source, archive->members);
	/* libarchive takes the end of the input for the block of zeros that ends a tar. */
	return used > archive_read_header_position(archive->lib.handle)
	               ? NULL
	               : "the tar is truncated after a member";
}

bool rdt_archive_next(struct rdt_archive *archive, struct rdt_member *member)
{
	struct archive_entry *entry;

	/* To pass a member of unknown size libarchive would inflate it, with no limit. */
	if (archive->packing == RDT_ZIP && archive->size_unknown)
		rdt_stream_drain(&archive->content);
	if (archive->whole.ended || archive->content.context->over_limit)
		return false;
	int code = archive_read_next_header(archive->lib.handle, &entry);

	/* A warning is about a name that the locale cannot spell, or the like. */
	if (code == ARCHIVE_OK || code == ARCHIVE_WARN) {
		*member = describe(archive, entry);
		return true;
	}
	const char *why = code == ARCHIVE_EOF ? pass_end(archive) : NULL;

	if (why)
		rdt_stream_fail(&archive->whole, archive->lib.source, why);
	else if (code != ARCHIVE_EOF)
		fail(archive, &archive->whole);
	archive->whole.ended = true;
	return false;
}

const char *rdt_archive_damage(const struct rdt_archive *archive)
{
	return archive->whole.damage;
}
