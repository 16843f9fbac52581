/* The functions of wasm-rt.h, on the runner's memories and reports. */
#include "runtime.h"
#include "traps.h"

#include <stdarg.h>

typedef __typeof__((wasm_rt_memory_t){0}.pages) page_count;
#ifdef HAS_wasm_rt_tag_t
typedef wasm_rt_tag_t tag_identity;
#else
typedef uint32_t tag_identity;
#endif

uint32_t wasm_rt_call_stack_depth;
static WASM_RT_UNWIND_TARGET *unwind_target;

void runtime_reset(void)
{
	wasm_rt_call_stack_depth = 0;
	unwind_target = NULL;
}

struct runtime_state runtime_save(void)
{
	return (struct runtime_state){wasm_rt_call_stack_depth, unwind_target};
}

void runtime_restore(struct runtime_state state)
{
	wasm_rt_call_stack_depth = state.depth;
	unwind_target = state.unwind_target;
}

bool wasm_rt_is_initialized(void)
{
	return true;
}

void wasm_rt_trap(wasm_rt_trap_t code)
{
	if (code == WASM_RT_TRAP_UNCAUGHT_EXCEPTION)
		finish(OUTCOME_EXCEPTION, "%s", "");
	if (!trap_meaning(code))
		finish(OUTCOME_CRASH, "it trapped with the unknown code %u", code);
	finish(OUTCOME_TRAP, "%s", trap_meaning(code));
}

/* Memories. The module owns the record, which has no room for ours. */
static struct backing {
	const wasm_rt_memory_t *record;
	struct memory *memory;
	uint32_t page_size;
	struct backing *next;
} * backings;

static void set_size(wasm_rt_memory_t *record, const struct backing *backing, uint64_t pages)
{
	record->data = backing->memory->data;
	record->pages = (page_count)pages;
	record->size = (page_count)backing->memory->size;
#ifdef HAS_data_end
	record->data_end = record->data + record->size;
#endif
}

static uint64_t size_of(uint64_t pages, uint32_t page_size)
{
	return pages >> 40 ? UINT64_MAX / 2 : pages * page_size;
}

void runtime_allocate_memory(wasm_rt_memory_t *memory, uint64_t pages, uint64_t max_pages,
                             uint32_t page_size)
{
	struct backing *backing = allocate(1, sizeof *backing);
	*backing =
	    (struct backing){memory, memory_create(size_of(pages, page_size)), page_size, backings};
	backings = backing;
	memory->max_pages = (page_count)max_pages;
	set_size(memory, backing, pages);
#ifdef HAS_page_size
	memory->page_size = page_size;
#endif
}

#if defined HAS_page_size
void wasm_rt_allocate_memory(wasm_rt_memory_t *memory, page_count pages, page_count max_pages,
                             bool is64, uint32_t page_size)
{
	memory->is64 = is64;
	runtime_allocate_memory(memory, pages, max_pages, page_size);
}
#elif defined HAS_is64
void wasm_rt_allocate_memory(wasm_rt_memory_t *memory, page_count pages, page_count max_pages,
                             bool is64)
{
	memory->is64 = is64;
	runtime_allocate_memory(memory, pages, max_pages, WASM_PAGE);
}
#else
void wasm_rt_allocate_memory(wasm_rt_memory_t *memory, page_count pages, page_count max_pages)
{
	runtime_allocate_memory(memory, pages, max_pages, WASM_PAGE);
}
#endif

page_count wasm_rt_grow_memory(wasm_rt_memory_t *memory, page_count more)
{
	page_count pages = memory->pages;
	if (more > memory->max_pages - pages)
		return (page_count)-1;
	const struct backing *backing = backings;
	while (backing->record != memory)
		backing = backing->next;
	memory_grow(backing->memory, size_of(pages + more, backing->page_size));
	set_size(memory, backing, pages + more);
	return pages;
}

/* With one thread, a shared memory is an ordinary one whose record ends in a lock. */
#ifdef HAS_wasm_rt_shared_memory_t
_Static_assert(offsetof(wasm_rt_shared_memory_t, is64) == offsetof(wasm_rt_memory_t, is64),
               "the two records must start alike");

#ifdef HAS_page_size
void wasm_rt_allocate_memory_shared(wasm_rt_shared_memory_t *memory, page_count pages,
                                    page_count max_pages, bool is64, uint32_t page_size)
{
	wasm_rt_allocate_memory((wasm_rt_memory_t *)memory, pages, max_pages, is64, page_size);
}
#else
void wasm_rt_allocate_memory_shared(wasm_rt_shared_memory_t *memory, page_count pages,
                                    page_count max_pages, bool is64)
{
	wasm_rt_allocate_memory((wasm_rt_memory_t *)memory, pages, max_pages, is64);
}
#endif

page_count wasm_rt_grow_memory_shared(wasm_rt_shared_memory_t *memory, page_count more)
{
	return wasm_rt_grow_memory((wasm_rt_memory_t *)memory, more);
}
#endif

/* Tables. Their room is a power of two, so that growing by one at a time stays cheap. */
static size_t room_for(uint32_t size)
{
	return size > 1u << 31 ? SIZE_MAX : size > 1 ? (size_t)2 << (31 - __builtin_clz(size - 1)) : 1;
}

#define TABLE_FUNCTIONS(type)                                                                      \
	void wasm_rt_allocate_##type##_table(wasm_rt_##type##_table_t *table, uint32_t size,           \
	                                     uint32_t max_size)                                        \
	{                                                                                              \
		table->data = allocate(room_for(size), sizeof *table->data);                               \
		table->size = size;                                                                        \
		table->max_size = max_size;                                                                \
	}                                                                                              \
	uint32_t wasm_rt_grow_##type##_table(wasm_rt_##type##_table_t *table, uint32_t more,           \
	                                     wasm_rt_##type##_t value)                                 \
	{                                                                                              \
		uint32_t size = table->size;                                                               \
		if (more > table->max_size - size)                                                         \
			return UINT32_MAX;                                                                     \
		if (size + more > room_for(size))                                                          \
			table->data = memcpy(allocate(room_for(size + more), sizeof value), table->data,       \
			                     size * sizeof value);                                             \
		while (table->size < size + more)                                                          \
			table->data[table->size++] = value;                                                    \
		return size;                                                                               \
	}
TABLE_FUNCTIONS(funcref)
TABLE_FUNCTIONS(externref)
#ifdef HAS_wasm_rt_exnref_table_t
TABLE_FUNCTIONS(exnref)
#endif

/* Types and tags, which WABT 1.0.32 numbers at run time. */
#ifdef HAS_wasm_rt_register_func_type
uint32_t wasm_rt_register_func_type(uint32_t params, uint32_t results, ...)
{
	/* A tree of signatures, with a level for the number of parameters and one for each type. */
	static struct node {
		uint32_t item, number;
		struct node *child, *sibling;
	} root, *block;
	enum { NODES_IN_BLOCK = 256 };
	static uint32_t count;
	struct node *node = &root;
	va_list types;
	va_start(types, results);
	for (uint32_t i = 0; i <= params + results; i++) {
		uint32_t item = i ? va_arg(types, uint32_t) : params;
		struct node **link = &node->child;
		while (*link && (*link)->item != item)
			link = &(*link)->sibling;
		if (!*link && count % NODES_IN_BLOCK == 0)
			block = allocate(NODES_IN_BLOCK, sizeof *block);
		if (!*link)
			*(*link = block++) = (struct node){item, ++count, NULL, NULL};
		node = *link;
	}
	va_end(types);
	return node->number;
}
#endif

#ifdef HAS_wasm_rt_register_tag
uint32_t wasm_rt_register_tag(uint32_t size)
{
	static uint32_t count;
	(void)size;
	return count++;
}
#endif

/* Exceptions. */
static struct {
	tag_identity tag;
	uint32_t size;
	uint8_t *values;
} exception;

void wasm_rt_load_exception(tag_identity tag, uint32_t size, const void *values)
{
	enum { MOST_BYTES = 16 << 10 };
	if (size > MOST_BYTES)
		finish(OUTCOME_UNSUPPORTED, "the exception is too large");
	if (!exception.values)
		exception.values = allocate(MOST_BYTES, 1);
	exception.tag = tag;
	exception.size = size;
	memmove(exception.values, values, size);
}

void wasm_rt_throw(void)
{
	if (!unwind_target)
		wasm_rt_trap(WASM_RT_TRAP_UNCAUGHT_EXCEPTION);
#ifdef HAS_buffer
	longjmp(unwind_target->buffer, 1);
#else
	longjmp(*unwind_target, 1);
#endif
}

WASM_RT_UNWIND_TARGET *wasm_rt_get_unwind_target(void)
{
	return unwind_target;
}

void wasm_rt_set_unwind_target(WASM_RT_UNWIND_TARGET *target)
{
	unwind_target = target;
}

tag_identity wasm_rt_exception_tag(void)
{
	return exception.tag;
}

uint32_t wasm_rt_exception_size(void)
{
	return exception.size;
}

void *wasm_rt_exception(void)
{
	return exception.values;
}
