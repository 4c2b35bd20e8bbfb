/* Decompressing ahead gives the text and the damage that the usual way would. */
#include "log/format/lines.h"
#include "log/source/unpack/decompress_ahead.h"
#include "log/source/unpack/unpack.h"
#include "support.h"

#include <stdio.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#define BLOCK_BYTES ((size_t)256 << 10)
/* More than two threads can hold. */
#define BIG_BYTES (17 * BLOCK_BYTES + 100)

static const char *folder;
static struct rdt_stream_context context;
static struct rdt_inputs inputs;
static struct rdt_decompress_ahead *ahead;

static void begin(int threads)
{
	folder = test_folder();
	inputs = (struct rdt_inputs){ 0 };
	context = (struct rdt_stream_context){ 0 };
	ahead = rdt_decompress_ahead_new(test_heap, rdt_pool_new(test_heap, (size_t)threads));
}

/* A block out of place shows. */
static struct rdt_str text_of(size_t bytes, uint64_t seed)
{
	struct rdt_buf text = { .heap = test_heap };

	while (text.len < bytes)
		rdt_buf_printf(&text, "%200llu\n", (unsigned long long)test_random(&seed));
	return rdt_first_bytes(rdt_buf_str(&text), bytes);
}

static struct rdt_str gzip(struct rdt_str text)
{
	size_t room = text.len + 100;
	char *out = rdt_alloc(test_heap, room);
	z_stream stream = { (const Bytef *)text.ptr, (uInt)text.len, .next_out = (Bytef *)out,
		            .avail_out = (uInt)room };

	ck_assert(!deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY));
	ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
	ck_assert(!deflateEnd(&stream));
	return (struct rdt_str){ out, room - stream.avail_out };
}

static struct rdt_str zstd(struct rdt_str text)
{
	size_t room = ZSTD_compressBound(text.len);
	char *out = rdt_alloc(test_heap, room);

	return (struct rdt_str){ out, ZSTD_compress(out, room, text.ptr, text.len, 1) };
}

static struct rdt_str join(struct rdt_str first, struct rdt_str second)
{
	struct rdt_buf both = { .heap = test_heap };

	rdt_buf_add(&both, first);
	rdt_buf_add(&both, second);
	return rdt_buf_str(&both);
}

static void add_file(struct rdt_str bytes)
{
	const char *path = rdt_format(test_heap, "%s/%zu.log.gz", folder, inputs.count);

	rdt_vec_push(test_heap, &inputs, rdt_input_at(path));
	test_write_file(path, "we", bytes);
}

static struct rdt_stream *open_file(size_t index)
{
	return rdt_decompress_ahead_open(ahead, test_heap, &context, inputs.at + index,
	                                 inputs.at + inputs.count);
}

/* Its text, and then why it was not all read. */
static struct rdt_str unpack(struct rdt_stream *stream)
{
	struct rdt_unpacker *unpacker = rdt_unpack(test_heap, stream, 0);
	struct rdt_buf text = { .heap = test_heap };

	ck_assert(rdt_stream_copy(rdt_unpack_text(unpacker), &text, SIZE_MAX - 1));
	rdt_buf_add(&text, rdt_str_of(rdt_unpack_damage(unpacker)));
	return rdt_buf_str(&text);
}

START_TEST(files_of_any_size_come_whole_and_in_turn)
{
	static const size_t sizes[] = { 1, BLOCK_BYTES, 0,    BIG_BYTES,       BIG_BYTES, 9000,
		                        0, 70000,       5000, BLOCK_BYTES + 1, 300,       2 };
	uint64_t stored = 0, expanded = 0;

	begin(_i);
	for (size_t i = 0; i < RDT_COUNT(sizes); i++) {
		struct rdt_str packed = (i % 2 ? gzip : zstd)(text_of(sizes[i], i + 1));

		add_file(packed);
		stored += packed.len;
		expanded += sizes[i];
	}
	for (size_t i = 0; i < RDT_COUNT(sizes); i++) {
		struct rdt_stream *stream = open_file(i);

		ck_assert_ptr_nonnull(stream->decompressed);
		ck_assert(rdt_str_equal(unpack(stream), text_of(sizes[i], i + 1)));
	}
	ck_assert_uint_eq(context.stored_bytes, stored);
	ck_assert_uint_eq(context.expanded_bytes, expanded);
}
END_TEST

START_TEST(damaged_and_joined_files_read_as_usual)
{
	struct rdt_stream_context usual = { 0 };
	struct rdt_str text = text_of(2 * BLOCK_BYTES + 50, 1), line = RDT_STR("a line\n");
	struct rdt_str both[] = { gzip(text), zstd(text) };
	size_t damaged = 0;

	begin(_i);
	add_file(text);
	for (size_t i = 0; i < RDT_COUNT(both); i++) {
		struct rdt_str packed = both[i], half = rdt_first_bytes(packed, packed.len / 2);

		add_file(half);
		add_file(rdt_first_bytes(packed, packed.len - 1));
		add_file(join(half, packed));
		add_file(join(packed, rdt_first_bytes(packed, 2)));
		add_file(join(packed, both[!i]));
		add_file(join(join(packed, RDT_STR("\0\0\0")), join(text, packed)));
		add_file(join(line, packed));
		add_file(join(gzip(line), line));
		add_file(zstd(packed));
	}
	for (size_t i = 0; i < inputs.count; i++) {
		struct rdt_str got = unpack(open_file(i));

		damaged += rdt_find(got, RDT_STR("truncated")) != NULL;
		ck_assert_msg(rdt_str_equal(got, unpack(rdt_stream_of_path(test_heap, &usual,
		                                                           inputs.at[i].path))),
		              "file %zu differs", i);
	}
	ck_assert_uint_ge(damaged, 4);
}
END_TEST

START_TEST(a_file_that_is_left_or_replaced_spoils_no_other)
{
	struct rdt_str old = text_of(BIG_BYTES, 1), fresh = text_of(BLOCK_BYTES, 2);

	begin(_i);
	for (int i = 0; i < 4; i++)
		add_file(zstd(old));
	add_file(zstd(fresh));
	(void)rdt_unpack(test_heap, open_file(0), 0);
	ck_assert(!rename(inputs.at[4].path, inputs.at[2].path));
	ck_assert(rdt_str_equal(unpack(open_file(2)), fresh));
	ck_assert(rdt_str_equal(unpack(open_file(3)), old));
	ck_assert_int_ne(open_file(4)->error, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("decompress_ahead");
	TCase *files = test_case(suite, "files");

	tcase_add_loop_test(files, files_of_any_size_come_whole_and_in_turn, 1, 4);
	tcase_add_loop_test(files, damaged_and_joined_files_read_as_usual, 1, 4);
	tcase_add_loop_test(files, a_file_that_is_left_or_replaced_spoils_no_other, 1, 4);
	return suite;
}
