# shellcheck shell=bash
# Speaks to a lane's driver directly, for the parts of the protocol that no script leads to.

# an_import_may_call_back SUT ANSWER-TO-THROW [SETTING...]: within an import's call come a call that
# returns, one that traps, and one that calls the import again.
an_import_may_call_back() {
	local lane command module
	lane=$1-$(uname -m)
	cat >back.wast <<-'END'
		(module hosted (import "env" "f" (func $f (param i32) (result i32)))
		  (func (export "outer") (param i32) (result i32) (i32.div_u (i32.const 60) (call $f (local.get 0))))
		  (func (export "inner") (param i32) (result i32) (i32.div_u (i32.const 8) (local.get 0))))
		(assert_return (invoke "outer" (i32.const 1)) (i32.const 15))
	END
	exits 0 wastgate check back.wast "SUT=$1" "TARGET=$(uname -m)" "${@:3}"
	eval "$(grep '^command=' "out/work/lanes/$lane.driver.sh")"
	cd out/work/scripts/back*/"$lane.results" || return
	module=$(echo ../modules/*.wasm)
	[[ ! -e driver/1.wasm ]] || module=driver/1.wasm
	"${command[@]}" >answers <<-END
		a start
		b host 7 0 i32 i32
		c compile $module
		d instantiate 1 7 0
		e call 1 0 i32 i32 5
		f call 1 1 i32 i32 2
		g call 1 1 i32 i32 0
		h call 1 0 i32 i32 6
		h resume 20
		e resume 0
		i call 1 0 i32 i32 9
		i throw
	END
	equal "$(cut -d' ' -f1-5 answers | sed '$s/^\(i [a-z]*\).*/\1/' | xargs -d '\n' printf '%s, ')" \
		"a ok, b ok relays, c ok, d ok, e import 7 0 5, f ok 4, g trap integer divide by, h import 7 0 6, h ok 3, $(
		)e trap integer divide by, i import 7 0 9, i $2, "
	cd "$OLDPWD" || return
}
