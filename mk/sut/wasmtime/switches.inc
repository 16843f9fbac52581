# The optimiser and the register allocator. The C API cannot choose the collector, or turn on inlining.
sut.switches := cranelift_opt_level=0|cranelift_opt_level=1|cranelift_opt_level=2 \
	cranelift_regalloc_algorithm=1 cranelift.enable_alias_analysis=false cranelift_nan_canonicalization=1

# Bounds checks. The second alternative is the first, as releases before 27 name it.
sut.switches += memory_reservation=0|static_memory_maximum_size=0 \
	memory_guard_size=0|static_memory_guard_size=0,dynamic_memory_guard_size=0 \
	signals_based_traps=0 memory_init_cow=0 \
	cranelift.enable_heap_access_spectre_mitigation=false cranelift.enable_table_access_spectre_mitigation=false

# Older CPUs. Each of the vector extensions builds on the next.
wasmtime.no_avx512 := cranelift.has_avx512f=false,cranelift.has_avx512vl=false,cranelift.has_avx512dq=false
wasmtime.no_avx := cranelift.has_avx=false,cranelift.has_avx2=false,cranelift.has_fma=false,$(wasmtime.no_avx512)
wasmtime.no_sse4 := cranelift.has_sse41=false,cranelift.has_sse42=false,$(wasmtime.no_avx)
wasmtime.no_sse3 := cranelift.has_sse3=false,cranelift.has_ssse3=false,$(wasmtime.no_sse4)
sut.switches += $(wasmtime.no_avx512)|$(wasmtime.no_avx)|$(wasmtime.no_sse4)|$(wasmtime.no_sse3) \
	cranelift.has_bmi1=false cranelift.has_bmi2=false cranelift.has_lzcnt=false cranelift.has_popcnt=false \
	cranelift.has_lse=false
