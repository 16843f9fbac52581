# shellcheck shell=bash
# Engines at several releases, which the tests install. TEST_CACHE is where they go.
# shellcheck source=tests/support/drivers.sh
. "$ROOT/tests/support/drivers.sh"

# engine STATUS GOAL SUT VERSION [ARGUMENT...]
engine() {
	needs TEST_CACHE
	local name=${3%%-*}
	local settings=("SUT=$3" "${name^^}_VERSION=$4" "WASTGATE_CACHE=$TEST_CACHE" TARGET=x86_64)
	flock "$SCRATCH/install.lock" "$ROOT/mk/front/wastgate" "$name" "${settings[@]}" "${INSTALL_FOR:-TARGET=x86_64}" >/dev/null
	exits "$1" wastgate "$2" "${settings[@]}" "${@:5}"
}

failing() {
	awk -F'\t' '$5 == "fail" { print $2 ":" $3, $10 }' out/verdicts.tsv | xargs
}

test_each_published_bug_fails_until_the_release_that_mended_it() {
	local sut wrong right places scripts=("$ROOT"/tests/cases/engines/{divide-by-minimum,grow-by-minus-one,q15-saturates,select-of-vectors}.wast)
	while read -r sut wrong right places; do
		engine 1 check "$sut" "$wrong" "${scripts[@]}"
		equal "$(failing)" "$places"
		engine 0 check "$sut" "$right" "${scripts[@]}"
	done <<-'END'
		wasmtime 38.0.0 39.0.0 divide-by-minimum.wast:5 miscompile divide-by-minimum.wast:6 miscompile
		wasmtime 0.38.0 0.39.1 select-of-vectors.wast:5 miscompile
		wazero v1.7.3 v1.8.0 q15-saturates.wast:5 miscompile
	END
}

test_the_bug_in_wasm2cs_runtime_is_seen_with_clang_and_gcc_on_both_cpus() {
	needs TEST_WABT
	local scripts=("$ROOT/tests/cases/engines/grow-by-minus-one.wast" "$ROOT"/corpus/wast/{memory,control}.wast)
	exits 1 wastgate check "${scripts[@]}" SUT=wasm2c-rt 'TARGET=x86_64 aarch64' WASM2C_CC=gcc
	equal "$(failing)" 'grow-by-minus-one.wast:3 miscompile grow-by-minus-one.wast:3 miscompile'
	exits 0 wastgate check "${scripts[@]}" SUT=wasm2c-rt 'TARGET=x86_64 aarch64' "WASM2C=$TEST_WABT/bin/wasm2c"
	equal "$(jq .totals.unsupported out/report.json)" 0
}

test_a_lane_proves_its_back_end() {
	local script=$ROOT/corpus/wast/i32-operations.wast
	engine 2 check wasmtime-winch 44.0.0 "$script"
	holds stderr 'was asked for winch, but runs cranelift'
	INSTALL_FOR='TARGET=aarch64' engine 0 check wasmtime 51.0.0 "$script" 'SUT=wasmtime-winch wasmtime-noopt' 'TARGET=x86_64 aarch64'
	equal "$(jq '.lanes | length' out/report.json)" 4
	engine 2 check wasmtime 51.0.0 "$script" ORACLE=wasmtime
	holds stderr 'cannot be the oracle'
}

test_a_hunt_finds_each_published_bug() {
	local sut version seed programs title
	while read -r sut version seed programs title; do
		engine 1 hunt "$sut" "$version" "SEED=$seed" "PROGRAMS=$programs" SWITCHES=0
		holds out/findings.tsv "$title"
	done <<-'END'
		wasmtime-noopt 39.0.0 40 1 i64.shr_u
		wazero v1.7.3 263 10 q15mulr_sat_s
	END
}

test_a_hunt_on_a_sound_engine_finds_nothing() {
	engine 0 hunt wasmtime 51.0.0 SEED=2 PROGRAMS=300
	equal "$(<out/findings.tsv)" ''
	grep -qE 'wasmtime-x86_64: ([0-9]{5,}) of \1 calls ran' stdout
}

# holds_its_baseline ARGUMENT...: on the official suite and the corpus, on both CPUs.
holds_its_baseline() {
	needs TEST_SHARED
	exits 0 wastgate check official corpus "TESTSUITE=$TEST_SHARED/testsuite" "BASELINE=$ROOT/baseline" 'TARGET=x86_64 aarch64' GATE=coverage "$@"
	equal "$(jq -c .changes out/report.json)" '[]'
}

test_wasmtime_and_wazero_hold_their_baselines() {
	needs TEST_CACHE TEST_WASM_TOOLS
	holds_its_baseline 'SUT=wasmtime wazero' WASMTIME_VERSION=51.0.0 WAZERO_VERSION=v1.12.0 "WASTGATE_CACHE=$TEST_CACHE" "WASM_TOOLS=$TEST_WASM_TOOLS"
	equal "$(jq -c '[.totals.unsupported, .lanes[0].totals.pass >= 61000]' out/report.json)" '[0,true]'
}

test_wasm2cs_own_runtime_holds_its_baselines() {
	holds_its_baseline SUT=wasm2c-rt
}

test_a_flag_that_wasmtime_does_not_take_is_refused_by_name() {
	local flag script=$ROOT/mk/source/control.wast
	for flag in target=1 cranelift.opt_levle=speed cranelift.opt_level=sped host_memory_creator=1 wasm_simd=no; do
		engine 2 check wasmtime 51.0.0 "$script" "SUT_FLAGS=memory_init_cow=0 $flag cranelift.enable_verifier=true"
		holds stderr "$flag: "
	done
	engine 0 check wasmtime 51.0.0 "$script" 'SUT_FLAGS=target=x86_64-unknown-linux-gnu cranelift.enable_verifier=true'
}

test_wazeros_driver_builds_with_the_oldest_go() {
	local root
	root=$(GOTOOLCHAIN=go1.21.13 go env GOROOT)
	GOTOOLCHAIN=auto engine 0 check wazero v1.12.0 "$ROOT/mk/source/control.wast" "GO=$root/bin/go"
}

test_many_memories_under_qemu_take_less_than_a_gigabyte() {
	local i
	for ((i = 0; i < 200; i++)); do
		echo "(module (memory 1) (func (export \"f\") (result i32) (i32.const $i))) (assert_return (invoke \"f\") (i32.const $i))"
	done >a.wast
	INSTALL_FOR=TARGET=aarch64 engine 0 check wasmtime 51.0.0 "$ROOT/mk/source/control.wast" TARGET=aarch64
	/usr/bin/time -f %M -o kilobytes "$ROOT/mk/front/wastgate" check a.wast SUT=wasmtime WASMTIME_VERSION=51.0.0 "WASTGATE_CACHE=$TEST_CACHE" >/dev/null
	(($(<kilobytes) < 1000000))
}

# The library is swapped only in a mount namespace of the test's own.
test_a_change_to_the_other_cpus_c_library_is_seen() {
	local check=("$ROOT/mk/front/wastgate" check "$ROOT/mk/source/control.wast" SUT=wasm2c-rt TARGET=aarch64)
	exits 0 "${check[@]}"
	echo broken >library
	# shellcheck disable=SC2016
	exits 2 unshare -rm bash -c 'mount --bind library /usr/aarch64-linux-gnu/lib/libc.so.6 && exec "$@"' - "${check[@]}"
}

# in_javascript STATUS GOAL [ARGUMENT...]: in all four lanes, unless SUT= is among the arguments.
in_javascript() {
	needs TEST_CACHE
	exits "$1" wastgate "$2" 'SUT=v8 v8-liftoff jsc jsc-bbq' NODEJS_VERSION=26.10.0 "WASTGATE_CACHE=$TEST_CACHE" TARGET=x86_64 "${@:3}"
}

test_v8_and_javascriptcore_prove_their_tiers() {
	local sut flag words
	while read -r sut flag words; do
		in_javascript 2 check "$ROOT/mk/source/control.wast" "SUT=$sut" "SUT_FLAGS=$flag"
		holds stderr "$words"
	done <<-'END'
		v8 --liftoff was asked for turbofan, but runs liftoff
		v8-liftoff --no-liftoff was asked for liftoff, but runs turbofan
		jsc --useOMGJIT=0 was asked for omg, but runs bbq
		jsc-bbq --useBBQJIT=0 was asked for bbq, but runs interpreter
	END
}

test_v8_and_javascriptcore_hold_their_baselines() {
	needs TEST_SHARED TEST_WASM_TOOLS
	local settings=("BASELINE=$ROOT/baseline" GATE=coverage 'ORACLE=wabt v8' "WASM_TOOLS=$TEST_WASM_TOOLS")
	in_javascript 0 check corpus "${settings[@]}"
	equal "$(jq -c .changes out/report.json)" '[]'
	in_javascript 0 check official 'SUT=v8 jsc' "TESTSUITE=$TEST_SHARED/testsuite" "${settings[@]}"
	equal "$(jq -c '[.changes, .lanes[0].totals.pass >= 60500]' out/report.json)" '[[],true]'
}

test_every_driver_passes_imports_back() {
	local releases=(NODEJS_VERSION=26.10.0 WASMTIME_VERSION=51.0.0 WAZERO_VERSION=v1.12.0 "WASTGATE_CACHE=$TEST_CACHE")
	in_javascript 0 check "$ROOT/tests/cases/stand-ins" "$ROOT"/tests/cases/programs/*.wat "${releases[@]}" \
		'SUT=v8 v8-liftoff jsc jsc-bbq wasmtime wazero'
	equal "$(not_passing)" ''
	an_import_may_call_back v8 exception "${releases[@]}"
	an_import_may_call_back jsc-bbq exception
	an_import_may_call_back wasmtime unsupported "${releases[@]}"
}

# After a hang the oracle runs the script for its times, while the lane is still under way.
test_an_oracle_leaves_the_wrappers_of_the_lane_alone() {
	needs TEST_CACHE TEST_WASMTIME
	cat >x.wast <<-'END'
		(module
		  (func (export "float") (result f32) (f32.const 1))
		  (func (export "vector") (result v128) (v128.const i64x2 2 3))
		  (func (export "spin") (loop (br 0))))
		(assert_return (invoke "float") (f32.const 1))
		(assert_return (invoke "spin"))
		(assert_return (invoke "float") (f32.const 1))
		(assert_return (invoke "vector") (v128.const i64x2 2 3))
	END
	exits 1 wastgate check x.wast SUT=v8 "TARGET=$(uname -m)" NODEJS_VERSION=26.10.0 "WASTGATE_CACHE=$TEST_CACHE" \
		ORACLE=wasmtime "WASMTIME_LIB=$TEST_WASMTIME" TIMEOUT=0.5
	equal "$(cut -f5 out/verdicts.tsv | xargs)" 'pass pass fail pass pass'
}

# Each instruction has two reasons to trap, and the engines do not check them in the same order.
test_no_oracle_blames_an_engine_for_the_order_of_its_checks() {
	needs TEST_CACHE TEST_WASMTIME TEST_WASM_TOOLS
	cat >x.wast <<-'END'
		(module (type $ints (array (mut i32))) (data $none "")
		  (func (export "init")
		    (array.init_data $ints $none (array.new_default $ints (i32.const 0)) (i32.const 1) (i32.const -1) (i32.const 0)))
		  (func (export "copy")
		    (array.copy $ints $ints (array.new_default $ints (i32.const 0)) (i32.const 0) (ref.null none) (i32.const 0) (i32.const 1))))
		(assert_trap (invoke "init") "out of bounds array access")
		(assert_trap (invoke "copy") "null reference")
	END
	exits 0 wastgate check x.wast 'SUT=v8 wasmtime' "TARGET=$(uname -m)" NODEJS_VERSION=26.10.0 "WASTGATE_CACHE=$TEST_CACHE" \
		"WASMTIME_LIB=$TEST_WASMTIME" "WASM_TOOLS=$TEST_WASM_TOOLS"
}

test_an_atomic_access_that_is_both_unaligned_and_out_of_bounds_may_give_either_trap() {
	needs TEST_WASMTIME
	echo '(module (memory 1) (func (export "f") (atomic.fence) (drop (i32.atomic.load (i32.const -1)))))' >x.wat
	engine 0 check wazero v1.12.0 x.wat ORACLE=wasmtime "WASMTIME_LIB=$TEST_WASMTIME" REACH=0
	holds out/verdicts.tsv $'assert_trap\tpass'
}

# OMG compiles during the first call, and is slow where many handlers hold many locals.
test_javascriptcores_time_to_compile_is_no_hang() {
	local locals=300 handlers=30 i
	{
		echo '(module (func (export "spin") (loop (br 0))))'
		echo '(assert_return (invoke "spin"))'
		echo "(module (tag \$tag) (func \$maybe (param i32) (if (local.get 0) (then (throw \$tag))))"
		echo "(func (export \"slow\") (param i32) (result i32) (local $(printf 'i32 %.0s' $(seq $locals)))"
		for ((i = 1; i <= locals; i++)); do echo "(local.set $i (i32.mul (local.get 0) (i32.const $i)))"; done
		for ((i = 1; i <= handlers; i++)); do
			echo "(block (try_table (catch_all 0) (call \$maybe (local.get 0)) (local.set $i (local.get 0))))"
		done
		echo '(i32.const 0)' && seq -f '(i32.add (local.get %g))' $locals && echo '))'
		echo '(assert_return (invoke "slow" (i32.const 0)) (i32.const 0))'
	} >x.wast
	needs TEST_WASM_TOOLS
	local settings=(x.wast SUT=jsc TARGET=x86_64 ORACLE=none TIMEOUT=0.1 "WASM_TOOLS=$TEST_WASM_TOOLS")
	exits 1 wastgate check "${settings[@]}"
	equal "$(cut -f 5,11 out/verdicts.tsv | xargs)" 'pass fail hang pass pass'
	exits 1 wastgate check "${settings[@]}" COMPILE_TIMEOUT=0.3
	equal "$(cut -f 8 out/verdicts.tsv | xargs)" 'ran-right ran-wrong ran-right compiler-crash'
}
