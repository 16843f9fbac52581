/*
 * What optimisers rewrite and back ends fuse, each with its near misses: the other signedness, the
 * other order, and counts of 0 and of the whole width. L is a shape of lanes.
 */
#include "generate/hunt-gen/hunt.h"

static bool choose_shape(struct draft *draft, struct filling *filling, uint32_t shapes)
{
	static const char *const names[] = {"i8x16", "i16x8", "i32x4", "i64x2", "f32x4", "f64x2"};
	static const wasm_type lanes[] = {I32, I32, I32, I64, F32, F64};
	uint32_t shape = draw_below(shapes);
	(void)draft;
	filling->shape = names[shape];
	return has_type(TYPE(filling, 'E') = lanes[shape]);
}

static bool with_type(struct draft *draft, struct filling *filling, uint32_t type)
{
	(void)draft, (void)filling;
	return has_type(type);
}

/* U is a number of any type. */
static bool choose_number(struct draft *draft, struct filling *filling, uint32_t last)
{
	(void)draft;
	return TYPE(filling, 'U') <= last;
}

static bool outside_loops(struct draft *draft, struct filling *filling, uint32_t in_memory)
{
	return draft->repeats == 1 && draft->function->steps < MOST_STEPS && !policy.is_close_up &&
	       (!in_memory || choose_memory(draft, filling, false));
}

static bool choose_shape_and_memory(struct draft *draft, struct filling *filling, uint32_t shapes)
{
	return choose_shape(draft, filling, shapes) && choose_memory(draft, filling, false);
}

enum { INTEGER_SHAPES = 4, ALL_SHAPES = 6 };

#define BITWISE "and|or|xor "
#define SUM "add|sub "
#define SHIFTS "shl|shr_u|shr_s "
#define ORDER "lt_s|lt_u|gt_s|gt_u|le_s|le_u|ge_s|ge_u|lt|gt|le|ge "
#define COMPARE "eq|ne|" ORDER
#define EXTEND "extend8_s|extend16_s|extend32_s "
#define WIDEN "i64.extend_i32_s|extend_i32_u "
#define LOAD "load|load8_s|load8_u|load16_s|load16_u|load32_s|load32_u "
#define STORE "store|store8|store16|store32 "
#define HALF(verb)                                                                                 \
	verb "_low_i8x16_s|" verb "_high_i8x16_u|" verb "_low_i16x8_u|" verb "_high_i16x8_s|" verb     \
	     "_low_i32x4_s|" verb "_high_i32x4_u "
#define FLIP "T.const(-1) T.xor "

/* clang-format off */
const struct form idioms[] = {
	{"rotation", AN_INTEGER, .text = "{T} local.tee(a:T) {shift} T.shl local.get(a) {rest} T.shr_u|shr_s T.or|xor|add"},
	{"variable-rotation", AN_INTEGER,
	 .text = "{T} local.tee(a:T) {T} local.tee(b:T) T.shl local.get(a) {width} local.get(b) T.sub T.shr_u T.or"},
	{"funnel", AN_INTEGER, .text = "{T} {shift} T.shl {T} {rest} T.shr_u T.or"},
	{"funnel-right", AN_INTEGER, .text = "{T} {shift} T.shr_u|shr_s {T} {rest} T.shl T.or|xor|add"},
	{"shift-back", AN_INTEGER, .text = "{T} {shift} T." SHIFTS "{same-shift} T." SHIFTS},
	{"two-shifts", AN_INTEGER, .text = "{T} {shift} T.rotl|rotr|" SHIFTS "{shift} T.rotl|rotr|" SHIFTS},
	{"bit-field", AN_INTEGER, .text = "{T} {shift} T." SHIFTS "{mask} T." BITWISE},
	{"masked-field", AN_INTEGER, .text = "{T} {mask} T.and {shift} T." SHIFTS},
	{"masked-count", AN_INTEGER, .text = "{T} {T} {mask} T.and T.rotl|rotr|" SHIFTS},
	{"shifted-operand", AN_INTEGER, .text = "{T} {T} {shift} T." SHIFTS "{op}"},
	{"extended-operand", AN_INTEGER, .text = "{T} {T} T." EXTEND "{op}"},
	{"extended-shift", AN_INTEGER, .text = "{T} {shift} T." SHIFTS "T." EXTEND},
	{"inverted-operand", AN_INTEGER, .text = "{T} {T} " FLIP "T." BITWISE},
	{"negated-operand", AN_INTEGER, .text = "{T} T.const(0) {T} T.sub {op}"},
	{"multiply-add", AN_INTEGER, .text = "{T} {T} {T} T.mul T." SUM},
	{"lowest-bit", AN_INTEGER, .text = "{T} local.tee(a:T) local.get(a) T.const(1) T." SUM "T." BITWISE},
	{"own-negation", AN_INTEGER, .text = "{T} local.tee(a:T) T.const(0) local.get(a) T.sub T." BITWISE},
	{"one-bit", AN_INTEGER, .text = "{T} T.const(1) {T} T.shl T." BITWISE},
	{"bit-select", AN_INTEGER, .text = "{T} {T} local.tee(a:T) T.and {T} local.get(a) " FLIP "T.and T.or"},
	{"magnitude", AN_INTEGER,
	 .text = "T.const(0) {T} local.tee(a:T) T.sub local.get(a) local.get(a) T.const(0) T." ORDER "select"},
	{"by-constant", AN_INTEGER, .text = "{T} {constant} T.mul|div_s|div_u|rem_s|rem_u"},
	{"two-constants", A_NUMBER, .text = "{T} {constant} {op} {constant} {op}"},
	{"same-operand", A_NUMBER, .text = "{T} local.tee(a:T) local.get(a) {op}"},
	{"shared-operand", A_NUMBER, .text = "{T} local.tee(a:T) {T} {op} local.get(a) {op}"},
	{"least", A_NUMBER, .text = "{T} local.tee(a:T) {T} local.tee(b:T) local.get(a) local.get(b) T." COMPARE "select"},
	{"clamp", A_NUMBER,
	 .text = "{T} local.tee(a:T) {constant} local.tee(b:T) local.get(b) local.get(a) T." ORDER "select"},
	{"select-on-test", A_VALUE, .text = "{T} {T} {U} {U} U." COMPARE "select", choose_number, F64},
	{"select-constants", A_NUMBER, .text = "{constant} {constant} {U} {constant:U} U." COMPARE "select", choose_number, F64},
	{"branch-on-test", A_VALUE, .text = "{U} {constant:U} U." COMPARE "if(T) {T} else {T} end", choose_number, F64},
	{"flags-across-operator", A_NUMBER,
	 .text = "{U} {U} U." COMPARE "local.set(c:i32) {T} {T} {op} {T} local.get(c) select", choose_number, F64},
	{"negated-test", AN_I32, .text = "{U} {U} U." COMPARE "i32.eqz", choose_number, F64},
	{"two-tests", AN_I32,
	 .text = "{U} local.tee(a:U) {U} U." COMPARE "local.get(a) {constant:U} U." COMPARE "i32.sub|" BITWISE, choose_number, F64},
	{"test-of-result", AN_I32, .text = "{U} {U} {op:U} {constant:U} U." COMPARE, choose_number, I64},
	{"test-of-bits", AN_I32, .text = "{U} {mask:U} U.and U.eqz", choose_number, I64},
	{"test-of-count", AN_I32, .text = "{U} U.clz|ctz|popcnt {shift:U} U." COMPARE, choose_number, I64},
	{"carry", AN_I32, .text = "{U} local.tee(a:U) {U} U." SUM "local.get(a) U." ORDER, choose_number, I64},
	{"narrowed", AN_I32, .text = "{i32} " WIDEN "{i64} {op:i64} i32.wrap_i64", with_type, I64},
	{"high-product", AN_I32,
	 .text = "{i32} " WIDEN "{i32} " WIDEN "i64.mul {shift:i64} i64.shr_u|shr_s i32.wrap_i64", with_type, I64},
	{"widened-operand", AN_I64, .text = "{T} {i32} " WIDEN "{shift} T.shl {op}"},
	{"widened-result", AN_I64, .text = "{T} i32.wrap_i64 {i32} {op:i32} " WIDEN},
	{"wide-product", AN_I64, .text = "{T} {T} i64.mul_wide_s|mul_wide_u {op}"},
	{"wide-sum", AN_I64, .text = FOUR("{T}") "i64.add128|sub128 {op}"},

	{"product-of-sum", AN_INTEGER, .text = "{T} {constant} T." SUM "{constant} T.mul|" SHIFTS},
	{"count-of-count", AN_INTEGER, .text = "{T} {width} {T} T.sub T.rotl|rotr|" SHIFTS},
	{"three-of-one", AN_INTEGER,
	 .text = "{T} local.tee(a:T) {T} local.tee(b:T) {op} local.get(a) local.get(b) {op} {op}"},
	{"absorbed-operand", AN_INTEGER,
	 .text = "{T} local.tee(a:T) " FLIP "{T} local.tee(b:T) local.get(a) {op} {op} local.get(b) {op}"},
	{"bytes-swapped", AN_INTEGER,
	 .text = "{T} local.tee(a:T) T.const(-0xff00ff00ff0100) T.and T.const(8) T.rotl|shr_u"
	 " local.get(a) T.const(0xff00ff00ff00ff) T.and T.const(8) T.rotr|shl T.or"},
	{"select-of-one-test", A_VALUE,
	 .text = "{T} {T} {i32} local.tee(c:i32) select {T} local.get(c) i32.eqz select"},
	{"test-again-in-arm", A_VALUE,
	 .text = "{U} local.tee(a:U) {constant:U} U." COMPARE "if(T) {T} {T} local.get(a) {constant:U} U." COMPARE "select else {T} end",
	 choose_number, F64},
	{"test-of-two-results", AN_I32,
	 .text = "{U} local.tee(a:U) {U} {op:U} local.get(a) {U} {op:U} U." COMPARE, choose_number, I64},
	{"test-of-narrow", AN_I32, .text = "{U} U." EXTEND "{constant:U} U." COMPARE, choose_number, I64},
	{"constant-tests-result", AN_I32, .text = "{constant:U} {U} {U} {op:U} U." COMPARE, choose_number, I64},
	{"widened-test", AN_I32, .text = "{i32} " WIDEN "{constant:i64} i64." COMPARE, with_type, I64},
	{"test-as-operand", AN_I64, .text = "{T} {U} {U} U." COMPARE WIDEN "{op}", choose_number, F64},
	{"float-arithmetic", A_FLOAT, .text = "{arithmetic}"},
	{"through-a-float", AN_INTEGER, .text = "{i32} f32.convert_i32_s|convert_i32_u T.trunc_sat_f32_s|trunc_sat_f32_u", with_type, F32},
	{"through-a-double", AN_INTEGER, .text = "{i32} f64.convert_i32_s|convert_i32_u T.trunc_sat_f64_s|trunc_sat_f64_u", with_type, F64},

	{"loaded-operand", A_NUMBER, .text = "{T} {address:A} T." LOAD "{op}", choose_memory},
	{"load-in-a-local", AN_INTEGER,
	 .text = "{address:A} T." LOAD "local.set(a:T) {statements} local.get(a) {shift} T." SHIFTS "T." EXTEND, choose_memory},
	{"load-across-a-store", A_NUMBER,
	 .text = "{address:A} local.tee(a:A) T." LOAD "local.get(a) {T} T." STORE "local.get(a) T." LOAD "{op}", choose_memory},
	{"through-memory", A_NUMBER,
	 .text = "{address:A} local.tee(a:A) {T} T." STORE "{statements} local.get(a) T." LOAD, choose_memory},
	{"update-memory", NOTHING,
	 .text = "{address:A} local.tee(a:A) local.get(a) T." LOAD "{T} {op} T." STORE, choose_memory},
	{"test-of-memory", AN_I32, .text = "{address:A} T." LOAD "{constant} T." COMPARE, choose_memory},
	{"stores-in-a-row", NOTHING,
	 .text = "{address:A} local.tee(a:A) {T} T." STORE "local.get(a) {size:A} A.add {T} T." STORE "local.get(a) {T} T." STORE, choose_memory},
	{"move-memory", NOTHING, .text = "{address:A} {address:A} T." LOAD "T." STORE, choose_memory},

	{"lane-select", A_VECTOR, .text = "{T} {T} {T} {T} L." COMPARE "v128.bitselect", choose_shape, ALL_SHAPES},
	{"least-lanes", A_VECTOR,
	 .text = "{T} local.tee(a:T) {T} local.tee(b:T) local.get(a) local.get(b) L." ORDER "v128.bitselect", choose_shape, ALL_SHAPES},
	{"splat-operand", A_VECTOR, .text = "{T} {E} L.splat {op}", choose_shape, ALL_SHAPES},
	{"negated-lanes", A_VECTOR, .text = "{T} {T} L." COMPARE "v128.not", choose_shape, ALL_SHAPES},
	{"constant-lane-shift", A_VECTOR, .text = "{T} {shift} L." SHIFTS "{T} {op}", choose_shape, INTEGER_SHAPES},
	{"widened-lanes", A_VECTOR,
	 .text = "{T} L." HALF("extend") "{T} L." HALF("extend") "L.mul|" SUM, choose_shape, INTEGER_SHAPES},
	{"moved-lane", A_VECTOR,
	 .text = "{T} {T} L.extract_lane|extract_lane_s|extract_lane_u L.replace_lane", choose_shape, ALL_SHAPES},
	{"shuffle-of-one", A_VECTOR, .text = "{T} local.tee(a:T) local.get(a) {shuffle}"},
	{"shuffle-with-zeros", A_VECTOR, .text = "{T} T.const(0) {shuffle}"},
	{"two-shuffles", A_VECTOR, .text = "{T} {T} {shuffle} {T} {shuffle}"},
	{"part-of-a-shuffle", A_VECTOR, .text = "{T} {T} {shuffle} L." HALF("extend"), choose_shape, INTEGER_SHAPES},
	{"constant-swizzle", A_VECTOR, .text = "{T} {constant} i8x16.swizzle"},
	{"constant-select", A_VECTOR, .text = "{T} {T} {constant} v128.bitselect"},
	{"inverted-lanes", A_VECTOR, .text = "{T} {T} v128.not {op} v128.not"},
	{"splats", A_VECTOR, .text = "{E} L.splat {constant:E} L.splat {op}", choose_shape, ALL_SHAPES},
	{"lane-rotation", A_VECTOR,
	 .text = "{T} local.tee(a:T) {shift} L.shl local.get(a) {rest} L.shr_u|shr_s v128.or|xor", choose_shape, INTEGER_SHAPES},
	{"sum-of-products", A_VECTOR, .text = "{T} {T} {T} L.mul|" HALF("extmul") "L." SUM, choose_shape, INTEGER_SHAPES},
	{"splat-of-a-load", A_VECTOR, .text = "{address:A} E." LOAD "L.splat", choose_shape_and_memory, ALL_SHAPES},
	{"lane-from-memory", A_VECTOR, .text = "{T} {address:A} E." LOAD "L.replace_lane", choose_shape_and_memory, ALL_SHAPES},
	{"lane-to-memory", NOTHING,
	 .text = "{address:A} {v128} L.extract_lane|extract_lane_s|extract_lane_u E." STORE, choose_shape_and_memory, ALL_SHAPES},
	{"branch-on-lanes", A_VALUE, .text = "{v128} {v128} {op:v128} v128.any_true if(T) {T} else {T} end", with_type, V128},
	{"test-of-lanes", AN_I32,
	 .text = "{v128} {v128} L." COMPARE "L.all_true|bitmask i32.eqz", choose_shape, INTEGER_SHAPES},

	{"known-local", A_NUMBER, .text = "{constant} local.set(a:T) {T} {statements} local.get(a) {op}"},
	{"known-global", A_VALUE, .text = "{constant-global}"},
	{"known-condition", A_VALUE, .text = "{constant:i32} if(T) {statements} {T} else {T} end"},
	{"through-a-global", A_VALUE, .text = "{T} global.set(T) {statements} global.get(same)"},
	{"through-a-call", A_VALUE, .text = "{T} {identity}"},
	{"hot-loop", NOTHING, .text = "{many} local.set(n:i32) loop {T} local.set(T) {statements}" COUNT_DOWN "end", outside_loops},
	{"hot-sum", A_NUMBER,
	 .text = "{T} local.set(a:T) {many} local.set(n:i32) loop local.get(a) {T} {op} local.set(a)" COUNT_DOWN "end"
	 " local.get(a)", outside_loops},
	{"sweep", NOTHING,
	 .text = "A.const(0) local.set(n:A) {turns} loop local.get(n) local.get(n) T." LOAD "{T} {op} T." STORE
	 "local.get(n) A.const(4) A.add local.tee(n) {size:A} A.lt_u|lt_s|le_u br_if(0) end", outside_loops, true},
	{0},
};
/* clang-format on */
