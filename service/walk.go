package service

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// The walk finds the faults that the validator finds, in its order and in the same words. A test holds it to that.

// rule is one part of a tag.
type rule struct {
	name, limit string
	*scalarRules
}

func rulesIn(tag []string) (all []rule) {
	for _, text := range tag {
		switch name, limit, _ := strings.Cut(text, "="); name {
		case "", "omitnil", "omitzero":
		case "required", "required_without":
			all = append(all, rule{name, limit, nil})
		default:
			all = append(all, rule{name, limit, parseRules([]string{text})})
		}
	}
	return all
}

// allows takes the zero Value for a nil pointer. Parent is the struct that holds the value.
func (r rule) allows(value, parent reflect.Value) bool {
	given := value.IsValid() && (value.Kind() != reflect.Slice || !value.IsNil())
	switch {
	case r.name == "required":
		return given
	case r.name == "required_without":
		return given || !parent.FieldByName(r.limit).IsNil()
	case value.Kind() == reflect.Float64:
		return r.number(value)
	case value.Kind() == reflect.String:
		return r.text(value)
	default:
		return value.Kind() != reflect.Slice || r.length(value)
	}
}

// firstBroken is nil if the value keeps all the rules.
func firstBroken(rules []rule, value, parent reflect.Value) *rule {
	for i := range rules {
		if !rules[i].allows(value, parent) {
			return &rules[i]
		}
	}
	return nil
}

func (r rule) explain(name string, value reflect.Value) string {
	return name + " " + demand(name, value, r.name, r.limit)
}

type ruledField struct {
	index        int
	name         string
	step         string // what it adds to a pointer; nothing if it is embedded
	own, ofItems []rule
}

var ruledFields sync.Map // of []ruledField, by reflect.Type

func ruledFieldsOf(object reflect.Type) (fields []ruledField) {
	if known, ok := ruledFields.Load(object); ok {
		return known.([]ruledField)
	}
	for field := range object.Fields() {
		if own, ofItems := rulesOf(field); field.Tag.Get("validate") != "-" {
			f := ruledField{index: field.Index[0], name: jsonName(field), own: rulesIn(own), ofItems: rulesIn(ofItems)}
			if !field.Anonymous {
				f.step = "/" + f.name
			}
			fields = append(fields, f)
		}
	}
	ruledFields.Store(object, fields)
	return fields
}

// walkStruct appends the first broken rules of a struct at pointer, but for those of the structs in its lists.
func walkStruct(found []FieldError, object reflect.Value, pointer string) []FieldError {
	for _, f := range ruledFieldsOf(object.Type()) {
		value := reflect.Indirect(object.Field(f.index))
		if broken := firstBroken(f.own, value, object); broken != nil {
			found = append(found, FieldError{Pointer: pointer + f.step, Detail: broken.explain(f.name, value)})
		} else if value.Kind() == reflect.Struct {
			found = walkStruct(found, value, pointer+f.step)
		} else if f.ofItems != nil {
			found = f.walkItems(found, value, pointer+f.step)
		}
	}
	return found[:min(len(found), maxErrors)]
}

func (f *ruledField) walkItems(found []FieldError, list reflect.Value, pointer string) []FieldError {
	for i := 0; i < list.Len() && len(found) < maxErrors; i++ {
		if broken := firstBroken(f.ofItems, list.Index(i), list); broken != nil {
			found = append(found, FieldError{Pointer: fmt.Sprint(pointer, "/", i), Detail: broken.explain(fmt.Sprintf("%s[%d]", f.name, i), list.Index(i))})
		}
	}
	return found
}

// walkValue explains the first rule of a tag that a value breaks. It is empty if none is broken.
func walkValue(name string, value reflect.Value, tag string) string {
	if broken := firstBroken(rulesIn(strings.Split(tag, ",")), value, reflect.Value{}); broken != nil {
		return broken.explain(name, value)
	}
	return ""
}
