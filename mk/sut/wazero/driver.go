// The driver for wazero's compiler. docs/drivers.md describes the requests and the answers.
package main

import (
	"bufio"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"strconv"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// The experimental features have no names that every release knows.
const everyFeature = ^api.CoreFeatures(0)

// What wazero's errors say, and the answer for each. The first that fits counts.
var failures = []struct{ words, answer string }{
	{"told to abort", "trap unreachable"},
	{"told to throw", "unsupported"},
	{"recovered by wazero", "crash"},
	{"uncaught exception", "exception"},
	{"stack overflow", "trap call stack exhausted"},
	{"invalid table access", "trap out of bounds table access|undefined element|uninitialized element"},
	{"wasm error: ", "trap"},
	{"out of bounds memory access", "trap out of bounds memory access"},
	{"import", "unlinkable"},
	{"not instantiated", "unlinkable"},
	{"is not exported", "unlinkable"},
	{"in module", "unlinkable"},
}

var (
	background = context.Background()
	runtime    = wazero.NewRuntimeWithConfig(background,
		wazero.NewRuntimeConfigCompiler().WithCoreFeatures(everyFeature).
			WithCloseOnContextDone(os.Args[len(os.Args)-1] == "WithCloseOnContextDone"))
	compiled wazero.CompiledModule
	requests = bufio.NewReader(os.Stdin)
	tag      string // of the request that is under way
)

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

func failure(err error, otherwise string) string {
	message := firstLine(err)
	for _, known := range failures {
		_, rest, fits := strings.Cut(message, known.words)
		switch {
		case fits && known.answer == "trap":
			return "trap " + rest
		case fits && strings.HasPrefix(known.answer, "trap"):
			return known.answer
		case fits:
			return known.answer + " " + message
		}
	}
	return otherwise + " " + message
}

func numbers(words []string) []uint64 {
	values := make([]uint64, len(words))
	for i, word := range words {
		values[i], _ = strconv.ParseUint(word, 10, 64)
	}
	return values
}

func spell(values []uint64) string {
	return strings.Trim(fmt.Sprint(values), "[]")
}

// wazero has no call that says whether it compiles or interprets, but a module knows its engine.
func describe() string {
	empty, err := runtime.CompileModule(background, []byte("\x00asm\x01\x00\x00\x00"))
	if err != nil {
		return "refused " + firstLine(err)
	}
	engine := reflect.ValueOf(empty).Elem().FieldByName("compiledEngine").Elem().Type().String()
	if strings.Contains(engine, "interpreter") {
		return "ok interpreter wazero, from a checkout"
	}
	return "ok compiler wazero, from a checkout"
}

func compile(path string) string {
	binary, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	if compiled, err = runtime.CompileModule(background, binary); err != nil {
		return "refused " + firstLine(err)
	}
	return "ok"
}

// The module's imports name their providers by number, so wazero links it unaided.
func instantiate(instance string) string {
	config := wazero.NewModuleConfig().WithName(instance).WithStartFunctions()
	if _, err := runtime.InstantiateModule(background, compiled, config); err != nil {
		return failure(err, "refused")
	}
	return "ok"
}

func call(function api.Function, arguments []uint64) string {
	results, err := function.Call(background, arguments...)
	if err != nil {
		return failure(err, "crash")
	}
	return "ok " + spell(results)
}

func types(list string) (all []api.ValueType) {
	named := map[string]api.ValueType{
		"i32": api.ValueTypeI32, "i64": api.ValueTypeI64, "f32": api.ValueTypeF32, "f64": api.ValueTypeF64,
	}
	for _, name := range strings.Split(list, ",") {
		if name != "-" {
			all = append(all, named[name])
		}
	}
	return all
}

// Each function passes its call to wastgate, and serves requests until it is told how to end.
func addHost(name string, words []string) string {
	builder := runtime.NewHostModuleBuilder(name)
	for ; len(words) >= 3; words = words[3:] {
		index, params := words[0], types(words[1])
		builder.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(_ context.Context, stack []uint64) {
			fmt.Println(tag, "import", name, index, spell(stack[:len(params)]))
			ending, results := serve()
			if ending != "resume" {
				panic(errors.New("told to " + ending))
			}
			copy(stack, numbers(strings.Fields(results)))
		}), params, types(words[2])).Export(index)
	}
	if _, err := builder.Instantiate(background); err != nil {
		return "unsupported " + firstLine(err)
	}
	return "ok relays"
}

func access(verb string, memory api.Memory, words []string) string {
	all, _ := memory.Read(0, memory.Size())
	var err error
	switch at := numbers(words); verb {
	case "size":
		return fmt.Sprint("ok ", len(all))
	case "read":
		err = os.WriteFile(words[2], all[at[0]:][:at[1]], 0)
	case "fill":
		_, err = hex.Decode(all[at[0]:], []byte(words[1]))
	}
	if err != nil {
		return "unsupported " + firstLine(err)
	}
	return "ok"
}

func answer(verb, rest string) string {
	words := strings.Split(rest, " ")
	switch verb {
	case "start":
		return "ok"
	case "describe":
		return describe()
	case "compile":
		return compile(rest)
	case "instantiate":
		return instantiate(words[0])
	case "call":
		return call(runtime.Module(words[0]).ExportedFunction(words[1]), numbers(words[4:]))
	case "get":
		return fmt.Sprint("ok ", runtime.Module(words[0]).ExportedGlobal(words[1]).Get())
	case "host":
		return addHost(words[0], words[1:])
	case "size", "read", "fill":
		return access(verb, runtime.Module(words[0]).ExportedMemory(words[1]), words[2:])
	}
	return "unsupported the driver does not know this request"
}

// Returns at the first line with the tag of the request under way, which ends an import's call.
func serve() (verb, rest string) {
	for outerTag := tag; ; tag = outerTag {
		line, err := requests.ReadString('\n')
		if err != nil {
			os.Exit(0)
		}
		ownTag, request, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if verb, rest, _ = strings.Cut(request, " "); ownTag == outerTag {
			return verb, rest
		}
		tag = ownTag
		fmt.Println(ownTag, answer(verb, rest))
	}
}

func main() {
	serve()
}
