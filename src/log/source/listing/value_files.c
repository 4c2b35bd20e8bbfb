#include "log/source/listing/value_files.h"

#include "log/source/glob_list.h"

#define MAX_VALUE_BYTES 4096
#define MAX_VALUE_FILES_MIB 64

/* What a file tells of. Listings have this order. */
enum subject {
	NOTHING,
	PORT,
	DEVICE,
	PCI_FUNCTION,
	INTERFACE,
	PROCESS
};

struct place {
	enum subject subject;
	struct rdt_str folder; /* of the subject, with its last slash */
	const char *file;      /* from that folder */
};

struct rdt_value_file {
	struct place place;
	struct rdt_str text;
	size_t archive;
	struct rdt_str machine; /* its folder */
	const char *listed;     /* its path on that machine; NULL if it belongs to nothing */
};

static const char port_files[] =
	"state phys_state rate link_layer lid sm_lid sm_sl cap_mask lid_mask_count counters/* "
	"counters_ext/* hw_counters/* gids/* gid_attrs/*/* pkeys/*";
static const char device_files[] =
	"fw_ver node_guid sys_image_guid node_type node_desc hca_type board_id";
static const char pci_files[] =
	"current_link_speed current_link_width max_link_speed max_link_width uevent physfn";
static const char interface_files[] = "mtu operstate carrier carrier_changes speed";
static const char process_files[] = "limits status stack";

static bool is_numbered(struct rdt_str folder)
{
	struct rdt_str part = rdt_last_part(folder);

	return rdt_str_take_while(&part, rdt_is_digit).len && part.len == 1;
}

static bool is_below(struct rdt_str folder, const char *parent)
{
	return rdt_str_is(rdt_last_part(rdt_parent_of(folder)), parent);
}

bool rdt_value_files_in_sysfs(const char *name)
{
	static const char *const trees[] = { "sys/class/", "sys/devices/", "sys/bus/", NULL };

	return strstr(name, "sys/") && rdt_path_find(rdt_str_of(name), trees) >= 0;
}

static struct place place_of(const char *name)
{
	struct rdt_str folder = rdt_path_folder(name);
	const char *file = name + folder.len;

	for (struct rdt_str port = folder; port.len; port = rdt_parent_of(port)) {
		if (!is_numbered(port) || !is_below(port, "ports/") ||
		    !rdt_name_is_among(rdt_str_of(name + port.len), port_files))
			continue;
		struct rdt_str device = rdt_parent_of(rdt_parent_of(port));

		return (struct place){ PORT, device, name + device.len };
	}
	if (rdt_name_is_among(rdt_str_of(file), device_files))
		return (struct place){ DEVICE, folder, file };
	if (rdt_name_is_among(rdt_str_of(file), pci_files))
		return (struct place){ PCI_FUNCTION, folder, file };
	if (is_below(folder, "net/") && rdt_name_is_among(rdt_str_of(file), interface_files))
		return (struct place){ INTERFACE, folder, file };
	if (is_below(folder, "proc/") && is_numbered(folder) &&
	    rdt_name_is_among(rdt_str_of(file), process_files))
		return (struct place){ PROCESS, folder, file };
	return (struct place){ .subject = NOTHING };
}

bool rdt_value_files_want(const char *name)
{
	return place_of(name).subject != NOTHING;
}

/* A sosreport has these files for thousands of processes, and few of their lines matter. */
static bool is_kept(struct place place, struct rdt_str line)
{
	if (place.subject != PROCESS || !strcmp(place.file, "stack"))
		return line.len && !memchr(line.ptr, '\0', line.len);
	return rdt_str_starts(line, "Max locked memory") || rdt_str_starts(line, "Name:") ||
	       rdt_glob("State:?D *", line);
}

void rdt_value_files_add(struct rdt_listing *listing, const char *name, struct rdt_str text)
{
	struct rdt_buf kept = { .heap = listing->heap };

	listing->too_many_values |= listing->value_bytes > (size_t)MAX_VALUE_FILES_MIB << 20;
	if (listing->too_many_values)
		return;
	struct place place = place_of(rdt_text_copy(listing->heap, name));

	for (text = rdt_first_bytes(text, MAX_VALUE_BYTES); text.len;) {
		struct rdt_str line = rdt_take_line(&text);

		if (!is_kept(place, line))
			continue;
		rdt_buf_add(&kept, line);
		rdt_buf_putc(&kept, '\n');
		listing->value_bytes += line.len + strlen(name);
	}
	listing->value_bytes += strlen(name);
	rdt_vec_push(listing->heap, &listing->value_files,
	             (struct rdt_value_file){
			     .place = place,
			     .text = { rdt_strdup(listing->heap, rdt_buf_str(&kept)), kept.len },
			     .archive = listing->archive });
	rdt_buf_free(&kept);
}

static struct rdt_str machine_of(struct place place)
{
	static const char *const tops[] = { "sys/class/",        "sys/devices/",
		                            "class/infiniband/", "class/net/",
		                            "devices/pci",       "devices/virtual/",
		                            "infiniband/",       NULL };
	ptrdiff_t top = rdt_path_find(place.folder, tops);

	if (top >= 0 && place.subject != PROCESS)
		return (struct rdt_str){ place.folder.ptr, (size_t)top };
	return place.subject >= INTERFACE ? rdt_parent_of(rdt_parent_of(place.folder))
	                                  : rdt_parent_of(place.folder);
}

struct finish {
	struct rdt_listing *listing;
	struct rdt_map devices;   /* by folder, to a file of one of its ports */
	struct rdt_map functions; /* the same, by the folder of the PCI function above it */
	struct rdt_map blocked;   /* the folders of the processes in uninterruptible sleep */
};

static void index_files(struct finish *finish)
{
	rdt_vec_each(copy, &finish->listing->value_files) {
		struct rdt_str folder = copy->place.folder;

		if (copy->place.subject == PORT)
			rdt_map_put(&finish->devices, folder, copy);
		if (copy->place.subject == PORT && is_below(folder, "infiniband/"))
			rdt_map_put(&finish->functions, rdt_parent_of(rdt_parent_of(folder)), copy);
		if (copy->place.subject == PROCESS && strstr(copy->text.ptr, "\nState:"))
			rdt_map_put(&finish->blocked, folder, copy);
	}
}

static const struct rdt_value_file *port_beside(const struct finish *finish, struct place place)
{
	if (place.subject != PCI_FUNCTION)
		return rdt_map_get(&finish->devices, place.folder);
	if (rdt_str_is(rdt_last_part(place.folder), "device/"))
		return rdt_map_get(&finish->devices, rdt_parent_of(place.folder));
	return rdt_map_get(&finish->functions, place.folder);
}

static void name_copy(const struct finish *finish, struct rdt_value_file *copy)
{
	struct place place = copy->place;
	const char *class = place.subject == PROCESS ? "/proc/" : "/sys/class/net/";

	if (place.subject < INTERFACE) {
		const struct rdt_value_file *port = port_beside(finish, place);

		if (!port)
			return;
		place = port->place;
		class = "/sys/class/infiniband/";
	}
	/* With no folder, what is listed is the device's own. */
	struct rdt_str name =
		rdt_last_part(place.folder.len ? place.folder : rdt_str_of(finish->listing->top));

	copy->machine = machine_of(place);
	copy->listed =
		rdt_format(finish->listing->heap, "%s%.*s/%s%s", class, (int)name.len - 1, name.ptr,
	                   copy->place.subject == PCI_FUNCTION ? "device/" : "", copy->place.file);
}

static int compare_machines(const struct rdt_value_file *a, const struct rdt_value_file *b)
{
	if (a->archive != b->archive)
		return a->archive < b->archive ? -1 : 1;
	if (a->machine.len != b->machine.len)
		return a->machine.len < b->machine.len ? -1 : 1;
	return a->machine.len ? memcmp(a->machine.ptr, b->machine.ptr, a->machine.len) : 0;
}

static int compare_copies(const void *left, const void *right)
{
	const struct rdt_value_file *a = left, *b = right;
	int order = compare_machines(a, b);

	if (!order)
		order = (a->place.subject == PROCESS) - (b->place.subject == PROCESS);
	return order ? order : strverscmp(a->listed, b->listed);
}

static struct rdt_input *add_input(struct rdt_listing *listing, const struct rdt_value_file *copy,
                                   const char *file, struct rdt_str text)
{
	struct rdt_input *input = rdt_listing_add(
		listing, &listing->logs,
		rdt_format(listing->heap, "%.*s%s", RDT_STR_ARG(copy->machine), file));

	input->folder.len = copy->machine.len;
	input->name.generic = input->is_state = input->is_extra = true;
	input->archive = copy->archive;
	input->held = text;
	*listing->room_bytes -= RDT_MIN(text.len, *listing->room_bytes);
	return input;
}

static void list_machine(const struct finish *finish, const struct rdt_value_file *first,
                         const struct rdt_value_file *end)
{
	struct rdt_buf lines = { .heap = finish->listing->heap };

	for (const struct rdt_value_file *copy = first; copy < end; copy++) {
		if (strcmp(copy->place.file, "stack") != 0) {
			for (struct rdt_str text = copy->text; text.len;) {
				struct rdt_str line = rdt_take_line(&text);

				rdt_buf_printf(&lines, "%s:%.*s\n", copy->listed,
				               RDT_STR_ARG(line));
			}
		} else if (copy->text.len && rdt_map_get(&finish->blocked, copy->place.folder)) {
			/* The stacks of the other processes only show them idle. */
			(void)add_input(finish->listing, copy, copy->listed + 1, copy->text);
		}
	}
	if (lines.len)
		(void)add_input(finish->listing, first, "(sysfs)", rdt_buf_str(&lines));
}

static bool is_in_device(const struct finish *finish, const struct rdt_input *input)
{
	struct rdt_str folder = input->folder;

	while (folder.len && !rdt_map_get(&finish->devices, folder))
		folder = rdt_parent_of(folder);
	return rdt_map_get(&finish->devices, folder) && !input->name.log_like &&
	       !input->is_kernel_log && !input->is_state;
}

void rdt_value_files_finish(struct rdt_listing *listing)
{
	const struct rdt_map empty = { .heap = listing->heap };
	struct finish finish = { listing, empty, empty, empty };
	struct rdt_value_file *files = listing->value_files.at;
	size_t kept = 0;

	if (!files)
		return;
	index_files(&finish);
	rdt_vec_each(input, &listing->logs) {
		if (!is_in_device(&finish, input)) {
			listing->logs.at[kept++] = *input;
			continue;
		}
		rdt_skipped_add(&listing->skipped, input->folder.ptr);
		*listing->room_bytes += input->held.len;
	}
	listing->logs.count = kept;
	rdt_vec_each(copy, &listing->value_files)
		name_copy(&finish, copy);
	kept = 0;
	rdt_vec_each(copy, &listing->value_files)
		if (copy->listed)
			files[kept++] = *copy;
		else
			rdt_skipped_add(&listing->skipped, copy->place.folder.ptr);
	qsort(files, kept, sizeof(*files), compare_copies);
	for (size_t first = 0, end = 0; first < kept; first = end) {
		while (end < kept && !compare_machines(&files[first], &files[end]))
			end++;
		list_machine(&finish, &files[first], &files[end]);
	}
	if (!listing->too_many_values)
		return;
	struct rdt_input *rest =
		add_input(listing, &(struct rdt_value_file){ .machine = RDT_STR("") }, "(sysfs)",
	                  (struct rdt_str){ 0 });

	rest->unread = rdt_format(listing->heap,
	                          "its copies of /sys and /proc are past the limit of %d MiB; scan "
	                          "fewer hosts at a time",
	                          MAX_VALUE_FILES_MIB);
}
