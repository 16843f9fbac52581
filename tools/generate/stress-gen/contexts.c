/* What each operation is crossed with. A row is a script; template.c explains the notation. */
#include "generate/stress-gen/stress.h"

#define C "(local.get $c)"
#define Z "(local.get $z)"
#define R "(local.get $r)"
#define LOCAL_R " (local $r {out})"
#define LIVE_I32 "(i32.xor " Z " {i32})"
#define LIVE_I64 "(i64.add (i64.extend_i32_u " Z ") {i64})"
#define COUNT_DOWN "(local.tee $c (i32.sub " C " (i32.const 1)))"
#define SHAPE .scope = ONE_OF_EACH_TYPE
#define STIR "(local.set $z (i32.xor (i32.mul " Z " " Z ") {i32})) "

/* A callee that needs many registers of its own. */
#define BUSY                                                                                       \
	"(func $busy (param i32) (result i32)\n"                                                       \
	"    (i32.xor (local.get 0) {i32}) (i32.add (local.get 0) {i32}) "                             \
	"(i32.mul (local.get 0) {i32}) (i32.or (local.get 0) {i32}) (i32.sub) (i32.sub) (i32.sub))"

/* clang-format off */
static const struct context contexts[] = {
	/* Where operands come from. */
	{"from-parameters", .body = "{x}"},
	{"from-one-parameter", .scope = BINARY_OPERATIONS, .body = "({op} {a} {a})"},
	{"from-swapped-parameters", .scope = BINARY_OPERATIONS, .body = "({op} {b} {a})"},
	{"from-constant-right", .scope = BINARY_OPERATIONS, .variants = BY_EDGE,
	 .body = "({op} {a} {edge})"},
	{"from-constant-left", .scope = BINARY_OPERATIONS, .variants = BY_EDGE, .one_in = 5,
	 .body = "({op} {edge} {a})"},
	{"from-constants", .operands = AS_CONSTANTS, .sizes = {1, 2, 3, 4, 5, 6} /* six draws */,
	 .body = "({op}< {any-edge}>)"},
	{"from-computed", .body = "<{v} {change} >({op})"},
	{"from-computed-left", .scope = BINARY_OPERATIONS, .body = "{a} {change} {b} ({op})"},
	{"from-computed-right", .scope = BINARY_OPERATIONS, .body = "{a} {b} {change} ({op})"},
	{"from-masked", .scope = BINARY_ON_INTEGERS, .sizes = {31, 63, 255},
	 .body = "({op} {a} ({in}.and {b} ({in}.const {size})))"},
	{"from-halves", .body = "({op}< {joined}>)"},
	{"from-memory", .fields = filled_memory, .operands = AS_ADDRESSES,
	 .body = "({op}< ({in}.load offset=8 (local.get ${l}))>)"},
	{"from-globals",
	 .fields = "(global $ga (mut {in}) {j}) (global $gb (mut {in}) {j})",
	 .body = "<(global.set $g{l} {v}) >({op}< (global.get $g{l})>)"},
	{"from-calls",
	 .fields = "(func $same (param {in}) (result {in}) (local.get 0))",
	 .body = "({op}< (call $same {v})>)"},
	{"from-locals", .locals = "< (local $l{l} {in})>",
	 .body = "<(local.set $l{l} {v}) >({op}< (local.get $l{l})>)"},
	{"from-branches", .body = "({op}< (if (result {in}) " C " (then {v}) (else {j}))>)"},
	{"from-spills", .result = "i32", .sizes = {4, 9, 30},
	 .body = "<{v} {change} >[" LIVE_I32 " ](local.get $z) [(i32.sub) ](local.set $z) ({op}) "
	         "{word} (i32.add " Z ")"},
	{"from-before-a-call", .fields = BUSY,
	 .body = "<{v} {change} >(drop (call $busy " Z ")) ({op})"},

	/* What takes the result. */
	{"into-left-operand", .variants = BY_FOLLOWER, .one_in = 2, .body = "({follower} {x} {other})"},
	{"into-right-operand", .variants = BY_FOLLOWER, .one_in = 3,
	 .body = "({follower} {other} {x})"},
	{"into-nothing", .result = "i32", .body = "(drop {x}) " Z},
	{"into-memory", .fields = "(memory 1)",
	 .body = "({out}.store offset=260 (i32.and " Z " (i32.const 248)) {x}) "
	         "({out}.load offset=260 (i32.and " Z " (i32.const 248)))"},
	{"into-address", .result = "i32", .fields = filled_memory,
	 .body = "(i32.load offset=4 (i32.and {x} {word} (i32.const 1020)))"},
	{"into-argument", .result = "i32",
	 .fields = "(func $three (param i32 i32 i32) (result i32)\n"
	           "    (i32.sub (i32.xor (local.get 0) (local.get 1)) (local.get 2)))",
	 .body = "(call $three " Z " {x} {word} {i32})"},

	/* What must survive. */
	{"keep-operands", .result = "{in}", .locals = LOCAL_R,
	 .body = "(local.set $r {x}) (if (result {in}) " C " (then {b}) (else {a} {change}))"},
	{"keep-parameters", .result = "i32",
	 .body = "{x} {word} {x} {word} (i32.const 3) (i32.mul) (i32.add) " Z " (i32.xor)"},
	{"keep-locals", .result = "i32", .locals = "< (local $l{l} {in})>",
	 .body = "<(local.set $l{l} {v} {change}) >({op}< (local.get $l{l})>) {word} "
	         "({op}< (local.get $l{l})>) {word} (i32.const 3) (i32.mul) (i32.add)"},
	{"keep-i32-stack", .result = "i32", .sizes = {1, 2, 3, 4, 5, 6, 7, 8, 12, 28}, .one_in = 2,
	 .body = "[" LIVE_I32 " ]{x} {word}[ (i32.sub)]"},
	{"keep-i64-stack", .result = "i64", .sizes = {1, 2, 3, 6},
	 .body = "[" LIVE_I64 " ]{x} {long}[ (i64.sub)]"},
	{"keep-f32-stack", .result = "f32", .sizes = {1, 3, 7, 18}, .one_in = 4,
	 .body = "[(f32.mul (f32.convert_i32_s " C ") {f32}) ]{x} {word} (i32.const 255) (i32.and) "
	         "(f32.convert_i32_s)[ (f32.sub)]"},
	{"keep-f64-stack", .result = "f64", .sizes = {1, 3, 7, 34}, .one_in = 4,
	 .body = "[(f64.mul (f64.convert_i32_s " C ") {f64}) ]{x} {word} "
	         "(f64.convert_i32_s)[ (f64.sub)]"},
	{"keep-many-locals", .result = "i32", .locals = "[ (local $v{n} i32)]", .sizes = {2, 5, 9, 24},
	 .one_in = 2,
	 .body = "[(local.set $v{n} " LIVE_I32 ") ]{x} {word}[ (i32.sub (local.get $v{n})) "
	         "(i32.xor (local.get $v{n}))]"},
	{"keep-memory-base", .result = "i32", .fields = filled_memory,
	 .body = "{x} {word} (i32.add (i32.load offset=16 (i32.and " Z " (i32.const 252)))) "
	         "(i32.add (memory.size))"},
	{"keep-globals-base", .result = "i32",
	 .fields = "(global (mut i32) {i32}) (global (mut i32) {i32})",
	 .body = "{x} {word} (i32.add (global.get 1))"},
	{"keep-across-call", .result = "i32", .fields = BUSY,
	 .body = "{x} (local.set $z (call $busy " Z ")) {word} (i32.sub " Z ")"},
	{"keep-old-parameter", .result = "i32", .body = Z " (local.set $z {x} {word}) " Z " (i32.sub)"},
	{"keep-old-local", .result = "i32", .locals = LOCAL_R,
	 .body = "(local.set $r {z}) " R " (local.set $r {x}) {word} " R " {word} (i32.sub)"},
	{"keep-condition", .locals = LOCAL_R,
	 .body = "(i32.lt_u " C " (i32.const 2)) (local.set $r {x}) (if (result {out}) (then " R ") "
	         "(else {k}))"},

	/* What is round it. */
	{"select-arms", .body = "(select {x} {z} " C ")"},
	{"select-second-arm", .body = "(select {k} {x} (i32.gt_u " C " (i32.const 1)))"},
	{"select-condition", .result = "i32",
	 .body = "(select (i32.add " Z " (i32.const 100)) (i32.xor " Z " (i32.const 200)) {x} {word})"},
	{"select-among-operands", .result = "{parameter}", .scope = BINARY_ON_INTEGERS,
	 .body = "(select< ({parameter}.add (local.get ${l}) ({parameter}.const 100))> {x} {word})"},
	{"select-under-pressure", .result = "i32", .scope = BINARY_ON_INTEGERS,
	 .sizes = {1, 2, 3, 4, 5},
	 .body = "[" LIVE_I32 " ](select " LIVE_I32 " " LIVE_I32 " {x} {word})[ (i32.sub)]"},
	{"if-condition", .result = "i32",
	 .body = "{x} {word} (if (result i32) (then " Z ") (else {i32}))"},
	{"if-arms", .body = "(if (result {out}) " C " (then {x}) (else {z}))"},
	{"br-if-condition", .result = "i32",
	 .body = "(block (br_if 0 (i32.eqz {x} {word})) (return " Z ")) {i32}"},
	{"br-value", .body = "(block (result {out}) (block (br_if 0 " C ") (br 1 {x})) {k})"},
	{"br-if-value", .body = "(block (result {out}) (drop (br_if 0 {x} " C ")) {k})"},
	{"br-table-value",
	 .body = "(block (result {out}) (block (result {out}) (br_table 0 1 0 1 {x} " C ")) (drop) "
	         "{k})"},
	{"br-table-index", .result = "i32",
	 .body = "(block (block (block (br_table 0 1 2 0 1 (i32.and {x} {word} (i32.const 7)))) "
	         "(return {i32})) (return " Z ")) {i32}"},
	{"return-early", .body = Z " (if " C " (then (return {x}))) (drop) {k}"},
	{"loop-body", .result = "i32",
	 .body = "(loop (local.set $z (i32.add (i32.mul " Z " (i32.const 3)) {x} {word})) "
	         "(br_if 0 (i32.lt_u " COUNT_DOWN " (i32.const 32)))) " Z},
	{"one-path-local", .locals = LOCAL_R, .body = "(block (br_if 0 " C ") (local.set $r {x})) " R},
	{"one-path-parameter", .result = "i32",
	 .body = "(if " C " (then (local.set $z {x} {word}))) " Z},
	{"large-frame", .result = "i32", .locals = "[ (local $v{n} i32)]", .sizes = {33, 66, 70, 130},
	 .one_in = 4,
	 .body = "[(local.set $v{n} (i32.add " Z " (i32.const {n}))) ]{x} "
	         "{word}[ (i32.xor (local.get $v{n}))]"},
	{"long-branch", .result = "i32", .sizes = {8, 16, 24, 32, 64}, .one_in = 5,
	 .body = "(block (result i32) (br_if 0 {x} {word} " C ") (drop) [" STIR "]" Z ")"},

	/* Shapes in which the operation hardly matters. */
	{"shape-huge-frame", SHAPE, .locals = "[ (local $v{n} {out})]", .sizes = {130, 260, 520},
	 .body = "[(local.set $v{n} {z}) ](local.set $v{size} {x}) {z}[ ({op} (local.get $v{n}))]"},
	{"shape-unwritten-locals", SHAPE, .result = "i32", .locals = "[ (local $v{n} {out})]",
	 .sizes = {2, 3, 9, 70, 1100},
	 .body = "(local.set $v1 {x}) (local.get $v{size}) {word} (local.get $v1) {word} (i32.sub)"},
	{"shape-far-forward", SHAPE, .result = "i32", .sizes = {12, 20, 100, 200, 400, 1600},
	 .body = "(if " C " (then [" STIR "]) (else (local.set $z {x} {word}))) " Z},
	{"shape-far-backward", SHAPE, .result = "i32", .sizes = {12, 20, 100, 400},
	 .body = "(loop [" STIR "](br_if 0 (i32.lt_u " COUNT_DOWN " (i32.const 32)))) {x} {word} "
	         "(i32.add " Z ")"},
	{"shape-wide-table", SHAPE, .sizes = {1, 2, 4, 15, 17, 40, 300},
	 .body = "[(block ](block (br_table[ {n}] 0 " C ")) (return {x})[) (return {k})]"},
	{"shape-dead-tail", SHAPE,
	 .body = "(block (result {out}) (br 0 {k}) {k}) (block (result {out}) (br 0 {x}) {k}) "
	         "(select " C ")"},
	{"shape-nested-values", SHAPE, .sizes = {1, 2, 5},
	 .body = "(block $out (result {out}) (if " C " (then (br $out [(block (result {out}) "
	         "(br 0 ]{x}[))]))) {k})"},
	{"shape-nested-br-if", SHAPE, .sizes = {1, 2, 5},
	 .body = "(block $out (result {out}) (if " C " (then (drop (br_if $out [(block (result {out}) "
	         "(br 0 ]{k}[))] (i32.and " C " (i32.const 1)))))) {x})"},
	{"shape-nested-ifs", SHAPE, .sizes = {1, 2, 3, 20},
	 .body = "[(if (result {out}) (i32.eq " C " (i32.const {n})) (then {k}) (else ]{x}[))]"},
	{"shape-branch-over-stack", SHAPE, .result = "i32", .sizes = {1, 2, 5},
	 .body = Z " (block (result {out}) [{k} ]{x} (br_if 0 " C ")[ (drop)]) {word} (i32.sub)"},
	{"shape-br-if-keeps-value", SHAPE, .result = "i32", .locals = LOCAL_R,
	 .body = "(block (result {out}) (br_if 0 (local.tee $r {z}) " C ") {change}) {word} " R
	         " {word} (i32.const 3) (i32.mul) (i32.add) {x} {word} (i32.xor)"},
	{"shape-branch-to-function", SHAPE,
	 .body = "(drop (br_if 0 {z} (i32.eq " C " (i32.const 1)))) (if " C " (then (br 1 {x}))) {k}"},
	{"shape-arm-is-a-local", SHAPE, .result = "i32",
	 .body = "(if (result {in}) " C " (then {a}) (else {b})) {word} {a} {word} (i32.const 3) "
	         "(i32.mul) (i32.add) {b} {word} (i32.xor)"},
	{"shape-select-of-locals", SHAPE, .result = "i32",
	 .body = "(select {a} {b} " C ") {word} {a} {word} (i32.const 3) (i32.mul) (i32.add) {b} "
	         "{word} (i32.xor)"},
	{"shape-one-arm-local", SHAPE, .result = "i32", .locals = LOCAL_R,
	 .body = "(if " C " (then (local.set $z {i32})) (else (local.set $r {x}))) " R " {word} "
	         "(i32.add " Z ")"},
	{"shape-constant-on-one-path", SHAPE, .result = "i32",
	 .body = "(if " C " (then (local.set $z (i32.add " Z " (i32.const 0x12345))))) {x} {word} "
	         "(i32.xor (i32.const 0x12345)) (i32.add " Z ")"},
	{"shape-value-on-one-path", SHAPE, .result = "i32", .locals = LOCAL_R,
	 .body = "(local.set $r {k}) (block (br_if 0 " C ") (local.set $r {x})) " R " {word} {x} "
	         "{word} (i32.add)"},
	{"shape-swap", SHAPE,
	 .body = "(local.get $a) (local.get $b) (local.set $a) (local.set $b) {x}"},
	{"shape-tee", SHAPE, .locals = LOCAL_R, .body = "({op} (local.tee $r {a}) (local.tee $r {b}))"},
	{"shape-loop-carried", SHAPE, .locals = LOCAL_R,
	 .body = "(local.set $r {a}) (block (loop (br_if 1 (i32.eqz " C ")) (local.set $r ({op} {b} "
	         R " {change})) (local.set $c (i32.shr_u " C " (i32.const 1))) (br 0))) " R},
	{"shape-loop-to-a-bound", SHAPE, .result = "i32", .locals = " (local $i i32)",
	 .body = "(local.set $i (i32.const 0)) (block (loop (br_if 1 (i32.ge_u (local.get $i) " C ")) "
	         "(local.set $z (i32.add (i32.mul " Z " (local.get $i)) {x} {word})) "
	         "(local.set $i (i32.add (local.get $i) (i32.const 1))) (br 0))) " Z},
	{"shape-loop-reads-first", SHAPE, .result = "i32", .locals = LOCAL_R,
	 .body = "(loop (local.set $z (i32.add " Z " " R " {word})) (local.set $r {x}) "
	         "(br_if 0 (i32.lt_u " COUNT_DOWN " (i32.const 32)))) " Z},
	{"shape-loop-result", SHAPE, .result = "i32",
	 .body = LIVE_I32 " (loop (result {out}) {x} (br_if 0 (i32.lt_u " COUNT_DOWN
	         " (i32.const 32)))) {word} (i32.sub)"},
	{"shape-block-parameters", SHAPE,
	 .body = "{a} {b} (if (param {in} {in}) (result {out}) " C " (then ({op})) (else (drop)))"},
	{"shape-two-results", SHAPE,
	 .body = "(block (result {in} {in}) {a} {b} (br_if 0 " C ") (drop) {j}) ({op})"},
	{"shape-trap-on-one-path", SHAPE,
	 .body = "(if (result {out}) (i32.eq " C " (i32.const 2)) (then (unreachable)) (else {x}))"},
	{"shape-recursion", SHAPE, .result = "i32",
	 .fields = "(func $down (param i32) (result i32) (if (result i32) (local.get 0)\n"
	           "    (then (i32.sub (i32.mul (local.get 0) {i32}) "
	           "(call $down (i32.sub (local.get 0) (i32.const 1)))))\n"
	           "    (else {i32})))",
	 .body = "{x} {word} (i32.sub (call $down " C "))"},
	{"shape-many-across-call", SHAPE, .fields = BUSY, .sizes = {1, 2, 4, 8, 20},
	 .body = "[{z} {j} ({op}) ]{x} (drop (call $busy " Z "))[ ({op})]"},
	{"shape-overlapping-stores", SHAPE, .result = "i32", .fields = "(memory 1)",
	 .body = "({in}.store (i32.const 64) {a}) ({in}.load (i32.const 64)) {word} "
	         "(i32.store8 offset=64 " C " " Z ") ({in}.load (i32.const 64)) {word} (i32.sub) "
	         "({in}.store (i32.const 64) {b}) (i32.add (i32.load16_s (i32.const 66)))"},
	{"shape-loop-over-memory", SHAPE, .result = "i32", .locals = " (local $i i32)",
	 .fields = "(memory 2)", .sizes = {16, 1024, 65540},
	 .body = "(local.set $i (i32.const 0)) (loop (i32.store (local.get $i) " Z ") "
	         "(local.set $i (i32.add (local.get $i) (i32.const 4))) "
	         "(br_if 0 (i32.lt_u (local.get $i) (i32.const {size})))) (i32.load (i32.const 12))"},
	{"shape-loop-without-result", SHAPE, .body = "(call $sweep) {x}",
	 .fields = "(memory 2) (func $sweep (local $i i32) (local.set $i (i32.const 0))\n"
	           "    (loop (i32.store (local.get $i) (local.get $i)) "
	           "(local.set $i (i32.add (local.get $i) (i32.const 4))) "
	           "(br_if 0 (i32.lt_u (local.get $i) (i32.const 131072)))))"},
	{"shape-branch-over-memory", SHAPE, .fields = "(memory 1)", .sizes = {1, 2, 3},
	 .body = "({in}.store (i32.const 8) {a}) (block (br_if 0 " C ")"
	         "[ ({in}.store offset=8 " C " {b})]) ({in}.load (i32.const 8))"},
	{"shape-call-without-result", SHAPE, .result = "i32",
	 .fields = "(memory 1) (func $put (param i32) (i32.store (i32.const 8) (local.get 0)))",
	 .body = "{x} (call $put " Z ") {word} (i32.sub (i32.load (i32.const 8)))"},
	{"shape-bulk-memory", SHAPE, .result = "i32", .fields = "(memory 1)",
	 .body = "({in}.store offset=32 " C " {a}) (memory.fill " C " " Z " (i32.const 5)) "
	         "(memory.copy (i32.add " C " (i32.const 2)) (i32.add " C " (i32.const 32)) "
	         "(i32.const 2)) (i32.add (i32.load " C ") " Z ")"},
	{"shape-overlapping-data", SHAPE, .result = "i32",
	 .fields = "(memory 1) (data (i32.const 4) \"abcdefgh\") (data (i32.const 8) \"XY\")",
	 .body = "{x} {word} (i32.add (i32.load offset=6 (i32.and " C " (i32.const 3))))"},
	{"shape-old-global", SHAPE, .result = "i32",
	 .fields = "(global (mut i32) {i32}) (global (mut {in}) {j}) (global i32 {i32})",
	 .body = "(global.set 1 {a}) (global.get 1) (global.set 1 {b}) (global.set 0 " Z ") "
	         "(global.get 1) ({op}) {word} (i32.add (global.get 0)) (i32.xor (global.get 2))"},
};
/* clang-format on */

const struct context *context_at(size_t index)
{
	return index < COUNT(contexts) ? &contexts[index] : NULL;
}
