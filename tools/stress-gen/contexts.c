/* What each operation is crossed with. A row is a script; template.c explains the notation. */
#include "stress-gen/stress.h"

#define C "(local.get $c)"
#define Z "(local.get $z)"
#define R "(local.get $r)"
#define LOCAL_R " (local $r {out})"
#define LIVE_I32 "(i32.xor " Z " {i32})"
#define LIVE_I64 "(i64.add (i64.extend_i32_u " Z ") {i64})"
#define COUNT_DOWN "(local.tee $c (i32.sub " C " (i32.const 1)))"
#define STIR "(local.set $z (i32.xor (i32.mul " Z " " Z ") {i32})) "

/* A callee that needs many registers of its own. */
#define BUSY                                                                                                \
	"(func $busy (param i32) (result i32)\n    (i32.xor (local.get 0) {i32}) (i32.add (local.get 0) {i32})" \
	" (i32.mul (local.get 0) {i32}) (i32.or (local.get 0) {i32}) (i32.sub) (i32.sub) (i32.sub))"

/* clang-format off */
static const struct context contexts[] = {
	/* Where operands come from. */
	{"from-parameters", .body = "{x}"},
	{"from-one-parameter", .body = "({op} {a} {a})", .scope = BINARY_OPERATIONS},
	{"from-swapped-parameters", .body = "({op} {b} {a})", .scope = BINARY_OPERATIONS},
	{"from-constant-right", .body = "({op} {a} {edge})", .scope = BINARY_OPERATIONS, .variants = BY_EDGE},
	{"from-constant-left", .body = "({op} {edge} {a})", .scope = BINARY_OPERATIONS, .variants = BY_EDGE,
	 .one_in = 5},
	{"from-constants", .body = "({op}< {any-edge}>)", .sizes = {1, 2, 3, 4, 5, 6}},
	{"from-computed", .body = "<{v} {change} >({op})"},
	{"from-computed-left", .body = "{a} {change} {b} ({op})", .scope = BINARY_OPERATIONS},
	{"from-computed-right", .body = "{a} {b} {change} ({op})", .scope = BINARY_OPERATIONS},
	{"from-masked", .body = "({op} {a} ({in}.and {b} ({in}.const {size})))", .scope = BINARY_ON_INTEGERS,
	 .sizes = {31, 63, 255}},
	{"from-halves", .body = "({op}< {joined}>)"},
	{"from-memory", .body = "({op}< ({in}.load offset=8 (local.get ${l}))>)", .fields = filled_memory,
	 .takes_addresses = true},
	{"from-globals", .body = "<(global.set $g{l} {v}) >({op}< (global.get $g{l})>)",
	 .fields = "(global $ga (mut {in}) {j}) (global $gb (mut {in}) {j})"},
	{"from-calls", .body = "({op}< (call $same {v})>)",
	 .fields = "(func $same (param {in}) (result {in}) (local.get 0))"},
	{"from-locals", .body = "<(local.set $l{l} {v}) >({op}< (local.get $l{l})>)",
	 .locals = "< (local $l{l} {in})>"},
	{"from-branches", .body = "({op}< (if (result {in}) " C " (then {v}) (else {j}))>)"},
	{"from-spills", .body = "<{v} {change} >[" LIVE_I32 " ](local.get $z) [(i32.sub) ](local.set $z) ({op}) {word} "
	 "(i32.add " Z ")", .result = "i32", .sizes = {4, 9, 30}},
	{"from-before-a-call", .body = "<{v} {change} >(drop (call $busy " Z ")) ({op})", .fields = BUSY},

	/* What takes the result. */
	{"into-left-operand", .body = "({follower} {x} {other})", .variants = BY_FOLLOWER, .one_in = 2},
	{"into-right-operand", .body = "({follower} {other} {x})", .variants = BY_FOLLOWER, .one_in = 3},
	{"into-nothing", .body = "(drop {x}) " Z, .result = "i32"},
	{"into-memory", .body = "({out}.store offset=260 (i32.and " Z " (i32.const 248)) {x}) "
	 "({out}.load offset=260 (i32.and " Z " (i32.const 248)))", .fields = "(memory 1)"},
	{"into-address", .body = "(i32.load offset=4 (i32.and {x} {word} (i32.const 1020)))", .result = "i32",
	 .fields = filled_memory},
	{"into-argument", .body = "(call $three " Z " {x} {word} {i32})", .result = "i32",
	 .fields = "(func $three (param i32 i32 i32) (result i32)\n"
	           "    (i32.sub (i32.xor (local.get 0) (local.get 1)) (local.get 2)))"},

	/* What must survive. */
	{"keep-operands", .body = "(local.set $r {x}) (if (result {in}) " C " (then {b}) (else {a} {change}))",
	 .result = "{in}", .locals = LOCAL_R},
	{"keep-parameters", .body = "{x} {word} {x} {word} (i32.const 3) (i32.mul) (i32.add) " Z " (i32.xor)",
	 .result = "i32"},
	{"keep-locals", .body = "<(local.set $l{l} {v} {change}) >({op}< (local.get $l{l})>) {word} "
	 "({op}< (local.get $l{l})>) {word} (i32.const 3) (i32.mul) (i32.add)",
	 .result = "i32", .locals = "< (local $l{l} {in})>"},
	{"keep-i32-stack", .body = "[" LIVE_I32 " ]{x} {word}[ (i32.sub)]", .result = "i32",
	 .sizes = {1, 2, 3, 4, 5, 6, 7, 8, 12, 28}, .one_in = 2},
	{"keep-i64-stack", .body = "[" LIVE_I64 " ]{x} {long}[ (i64.sub)]", .result = "i64",
	 .sizes = {1, 2, 3, 6}},
	{"keep-f32-stack", .body = "[(f32.mul (f32.convert_i32_s " C ") {f32}) ]"
	 "{x} {word} (i32.const 255) (i32.and) (f32.convert_i32_s)[ (f32.sub)]", .result = "f32",
	 .sizes = {1, 3, 7, 18}, .one_in = 4},
	{"keep-f64-stack", .body = "[(f64.mul (f64.convert_i32_s " C ") {f64}) ]"
	 "{x} {word} (f64.convert_i32_s)[ (f64.sub)]", .result = "f64", .sizes = {1, 3, 7, 34}, .one_in = 4},
	{"keep-many-locals", .body = "[(local.set $v{n} " LIVE_I32 ") ]{x} {word}"
	 "[ (i32.sub (local.get $v{n})) (i32.xor (local.get $v{n}))]",
	 .result = "i32", .locals = "[ (local $v{n} i32)]", .sizes = {2, 5, 9, 24}, .one_in = 2},
	{"keep-memory-base", .body = "{x} {word} (i32.add (i32.load offset=16 (i32.and " Z " (i32.const 252)))) "
	 "(i32.add (memory.size))", .result = "i32", .fields = filled_memory},
	{"keep-globals-base", .body = "{x} {word} (i32.add (global.get 1))", .result = "i32",
	 .fields = "(global (mut i32) {i32}) (global (mut i32) {i32})"},
	{"keep-across-call", .body = "{x} (local.set $z (call $busy " Z ")) {word} (i32.sub " Z ")",
	 .result = "i32", .fields = BUSY},
	{"keep-old-parameter", .body = Z " (local.set $z {x} {word}) " Z " (i32.sub)", .result = "i32"},
	{"keep-old-local", .body = "(local.set $r {z}) " R " (local.set $r {x}) {word} " R " {word} (i32.sub)",
	 .result = "i32", .locals = LOCAL_R},
	{"keep-condition", .body = "(i32.lt_u " C " (i32.const 2)) (local.set $r {x}) "
	 "(if (result {out}) (then " R ") (else {k}))", .locals = LOCAL_R},

	/* What is round it. */
	{"select-arms", .body = "(select {x} {z} " C ")"},
	{"select-second-arm", .body = "(select {k} {x} (i32.gt_u " C " (i32.const 1)))"},
	{"select-condition", .body = "(select (i32.add " Z " (i32.const 100)) (i32.xor " Z " (i32.const 200)) {x} {word})",
	 .result = "i32"},
	{"if-condition", .body = "{x} {word} (if (result i32) (then " Z ") (else {i32}))", .result = "i32"},
	{"if-arms", .body = "(if (result {out}) " C " (then {x}) (else {z}))"},
	{"br-if-condition", .body = "(block (br_if 0 (i32.eqz {x} {word})) (return " Z ")) {i32}", .result = "i32"},
	{"br-value", .body = "(block (result {out}) (block (br_if 0 " C ") (br 1 {x})) {k})"},
	{"br-if-value", .body = "(block (result {out}) (drop (br_if 0 {x} " C ")) {k})"},
	{"br-table-value", .body = "(block (result {out}) (block (result {out}) (br_table 0 1 0 1 {x} " C ")) "
	 "(drop) {k})"},
	{"br-table-index", .body = "(block (block (block (br_table 0 1 2 0 1 (i32.and {x} {word} (i32.const 7)))) "
	 "(return {i32})) (return " Z ")) {i32}", .result = "i32"},
	{"return-early", .body = Z " (if " C " (then (return {x}))) (drop) {k}"},
	{"loop-body", .body = "(loop (local.set $z (i32.add (i32.mul " Z " (i32.const 3)) {x} {word})) "
	 "(br_if 0 (i32.lt_u " COUNT_DOWN " (i32.const 32)))) " Z, .result = "i32"},
	{"one-path-local", .body = "(block (br_if 0 " C ") (local.set $r {x})) " R, .locals = LOCAL_R},
	{"one-path-parameter", .body = "(if " C " (then (local.set $z {x} {word}))) " Z, .result = "i32"},
	{"large-frame", .body = "[(local.set $v{n} (i32.add " Z " (i32.const {n}))) ]{x} {word}"
	 "[ (i32.xor (local.get $v{n}))]",
	 .result = "i32", .locals = "[ (local $v{n} i32)]", .sizes = {33, 66, 70, 130}, .one_in = 4},
	{"long-branch", .body = "(block (result i32) (br_if 0 {x} {word} " C ") (drop) [" STIR "]" Z ")",
	 .result = "i32", .sizes = {8, 16, 24, 32, 64}, .one_in = 5},

	/* Shapes in which the operation hardly matters. */
#define SHAPE .scope = ONE_OF_EACH_TYPE
	{"shape-huge-frame", SHAPE, .body = "[(local.set $v{n} {z}) ](local.set $v{size} {x}) {z}[ ({op} (local.get $v{n}))]",
	 .locals = "[ (local $v{n} {out})]", .sizes = {130, 260, 520}},
	{"shape-unwritten-locals", SHAPE, .body = "(local.set $v1 {x}) (local.get $v{size}) {word} "
	 "(local.get $v1) {word} (i32.sub)",
	 .result = "i32", .locals = "[ (local $v{n} {out})]", .sizes = {2, 3, 9, 70, 1100}},
	{"shape-far-forward", SHAPE, .body = "(if " C " (then [" STIR "]) (else (local.set $z {x} {word}))) " Z,
	 .result = "i32", .sizes = {12, 20, 100, 200, 400, 1600}},
	{"shape-far-backward", SHAPE, .body = "(loop [" STIR "](br_if 0 (i32.lt_u " COUNT_DOWN " (i32.const 32)))) "
	 "{x} {word} (i32.add " Z ")", .result = "i32", .sizes = {12, 20, 100, 400}},
	{"shape-wide-table", SHAPE, .body = "[(block ](block (br_table[ {n}] 0 " C ")) (return {x})"
	 "[) (return {k})]", .sizes = {1, 2, 4, 15, 17, 40, 300}},
	{"shape-dead-tail", SHAPE, .body = "(block (result {out}) (br 0 {k}) {k}) (block (result {out}) (br 0 {x}) {k}) "
	 "(select " C ")"},
	{"shape-nested-values", SHAPE, .body = "(block $out (result {out}) (if " C " (then "
	 "(br $out [(block (result {out}) (br 0 ]{x}[))]))) {k})", .sizes = {1, 2, 5}},
	{"shape-nested-br-if", SHAPE, .body = "(block $out (result {out}) (if " C " (then (drop (br_if $out "
	 "[(block (result {out}) (br 0 ]{k}[))] (i32.and " C " (i32.const 1)))))) {x})", .sizes = {1, 2, 5}},
	{"shape-nested-ifs", SHAPE, .body = "[(if (result {out}) (i32.eq " C " (i32.const {n})) (then {k}) (else ]{x}[))]",
	 .sizes = {1, 2, 3, 20}},
	{"shape-branch-over-stack", SHAPE, .body = Z " (block (result {out}) [{k} ]{x} (br_if 0 " C ")[ (drop)]) {word} (i32.sub)",
	 .result = "i32", .sizes = {1, 2, 5}},
	{"shape-br-if-keeps-value", SHAPE, .body = "(block (result {out}) (br_if 0 (local.tee $r {z}) " C ") {change}) {word} "
	 R " {word} (i32.const 3) (i32.mul) (i32.add) {x} {word} (i32.xor)", .result = "i32", .locals = LOCAL_R},
	{"shape-branch-to-function", SHAPE, .body = "(drop (br_if 0 {z} (i32.eq " C " (i32.const 1)))) "
	 "(if " C " (then (br 1 {x}))) {k}"},
	{"shape-arm-is-a-local", SHAPE, .body = "(if (result {in}) " C " (then {a}) (else {b})) {word} "
	 "{a} {word} (i32.const 3) (i32.mul) (i32.add) {b} {word} (i32.xor)", .result = "i32"},
	{"shape-select-of-locals", SHAPE, .body = "(select {a} {b} " C ") {word} "
	 "{a} {word} (i32.const 3) (i32.mul) (i32.add) {b} {word} (i32.xor)", .result = "i32"},
	{"shape-one-arm-local", SHAPE, .body = "(if " C " (then (local.set $z {i32})) (else (local.set $r {x}))) "
	 R " {word} (i32.add " Z ")", .result = "i32", .locals = LOCAL_R},
	{"shape-constant-on-one-path", SHAPE, .body = "(if " C " (then (local.set $z (i32.add " Z " (i32.const 0x12345))))) "
	 "{x} {word} (i32.xor (i32.const 0x12345)) (i32.add " Z ")", .result = "i32"},
	{"shape-value-on-one-path", SHAPE, .body = "(local.set $r {k}) (block (br_if 0 " C ") (local.set $r {x})) "
	 R " {word} {x} {word} (i32.add)", .result = "i32", .locals = LOCAL_R},
	{"shape-swap", SHAPE, .body = "(local.get $a) (local.get $b) (local.set $a) (local.set $b) {x}"},
	{"shape-tee", SHAPE, .body = "({op} (local.tee $r {a}) (local.tee $r {b}))", .locals = LOCAL_R},
	{"shape-loop-carried", SHAPE, .body = "(local.set $r {a}) (block (loop (br_if 1 (i32.eqz " C ")) "
	 "(local.set $r ({op} {b} " R " {change})) (local.set $c (i32.shr_u " C " (i32.const 1))) (br 0))) " R, .locals = LOCAL_R},
	{"shape-loop-to-a-bound", SHAPE, .body = "(local.set $i (i32.const 0)) (block (loop (br_if 1 (i32.ge_u (local.get $i) " C ")) "
	 "(local.set $z (i32.add (i32.mul " Z " (local.get $i)) {x} {word})) "
	 "(local.set $i (i32.add (local.get $i) (i32.const 1))) (br 0))) " Z, .result = "i32", .locals = " (local $i i32)"},
	{"shape-loop-reads-first", SHAPE, .body = "(loop (local.set $z (i32.add " Z " " R " {word})) (local.set $r {x}) "
	 "(br_if 0 (i32.lt_u " COUNT_DOWN " (i32.const 32)))) " Z, .result = "i32", .locals = LOCAL_R},
	{"shape-loop-result", SHAPE, .body = LIVE_I32 " (loop (result {out}) {x} (br_if 0 (i32.lt_u " COUNT_DOWN
	 " (i32.const 32)))) {word} (i32.sub)", .result = "i32"},
	{"shape-block-parameters", SHAPE, .body = "{a} {b} (if (param {in} {in}) (result {out}) " C " (then ({op})) (else (drop)))"},
	{"shape-two-results", SHAPE, .body = "(block (result {in} {in}) {a} {b} (br_if 0 " C ") (drop) {j}) ({op})"},
	{"shape-trap-on-one-path", SHAPE, .body = "(if (result {out}) (i32.eq " C " (i32.const 2)) (then (unreachable)) (else {x}))"},
	{"shape-recursion", SHAPE, .body = "{x} {word} (i32.sub (call $down " C "))", .result = "i32",
	 .fields = "(func $down (param i32) (result i32) (if (result i32) (local.get 0)\n"
	           "    (then (i32.sub (i32.mul (local.get 0) {i32}) (call $down (i32.sub (local.get 0) (i32.const 1)))))\n"
	           "    (else {i32})))"},
	{"shape-many-across-call", SHAPE, .body = "[{z} {j} ({op}) ]{x} (drop (call $busy " Z "))[ ({op})]", .fields = BUSY,
	 .sizes = {1, 2, 4, 8, 20}},
	{"shape-overlapping-stores", SHAPE, .body = "({in}.store (i32.const 64) {a}) ({in}.load (i32.const 64)) {word} "
	 "(i32.store8 offset=64 " C " " Z ") ({in}.load (i32.const 64)) {word} (i32.sub) "
	 "({in}.store (i32.const 64) {b}) (i32.add (i32.load16_s (i32.const 66)))", .result = "i32", .fields = "(memory 1)"},
	{"shape-call-without-result", SHAPE, .body = "{x} (call $put " Z ") {word} (i32.sub (i32.load (i32.const 8)))",
	 .result = "i32", .fields = "(memory 1) (func $put (param i32) (i32.store (i32.const 8) (local.get 0)))"},
	{"shape-bulk-memory", SHAPE, .body = "({in}.store offset=32 " C " {a}) (memory.fill " C " " Z " (i32.const 5)) "
	 "(memory.copy (i32.add " C " (i32.const 2)) (i32.add " C " (i32.const 32)) (i32.const 2)) "
	 "(i32.add (i32.load " C ") " Z ")", .result = "i32", .fields = "(memory 1)"},
	{"shape-overlapping-data", SHAPE, .body = "{x} {word} (i32.add (i32.load offset=6 (i32.and " C " (i32.const 3))))",
	 .result = "i32", .fields = "(memory 1) (data (i32.const 4) \"abcdefgh\") (data (i32.const 8) \"XY\")"},
	{"shape-old-global", SHAPE, .body = "(global.set 1 {a}) (global.get 1) (global.set 1 {b}) (global.set 0 " Z ") "
	 "(global.get 1) ({op}) {word} (i32.add (global.get 0)) (i32.xor (global.get 2))", .result = "i32",
	 .fields = "(global (mut i32) {i32}) (global (mut {in}) {j}) (global i32 {i32})"},
};
/* clang-format on */

const struct context *context_at(size_t index)
{
	return index < COUNT(contexts) ? &contexts[index] : NULL;
}
