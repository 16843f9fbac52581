#include "lib/wasm/host/opcode.h"

#define INTEGER_TESTS "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
#define FLOAT_TESTS "eq ne lt gt le ge"
#define INTEGER_OPERATIONS                                                                         \
	"clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr"
#define FLOAT_OPERATIONS "abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign"
#define TRUNCATIONS "trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u"
#define SATURATIONS "trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u"
#define CONVERSIONS "convert_i32_s convert_i32_u convert_i64_s convert_i64_u"

/* Runs of consecutive opcodes. */
static const struct run {
	uint32_t first;
	const char *prefix, *names;
} runs[] = {
    {0x00, "",
     "unreachable nop block loop if else try catch throw rethrow throw_ref end br br_if br_table "
     "return call call_indirect return_call return_call_indirect call_ref return_call_ref"},
    {0x18, "", "delegate catch_all drop select select"},
    {0x1f, "", "try_table local.get local.set local.tee global.get global.set table.get table.set"},
    {0x28, "", "i32.load i64.load f32.load f64.load"},
    {0x2c, "i32.", "load8_s load8_u load16_s load16_u"},
    {0x30, "i64.", "load8_s load8_u load16_s load16_u load32_s load32_u"},
    {0x36, "",
     "i32.store i64.store f32.store f64.store i32.store8 i32.store16 i64.store8 i64.store16 "
     "i64.store32 memory.size memory.grow i32.const i64.const f32.const f64.const"},
    {0x45, "i32.", INTEGER_TESTS},
    {0x50, "i64.", INTEGER_TESTS},
    {0x5b, "f32.", FLOAT_TESTS},
    {0x61, "f64.", FLOAT_TESTS},
    {0x67, "i32.", INTEGER_OPERATIONS},
    {0x79, "i64.", INTEGER_OPERATIONS},
    {0x8b, "f32.", FLOAT_OPERATIONS},
    {0x99, "f64.", FLOAT_OPERATIONS},
    {0xa7, "i32.", "wrap_i64 " TRUNCATIONS},
    {0xac, "i64.", "extend_i32_s extend_i32_u " TRUNCATIONS},
    {0xb2, "f32.", CONVERSIONS " demote_f64"},
    {0xb7, "f64.", CONVERSIONS " promote_f32"},
    {0xbc, "",
     "i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64 "
     "i32.extend8_s i32.extend16_s i64.extend8_s i64.extend16_s i64.extend32_s"},
    {0xd0, "", "ref.null ref.is_null ref.func ref.eq ref.as_non_null br_on_null br_on_non_null"},
    {0xfc0000, "i32.", SATURATIONS},
    {0xfc0004, "i64.", SATURATIONS},
    {0xfc0008, "",
     "memory.init data.drop memory.copy memory.fill table.init elem.drop table.copy "
     "table.grow table.size table.fill"},
};

char *opcode_name(uint32_t opcode)
{
	const struct run *run = runs + COUNT(runs) - 1;
	while (run->first > opcode)
		run--;
	const char *name = run->names;
	for (uint32_t i = run->first; name && i < opcode; i++)
		if ((name = strchr(name, ' ')))
			name++;
	if (!name)
		return format("opcode 0x%" PRIx32 " %" PRIu32, opcode >> 16, opcode & 0xffff);
	return format("%s%.*s", run->prefix, (int)strcspn(name, " "), name);
}
