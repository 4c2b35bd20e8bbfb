#include "support.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct rdt_heap *test_heap;

static void open_heap(void)
{
	test_heap = rdt_heap_new();
}

static void close_heap(void)
{
	rdt_heap_free(test_heap);
}

TCase *test_case(Suite *suite, const char *name)
{
	TCase *tests = tcase_create(name);

	tcase_add_checked_fixture(tests, open_heap, close_heap);
	tcase_set_timeout(tests, 300);
	suite_add_tcase(suite, tests);
	return tests;
}

uint64_t test_random(uint64_t *state)
{
	*state = *state * 6364136223846793005U + 1442695040888963407U;
	return *state >> 33;
}

static void remove_folder(void *path)
{
	DIR *folder = opendir(path);

	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));)
		(void)unlinkat(dirfd(folder), entry->d_name, 0);
	(void)closedir(folder);
	(void)rmdir(path);
}

const char *test_folder(void)
{
	const char *temporary = getenv("TMPDIR");
	char *path =
		mkdtemp(rdt_format(test_heap, "%s/rdt-XXXXXX", temporary ? temporary : "/tmp"));

	ck_assert_ptr_nonnull(path);
	rdt_defer(test_heap, remove_folder, path);
	return path;
}

struct rdt_str test_read_file(const char *path)
{
	struct rdt_buf text = { .heap = test_heap };
	FILE *file = fopen(path, "rbe");
	char block[4096];

	ck_assert_ptr_nonnull(file);
	for (size_t len; (len = fread(block, 1, sizeof(block), file));)
		rdt_buf_add(&text, (struct rdt_str){ block, len });
	fclose(file);
	return rdt_buf_str(&text);
}

void test_write_file(const char *path, const char *mode, struct rdt_str text)
{
	FILE *file = fopen(path, mode);

	ck_assert(file && fwrite(text.ptr, 1, text.len, file) == text.len && !fclose(file));
}

int main(void)
{
	SRunner *runner = srunner_create(test_suite());

	srunner_run_all(runner, CK_ENV);
	int failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
