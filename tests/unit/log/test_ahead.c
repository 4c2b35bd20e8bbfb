/* Reading ahead gives the bytes that plain reading would, whatever happens to the files. */
#include "log/source/ahead.h"
#include "support.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* More than any pool here can have read ahead. */
#define BIG_BYTES (48 * RDT_PIECE_BYTES + 100)

static const char *folder;
static struct rdt_stream_context context;
static struct rdt_inputs inputs;
static struct rdt_ahead *ahead;

/* No line here is whole, so the line filter is never asked. */
static void begin(int threads)
{
	struct rdt_pool *pool = rdt_pool_new(test_heap, (size_t)threads);

	folder = test_folder();
	inputs = (struct rdt_inputs){ 0 };
	context = (struct rdt_stream_context){ 0 };
	struct rdt_skimmer *skimmer =
		rdt_skimmer_new(test_heap, (struct rdt_line_filter){ 0 }, pool, true);

	ahead = rdt_ahead_new(test_heap, skimmer);
}

/* It never repeats, so a block out of place shows. */
static struct rdt_str text_of(size_t bytes, uint64_t seed)
{
	char *text = rdt_alloc(test_heap, bytes);

	for (size_t i = 0; i < bytes; i++)
		text[i] = (char)('a' + test_random(&seed) % 26);
	return (struct rdt_str){ text, bytes };
}

static const char *add_file(struct rdt_str text)
{
	const char *path = rdt_format(test_heap, "%s/%zu.log", folder, inputs.count);

	rdt_vec_push(test_heap, &inputs, rdt_input_at(path));
	test_write_file(path, "we", text);
	return path;
}

static struct rdt_stream *open_file(size_t index)
{
	return rdt_ahead_open(ahead, test_heap, &context, inputs.at + index,
	                      inputs.at + inputs.count);
}

static struct rdt_str rest_of(struct rdt_stream *stream)
{
	struct rdt_buf text = { .heap = test_heap };

	ck_assert(rdt_stream_copy(stream, &text, SIZE_MAX - 1));
	return rdt_buf_str(&text);
}

START_TEST(files_of_any_size_come_whole_and_in_turn)
{
	static const size_t sizes[] = { 1,         RDT_PIECE_BYTES,     0,
		                        BIG_BYTES, RDT_PIECE_BYTES - 1, 0,
		                        0,         RDT_PIECE_BYTES + 1, 2 * RDT_PIECE_BYTES };
	uint64_t total = 0;

	begin(_i);
	for (size_t i = 0; i < RDT_COUNT(sizes); i++)
		(void)add_file(text_of(sizes[i], i + 1));
	for (size_t i = 0; i < RDT_COUNT(sizes); i++) {
		ck_assert(rdt_str_equal(rest_of(open_file(i)), text_of(sizes[i], i + 1)));
		total += sizes[i];
	}
	ck_assert_uint_eq(context.stored_bytes, total);
}
END_TEST

START_TEST(a_packed_or_half_read_file_leaves_the_next_whole)
{
	begin(_i);
	struct rdt_str packed = text_of(BIG_BYTES, 1), plain = text_of(BIG_BYTES, 2);

	memset((char *)packed.ptr, 0x1f, 1);
	memset((char *)packed.ptr + 1, 0x8b, 1);
	(void)add_file(packed);
	(void)add_file(plain);
	(void)add_file(plain);
	struct rdt_stream *first = open_file(0);

	(void)rdt_stream_head(first);
	ck_assert_uint_gt(rdt_stream_next(open_file(1)).len, 0);
	ck_assert(rdt_str_equal(rest_of(open_file(2)), plain));
	ck_assert(rdt_str_equal(rest_of(first), packed));
}
END_TEST

START_TEST(what_is_appended_meanwhile_is_read)
{
	begin(_i);
	struct rdt_str text = text_of(BIG_BYTES + RDT_PIECE_BYTES, 1);
	const char *path = add_file((struct rdt_str){ text.ptr, BIG_BYTES });
	struct rdt_stream *stream = open_file(0);

	test_write_file(path, "ae", rdt_str_skip(text, BIG_BYTES));
	ck_assert(rdt_str_equal(rest_of(stream), text));
}
END_TEST

START_TEST(a_file_cut_short_ends_there)
{
	begin(_i);
	struct rdt_str text = text_of(BIG_BYTES, 1), next = text_of(BIG_BYTES, 2);
	const char *path = add_file(text);

	(void)add_file(next);
	struct rdt_stream *stream = open_file(0);

	text.len -= 3 * RDT_PIECE_BYTES;
	ck_assert(!truncate(path, (off_t)text.len));
	ck_assert(rdt_str_equal(rest_of(stream), text));
	ck_assert(rdt_str_equal(rest_of(open_file(1)), next));
}
END_TEST

/* As logrotate does it. */
static void replace(const char *path, struct rdt_str text)
{
	const char *other = rdt_format(test_heap, "%s.new", path);

	test_write_file(other, "we", text);
	ck_assert(!rename(other, path));
}

START_TEST(the_file_that_was_opened_is_the_one_read)
{
	begin(_i);
	struct rdt_str old = text_of(BIG_BYTES, 1), fresh = text_of(BIG_BYTES, 2);

	for (int i = 0; i < 3; i++)
		(void)add_file(old);
	struct rdt_stream *stream = open_file(0);

	replace(inputs.at[0].path, fresh);
	replace(inputs.at[1].path, fresh);
	ck_assert(!unlink(inputs.at[2].path));
	ck_assert(rdt_str_equal(rest_of(stream), old));
	ck_assert(rdt_str_equal(rest_of(open_file(1)), fresh));
	ck_assert_int_eq(open_file(2)->error, ENOENT);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("ahead");
	TCase *files = test_case(suite, "files");

	tcase_add_loop_test(files, files_of_any_size_come_whole_and_in_turn, 1, 4);
	tcase_add_loop_test(files, a_packed_or_half_read_file_leaves_the_next_whole, 1, 4);
	tcase_add_loop_test(files, what_is_appended_meanwhile_is_read, 1, 4);
	tcase_add_loop_test(files, a_file_cut_short_ends_there, 1, 4);
	tcase_add_loop_test(files, the_file_that_was_opened_is_the_one_read, 1, 4);
	return suite;
}
