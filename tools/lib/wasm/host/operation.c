#include "lib/wasm/host/operation.h"

#include "lib/base/map.h"

#define COUNT_TYPES(...) COUNT(((wasm_type[]){__VA_ARGS__}))
#define WITH(...)
#define TAKES(...) .takes = {__VA_ARGS__}, .take_count = COUNT_TYPES(__VA_ARGS__),
#define GIVES(...) .gives = {__VA_ARGS__}, .give_count = COUNT_TYPES(__VA_ARGS__),
#define WIDTH(bytes) .width = (bytes),
#define MAY(what) .effects = (what),
#define FAMILY(words) .family = (words),
#define SINCE(proposal) .proposals = ONLY(PROPOSAL_##proposal),

static const struct operation operations[] = {
#define ROW(identifier, opcode, name, columns) {opcode, name, columns},
#include "lib/wasm/instructions.def"
};

const struct operation *operation_at(size_t index)
{
	return index < COUNT(operations) ? &operations[index] : NULL;
}

const struct operation *operation_of(uint32_t opcode)
{
	static const struct operation *by_slot[OPCODE_SLOTS];
	if (!by_slot[OP_END])
		FOR_EACH_OPERATION (each)
			by_slot[OPCODE_SLOT(each->opcode)] = each;
	return immediates_of(opcode) ? by_slot[OPCODE_SLOT(opcode)] : NULL;
}

const struct operation *operation_named(const char *name)
{
	static struct map by_name;
	if (!by_name.count)
		for (size_t i = COUNT(operations); i--;)
			map_set(&by_name, operations[i].name, &operations[i]);
	return map_get(&by_name, name);
}
