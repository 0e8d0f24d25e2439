package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxDepth = 16

// object reads the fields of one JSON object. The first problem sticks, and
// later reads return defaults, so callers need no error checks of their own.
type object struct {
	path   string
	fields map[string]any
	// known lists the fields asked for; any other is unknown.
	known []string
	// clean holds the fields that were given, as we would write them.
	clean   members
	problem **Problem
}

// open starts to read a JSON document.
func open(text string) *object {
	o := &object{problem: new(*Problem)}
	text = strings.TrimPrefix(text, "\ufeff")
	var value any
	if len(text) > MaxBytes {
		o.fail("", "tooLarge", Values{Limit: MaxBytes >> 20})
	} else if tooDeep(text) {
		o.fail("", "tooDeep", Values{Limit: maxDepth})
	} else if err := json.Unmarshal([]byte(text), &value); err != nil {
		o.fail("", "notJson", Values{Got: locate(text, err)})
	}
	o.enter(value)
	return o
}

// tooDeep guards the decoder, whose recursion would overflow a browser's stack.
func tooDeep(text string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= maxDepth; i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > maxDepth
}

func locate(text string, err error) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d: %v", 1+strings.Count(text[:max(0, syntax.Offset-1)], "\n"), err)
	}
	return shorten(err.Error())
}

func (o *object) enter(value any) {
	var ok bool
	if o.fields, ok = value.(map[string]any); !ok {
		o.fail("", "notObject", got(value))
	}
}

// close refuses the fields that nobody asked for, and returns the first problem.
func (o *object) close() error {
	unknown, found := "", false
	for name := range o.fields {
		if !slices.Contains(o.known, name) && (!found || name < unknown) {
			unknown, found = name, true
		}
	}
	// A misspelt field explains why another seems to be missing.
	if found && (o.ok() || o.lacksOwnField()) {
		*o.problem = &Problem{Field: join(o.path, shorten(unknown)), Code: "unknownField", Values: Values{Choices: o.known}}
	}
	if o.ok() {
		return nil
	}
	return *o.problem
}

func (o *object) lacksOwnField() bool {
	p := *o.problem
	return p.Code == "emptySet" && p.Field == o.path ||
		p.Code == "missing" && slices.ContainsFunc(o.known, func(name string) bool { return p.Field == join(o.path, name) })
}

// ignoreRest gives up on an object whose kind could not be read.
func (o *object) ignoreRest() { o.fields = nil }

func (o *object) ok() bool { return *o.problem == nil }

func (o *object) report(problem *Problem) {
	if o.ok() {
		*o.problem = problem
	}
}

func (o *object) fail(name, code string, values Values) {
	o.report(&Problem{Field: join(o.path, name), Code: code, Values: values})
}

func (o *object) has(name string) bool {
	_, ok := o.fields[name]
	return ok
}

func (o *object) holdsObject(name string) bool {
	_, ok := o.fields[name].(map[string]any)
	return ok
}

func (o *object) require(name string) *object {
	if !o.has(name) {
		o.fail(name, "missing", Values{})
	}
	return o
}

func (o *object) get(name string) (any, bool) {
	o.known = append(o.known, name)
	value, ok := o.fields[name]
	return value, ok
}

func (o *object) object(name string, read func(*object)) {
	if value, ok := o.get(name); ok {
		o.clean.add(name, o.nested(join(o.path, name), value, read))
	}
}

// actionList reads actions that have so many before them, and so many after.
func (o *object) actionList(before, after int, read func(*object)) {
	const name = "actions"
	value, given := o.get(name)
	items, ok := value.([]any)
	if given && !ok {
		o.fail(name, "notList", got(value))
	} else if before+len(items)+after > MaxActions {
		o.fail(name, "tooManyActions", Values{Limit: MaxActions})
	}
	for i := 0; i < len(items) && o.ok(); i++ {
		o.nested(name+"["+strconv.Itoa(before+i)+"]", items[i], read)
		items[i] = nil // frees it, in a list that may be long
	}
}

func (o *object) nested(path string, value any, read func(*object)) members {
	inner := &object{path: path, problem: o.problem, known: make([]string, 0, 12), clean: make(members, 0, 96)}
	inner.enter(value)
	read(inner)
	_ = inner.close() // the problem is shared
	return inner.clean
}

// members is the inside of a JSON object, each member after a comma.
type members []byte

func (m *members) add(name string, value any) {
	*m = append(append(append(*m, `,"`...), name...), `":`...)
	if inner, ok := value.(members); ok {
		*m = append(*m, inner.closed()...)
		return
	}
	text, _ := json.Marshal(value) // only finite numbers, text and booleans come here
	*m = append(*m, text...)
}

func (m members) closed() []byte {
	return slices.Concat([]byte("{"), m[min(1, len(m)):], []byte("}"))
}

// got quotes a value back to the user.
func got(value any) Values {
	text, _ := json.Marshal(value)
	if typed, ok := value.(string); ok {
		text = []byte(`"` + typed + `"`)
	}
	return Values{Got: shorten(string(text))}
}

func shorten(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		return short + "…"
	}
	return text
}
