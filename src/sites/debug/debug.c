/* Finds the files of a build, and decides whether they are those of the log's kernel. */
#include "sites/debug/debug.h"

#include <errno.h>

#ifdef RDT_WITH_DWARF

#include "sites/debug/object.h"
#include "sites/path.h"
#include "util/map.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <sys/stat.h>

#define KERNEL "vmlinux"
#define MAX_FOLDER_DEPTH 24
/* A module's code is padded to a page, and pages have at most this size. */
#define MAX_PADDING_BYTES 65536

struct file {
	const char *path;
	bool is_open, was_refused;
	struct rdt_object *object; /* NULL if it cannot be used, and `problem` says why */
	const char *problem;
};

struct files {
	struct file *at;
	size_t count, room;
};

struct rdt_debug {
	struct rdt_heap *heap;
	struct rdt_debug_options options;
	struct rdt_map files; /* KERNEL, or a module's name: struct files */
	size_t file_count;
};

struct stack {
	const char *release;
	const struct rdt_debug_frame *frames;
	size_t count;
};

/* "name+0x3c/0x60" */
struct location {
	struct rdt_str name;
	uint64_t offset, bytes; /* `bytes` is 0 if the log does not give it */
};

/* The name that frames have for the file's code. NULL if it is no vmlinux and no module. */
static const char *module_of_file(struct rdt_heap *heap, const char *name)
{
	const char *ending = strstr(name, ".ko");

	if (ending && !fnmatch(".ko?(.xz|.gz|.zst|.debug|.debug.*)", ending, FNM_EXTMATCH))
		return rdt_module_name(heap, (struct rdt_str){ name, (size_t)(ending - name) });
	/* A build's folder also has vmlinux.o, vmlinux.a, vmlinux-gdb.py and the like. */
	if (!fnmatch(KERNEL "?(-*|.debug|.xz|.gz|.zst|.unstripped)", name, FNM_EXTMATCH) &&
	    !rdt_glob("*.py", rdt_str_of(name)))
		return KERNEL;
	return NULL;
}

static void add_file(struct rdt_debug *debug, const char *path)
{
	const char *module = module_of_file(debug->heap, basename(path));
	struct stat status;

	if (!module || stat(path, &status) || !S_ISREG(status.st_mode))
		return;
	struct files *files = rdt_map_get(&debug->files, rdt_str_of(module));

	if (!files) {
		files = RDT_NEW(debug->heap, struct files);
		rdt_map_put(&debug->files, rdt_str_of(module), files);
	}
	rdt_vec_push(debug->heap, files, (struct file){ .path = rdt_text_copy(debug->heap, path) });
	debug->file_count++;
}

static void close_folder(void *folder)
{
	closedir(folder);
}

/* Follows no link to a folder: /lib/modules has some that lead into whole source trees. */
static void add_folder(struct rdt_debug *debug, const char *path, unsigned depth)
{
	DIR *folder = depth < MAX_FOLDER_DEPTH ? opendir(path) : NULL;
	struct rdt_names paths = { 0 };
	struct stat status;

	if (!folder && !depth)
		rdt_raise(debug->heap, -errno, "--debug %s: %s", path, strerror(errno));
	if (!folder)
		return;
	struct rdt_heap *heap = rdt_heap_child(debug->heap);

	rdt_defer(heap, close_folder, folder);
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (entry->d_name[0] != '.' &&
		    (entry->d_type != DT_REG || module_of_file(heap, entry->d_name)))
			rdt_vec_push(heap, &paths, rdt_format(heap, "%s/%s", path, entry->d_name));
	rdt_names_sort(&paths);
	rdt_vec_each(each, &paths) {
		if (!lstat(*each, &status) && S_ISDIR(status.st_mode))
			add_folder(debug, *each, depth + 1);
		else
			add_file(debug, *each);
	}
	rdt_heap_free(heap);
}

struct rdt_debug *rdt_debug_open(struct rdt_heap *heap, const struct rdt_debug_options *options)
{
	struct rdt_debug *debug = RDT_NEW(heap, struct rdt_debug);
	struct stat status;

	*debug = (struct rdt_debug){ heap, *options, .files.heap = heap };
	rdt_vec_each(path, &options->paths) {
		size_t before = debug->file_count;

		if (!stat(*path, &status) && !S_ISDIR(status.st_mode))
			add_file(debug, *path);
		else
			add_folder(debug, *path, 0);
		if (debug->file_count == before)
			rdt_raise(
				heap, -ENOENT,
				"--debug %s: no vmlinux and no .ko file is there; give the folder "
				"of a kernel's build or debug package",
				*path);
	}
	return debug;
}

static bool is_symbol(char c)
{
	return rdt_is_word(c) || c == '.' || c == '$';
}

static bool take_hex(struct rdt_str *text, const char *before, uint64_t *number)
{
	int64_t value = 0;

	if (!rdt_str_take(text, before))
		return false;
	struct rdt_str digits = rdt_str_take_while(text, rdt_is_word);

	if (digits.len > 8 || !rdt_str_to_int(digits, 16, &value))
		return false;
	*number = (uint64_t)value;
	return true;
}

/* False if the frame is of another module, or has no offset. */
static bool locate(const struct rdt_debug_frame *frame, const char *module, struct location *at)
{
	struct rdt_str text = rdt_str_of(frame->site->frame);

	*at = (struct location){ .name = rdt_str_take_while(&text, is_symbol) };
	return !strcmp(frame->module ? frame->module : KERNEL, module) &&
	       take_hex(&text, "+0x", &at->offset) &&
	       (!rdt_str_starts(text, "/") || take_hex(&text, "/0x", &at->bytes));
}

static bool symbol_fits(const struct rdt_symbol *symbol, const struct location *at)
{
	if (!at->bytes)
		return at->offset <= symbol->printed_bytes;
	if (!symbol->is_last)
		return at->bytes == symbol->printed_bytes;
	return at->bytes >= symbol->own_bytes && at->bytes - symbol->own_bytes < MAX_PADDING_BYTES;
}

/* Why the file is not the one that printed the stack. NULL if it may be. */
static const char *why_not_the_build(struct rdt_debug *debug, struct rdt_heap *heap,
                                     struct file *file, const struct stack *stack,
                                     const char *module)
{
	struct location at;

	if (!file->is_open) {
		int fd = debug->options.open(debug->heap, file->path);

		file->is_open = true;
		file->problem = "it cannot be read";
		file->object = fd < 0 ? NULL : rdt_object_open(debug->heap, fd, &file->problem);
	}
	if (!file->object)
		return file->problem;
	const char *release = rdt_object_release(file->object);

	/* Two releases often agree in a function's size, and not in its lines. */
	if (release && stack->release && strcmp(release, stack->release) != 0)
		return rdt_format(heap, "it is for kernel %s, and the log is from %s", release,
		                  stack->release);
	for (size_t i = 0; i < stack->count; i++) {
		if (!locate(&stack->frames[i], module, &at))
			continue;
		const struct rdt_symbol *first = rdt_object_symbol(file->object, at.name),
					*symbol = first;

		while (symbol && !symbol_fits(symbol, &at))
			symbol = symbol->next_of_name;
		if (first && !symbol)
			return rdt_format(heap,
			                  "it is another build: %.*s has 0x%" PRIx64
			                  " bytes there, and the log has %s",
			                  RDT_STR_ARG(at.name), first->printed_bytes,
			                  stack->frames[i].site->frame);
		/* Generated code, such as BPF's, names no module and is not in vmlinux. */
		if (!first && strcmp(module, KERNEL) != 0)
			return rdt_format(heap, "it is another build, which has no %.*s",
			                  RDT_STR_ARG(at.name));
	}
	return NULL;
}

static void refuse(struct rdt_debug *debug, struct file *file, const char *why)
{
	if (file->was_refused)
		return;
	file->was_refused = true;
	debug->options.warn(
		debug->options.context,
		rdt_format(debug->heap, "--debug: %s is not used: %s", file->path, why));
}

static bool is_same_release(const struct file *one, const struct file *other)
{
	const char *a = rdt_object_release(one->object), *b = rdt_object_release(other->object);

	return !a || !b || !strcmp(a, b);
}

/* Separate debug files do not say their release, so a folder that is named for it comes first. */
static struct file *choose_file(struct rdt_debug *debug, struct rdt_heap *heap, struct files *files,
                                const struct stack *stack, const char *module)
{
	struct file *chosen = NULL, *refused = NULL;
	const char *why = NULL;

	for (int only_named = stack->release != NULL; only_named >= 0 && !chosen; only_named--) {
		rdt_vec_each(file, files) {
			if (only_named && !strstr(file->path, stack->release))
				continue;
			const char *problem = why_not_the_build(debug, heap, file, stack, module);

			if (!problem && chosen && !is_same_release(chosen, file)) {
				refuse(debug, chosen,
				       "several releases fit, and the log names none");
				return NULL;
			}
			if (!problem && !chosen)
				chosen = file;
			if (problem && (!refused || (!refused->object && file->object))) {
				refused = file;
				why = problem;
			}
		}
	}
	if (!chosen && refused)
		refuse(debug, refused, why);
	return chosen;
}

static bool is_same_place(const struct rdt_sites *a, const struct rdt_sites *b)
{
	return a->count && a->count == b->count && a->at[0].line == b->at[0].line &&
	       rdt_same_text(a->at[0].file, b->at[0].file);
}

static void resolve_frame(struct rdt_heap *heap, struct rdt_object *object,
                          const struct rdt_debug_frame *frame, const struct location *at)
{
	struct rdt_sites sites = { 0 };
	uint64_t address = 0;

	for (const struct rdt_symbol *symbol = rdt_object_symbol(object, at->name); symbol;
	     symbol = symbol->next_of_name) {
		if (!symbol_fits(symbol, at) || at->offset > symbol->printed_bytes)
			continue;
		/* After a call that never returns comes padding, or the next function. */
		bool is_past_end = symbol->own_bytes && at->offset == symbol->own_bytes;
		uint64_t here = symbol->address + at->offset;
		struct rdt_sites found = rdt_object_sites(object, heap, here - is_past_end);

		/* Functions of one name and size give no site, unless all are one header's. */
		if (address && !is_same_place(&sites, &found))
			return;
		sites = found;
		address = here;
	}
	if (!sites.count)
		return;
	struct rdt_site *own = &sites.at[sites.count - 1];

	if (!own->function)
		own->function = rdt_strdup(heap, at->name);
	frame->site->sites = sites;
	if (frame->is_pc || !at->offset || !rdt_object_returns_to(object, heap, address))
		return;
	struct rdt_sites call = rdt_object_sites(object, heap, address - 1);

	if (call.count && call.at[call.count - 1].line != own->line &&
	    rdt_same_text(call.at[call.count - 1].file, own->file))
		frame->site->call_line = call.at[call.count - 1].line;
}

/* False if there is debug information for the module, and it is of another build. */
static bool resolve_module(struct rdt_debug *debug, struct rdt_heap *heap,
                           const struct stack *stack, const char *module)
{
	struct files *files = rdt_map_get(&debug->files, rdt_str_of(module));
	const struct file *file = files ? choose_file(debug, heap, files, stack, module) : NULL;
	struct location at;

	for (size_t i = 0; file && i < stack->count; i++)
		if (locate(&stack->frames[i], module, &at))
			resolve_frame(heap, file->object, &stack->frames[i], &at);
	for (size_t i = 0; !file && files && i < files->count; i++)
		if (files->at[i].object)
			return false;
	return true;
}

void rdt_debug_resolve(struct rdt_debug *debug, struct rdt_heap *heap, const char *release,
                       const struct rdt_debug_frame *frames, size_t count)
{
	const struct stack stack = { release, frames, count };
	struct rdt_names done = { 0 };

	/* The modules of another kernel are not the log's, even if their few sizes agree. */
	if (!resolve_module(debug, heap, &stack, KERNEL))
		return;
	for (size_t i = 0; i < count; i++) {
		if (!frames[i].module || rdt_names_have(&done, frames[i].module))
			continue;
		rdt_vec_push(heap, &done, frames[i].module);
		(void)resolve_module(debug, heap, &stack, frames[i].module);
	}
}

#else

struct rdt_debug *rdt_debug_open(struct rdt_heap *heap, const struct rdt_debug_options *options)
{
	(void)options;
	rdt_raise(heap, -ENOTSUP, "--debug needs libdw, and this program was built without it");
}

void rdt_debug_resolve(struct rdt_debug *debug, struct rdt_heap *heap, const char *release,
                       const struct rdt_debug_frame *frames, size_t count)
{
	(void)debug, (void)heap, (void)release, (void)frames, (void)count;
}

#endif
