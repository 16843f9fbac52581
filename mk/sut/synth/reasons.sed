# Shortens synth's messages, so that one missing feature counts as one reason. It only cuts, and
# marks with * where operators that differ in name lack the same thing.

# What varies from run to run, or from machine to machine. Where a long one is cut depends on both.
/\tcompiler-crash\t/ {
	s/thread '([^']*)' \([0-9]+\) /thread '\1' /
	s, at [^ ]*/([^ /]+/src/), at \1,
	s/(([^ ]+ ){24})[^ ].*/\1.../
}

# The stages that a message passed through, and the tickets that head it.
:stage
s/\t(Error|backend '[^']*' failed|(compilation|instruction selection|Synthesis) failed): /\t/
s/\t(aarch64|(aarch64|RISC-V) selector|#[0-9]+|GI-FPU-[0-9]+( phase [0-9a-z]+)?): /\t/
t stage

# Why declining is better than miscompiling, and advice.
s/(;| —) ((loud-)?declining|declined|refusing|emitting no code|a silent miscompile)\b.*//
s/ \(declined rather than .*//
s/\. (Compile with|Declin|The emitted stream) ?.*//

# Operators and their operands.
s/\t[^\t]*(no SIMD lowering for this target).*/\t\1/
s/\tcontains an unsupported operator \([^\t]*(float globals have no lowering).*/\t\1/
s/\tcontains an (unsupported operator) \((.*)\) the [a-z0-9]+ backend cannot lower/\t\1: \2/
s/(unsupported (operator|wasm op for [^:]*): [A-Z]\w*)( \{|\().*/\1/
s/(unsupported wasm op for RV32 skeleton:) \w*(F32|F64)\w*/\1 *\2*/
s/(unsupported wasm op for RV32 skeleton: I64(Load|Store))[0-9]+[SU]?$/\1*/
s/\t(F32|F64)\w+ (not supported on )/\t\1* \2/
s/; cannot compile \w+.*//
s/(stack type mismatch) at op .*(: expected )/\1\2/
s/(stack underflow) at op .*/\1/
s/\t[a-z_.]+( underflow$|: expected [GF]P operand)/\t*\1/

# Places within a module.
s/( \w*mem=[0-9]+)+//
s/\t(block|loop|if) #[0-9]+ /\t\1 /
s/ \(at offset 0x[0-9a-f]+\)//
s/(FAILED — \w+) \{.*/\1/
