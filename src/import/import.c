#include "import/import.h"

#include "import/header.h"
#include "import/xml.h"
#include "rules/expr/codes.h"
#include "rules/knowledge/register_map.h"
#include "rules/load/document.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

enum {
	MAX_BYTES = 64 << 20,
	BLOCK = 65536,
};

static void close_file(void *file)
{
	(void)fclose(file);
}

static struct rdt_str read_file(struct rdt_import *import, struct rdt_import_place start)
{
	struct rdt_buf text = { .heap = import->heap };
	FILE *file = fopen(strcmp(start.file, "-") ? start.file : "/dev/stdin", "rbe");

	if (!file)
		rdt_raise(import->heap, -errno, "%s: %s", start.file, strerror(errno));
	struct rdt_cleanup *open = rdt_defer(import->heap, close_file, file);

	while (!feof(file)) {
		char *room = rdt_buf_reserve(&text, BLOCK);

		text.len += fread(room, 1, BLOCK, file);
		if (ferror(file))
			rdt_raise(import->heap, -EIO, "%s: %s", start.file, strerror(errno));
		if (text.len > MAX_BYTES)
			rdt_import_fail(import, start, "larger than %d MiB; import a part of it",
			                MAX_BYTES >> 20);
	}
	rdt_release(open);
	return rdt_buf_str(&text);
}

/* Without a byte-order mark. UTF-16 loses its NULs, which is right for the ASCII that C is in. */
static struct rdt_str narrowed(struct rdt_import *import, struct rdt_import_place start,
                               struct rdt_str text)
{
	struct rdt_buf out = { .heap = import->heap };

	if (!rdt_str_take(&text, "\xff\xfe") && !rdt_str_take(&text, "\xfe\xff")) {
		if (memchr(text.ptr, 0, text.len))
			rdt_import_fail(import, start,
			                "this is not text; give a C header, or an IP-XACT or "
			                "CMSIS-SVD file, unpacked");
		rdt_str_take(&text, "\xef\xbb\xbf");
		return text;
	}
	for (size_t i = 0; i < text.len; i++)
		if (text.ptr[i])
			rdt_buf_putc(&out, text.ptr[i]);
	return rdt_buf_str(&out);
}

static void read_files(struct rdt_import *import, const struct rdt_names *paths)
{
	struct rdt_defines *defines = rdt_defines_new(import);
	struct rdt_buf headers = { .heap = import->heap };
	struct rdt_import_place last_header = { 0 };

	rdt_vec_each(path, paths) {
		struct rdt_import_place start = { *path, 1, 1 };
		struct rdt_str bytes = read_file(import, start),
			       text = narrowed(import, start, bytes);

		if (rdt_str_starts(rdt_str_trim(text), "<")) {
			rdt_xml_import(import, *path, bytes);
			continue;
		}
		rdt_defines_read(defines, *path, text);
		rdt_buf_add(&headers, text);
		last_header = start;
	}
	if (!last_header.file)
		return;
	const char *name = basename(last_header.file);

	rdt_header_import(defines, last_header,
	                  rdt_strdup(import->heap, (struct rdt_str){ name, strcspn(name, ".") }),
	                  rdt_buf_str(&headers));
}

static int by_place(const void *left, const void *right)
{
	const struct rdt_import_note *a = left, *b = right;
	int order = strcmp(a->place.file, b->place.file);

	if (!order)
		order = RDT_ORDER(a->place.line, b->place.line);
	return order ? order : RDT_ORDER(a->order, b->order);
}

static _Noreturn void refuse_empty(struct rdt_import *import, const char *path)
{
	struct rdt_import_place start = { path, 1, 1 };

	if (import->only.count)
		rdt_import_fail(import, start,
		                "--only %s chooses no register; it takes a glob of the names of "
		                "defines, peripherals or address blocks, such as 'DMA_*'",
		                import->only.at[0]);
	rdt_vec_sort(&import->notes, by_place);
	rdt_vec_each(note, &import->notes)
		if (rdt_glob("left out struct*", rdt_str_of(note->text)))
			rdt_import_fail(
				import, note->place,
				"found no register, and a struct is not read; write its offsets as "
				"defines, such as '#define DMA_CTRL_OFFSET 0x04'");
	rdt_vec_each(note, &import->notes)
		if (rdt_glob("* is not defined", rdt_str_of(note->text)))
			rdt_import_fail(
				import, note->place,
				"found no register, and %s; give the header that defines it too",
				note->text);
	rdt_import_fail(import, start,
	                "found no register; give a C header with offsets such as "
	                "'#define DMA_CTRL_OFFSET 0x04', or an IP-XACT or CMSIS-SVD file with "
	                "<register> in it");
}

static bool is_taken(const struct rdt_ruleset *rules, const struct rdt_map *ours, const char *name)
{
	struct rdt_str text = rdt_str_of(name);

	return rdt_map_get(ours, text) ||
	       rdt_register_map_named(rdt_ruleset_register_maps(rules), text) ||
	       rdt_codes_table(rdt_ruleset_codes(rules), text);
}

/* A map with the name of another would be added to that one. */
static void name_maps(struct rdt_import *import, const struct rdt_ruleset *rules, const char *given)
{
	struct rdt_heap *heap = import->heap;
	struct rdt_map ours = { .heap = heap };

	rdt_vec_each(each, &import->maps) {
		struct rdt_import_map *map = *each;
		char *name =
			rdt_format(heap, "%s%s%s", given ? given : "", given ? "-" : "", map->name);

		for (char *at = name + (given ? strlen(given) : 0); *at; at++)
			*at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
		map->name = given && import->maps.count == 1 ? given : name;
		if (map->name == given && is_taken(rules, &ours, given))
			rdt_raise(heap, -EINVAL,
			          "'%s' is the name of a built-in map or table; choose another",
			          given);
		for (unsigned i = 2; is_taken(rules, &ours, map->name); i++)
			map->name = rdt_format(heap, "%s-%u", name, i);
		rdt_map_put(&ours, rdt_str_of(map->name), map);
	}
}

static const char *summary(const struct rdt_import *import, size_t left_out)
{
	size_t registers = 0, fields = 0;

	rdt_vec_each(map, &import->maps) {
		registers += (*map)->registers.count;
		rdt_vec_each(reg, &(*map)->registers)
			fields += (*reg)->fields.count;
	}
	return rdt_format(import->heap,
	                  "imported %zu register%s and %zu field%s as %s; %s left out", registers,
	                  registers == 1 ? "" : "s", fields, fields == 1 ? "" : "s",
	                  import->maps.count == 1
	                          ? rdt_format(import->heap, "the map %s", import->maps.at[0]->name)
	                          : rdt_format(import->heap, "%zu maps", import->maps.count),
	                  left_out ? rdt_format(import->heap, "%zu", left_out) : "nothing");
}

/* Once each, though a field or an array may have been read for several registers. */
static struct rdt_names list_notes(struct rdt_import *import)
{
	struct rdt_map seen = { .heap = import->heap };
	struct rdt_names lines = { 0 };
	size_t left_out = 0;

	rdt_vec_sort(&import->notes, by_place);
	rdt_vec_each(note, &import->notes) {
		char *line = rdt_format(import->heap, "%s:%u:%u: %s", note->place.file,
		                        note->place.line, note->place.column, note->text);

		if (rdt_map_get(&seen, rdt_str_of(line)))
			continue;
		rdt_map_put(&seen, rdt_str_of(line), line);
		rdt_vec_push(import->heap, &lines, line);
		left_out += rdt_str_starts(rdt_str_of(note->text), "left out");
	}
	rdt_vec_push(import->heap, &lines, summary(import, left_out));
	return lines;
}

struct rdt_imported rdt_import_files(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                     const struct rdt_names *paths, const char *name,
                                     const struct rdt_names *only)
{
	struct rdt_import import = { .heap = heap, .only = *only };
	const char *last = paths->at[paths->count - 1];
	size_t kept = 0;

	read_files(&import, paths);
	rdt_vec_each(map, &import.maps) {
		rdt_import_settle(&import, *map);
		if ((*map)->registers.count)
			import.maps.at[kept++] = *map;
	}
	import.maps.count = kept;
	if (!kept)
		refuse_empty(&import, last);
	name_maps(&import, rules, name);
	struct rdt_str yaml = rdt_import_yaml(&import, basename(last));

	if (yaml.len > RDT_MAX_YAML_BYTES)
		rdt_import_fail(
			&import, (struct rdt_import_place){ last, 1, 1 },
			"its maps exceed the %u MiB of a rule file; choose some with --only",
			RDT_MAX_YAML_BYTES >> 20);
	return (struct rdt_imported){ yaml, list_notes(&import) };
}
