package service

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// validate checks a pointer to a request against its tags and the limit on lists.
func (s *Service) validate(request any) error {
	value := reflect.ValueOf(request).Elem()
	plan := planOf(value.Type())
	for _, list := range plan.lists {
		if value.FieldByIndex(list.Index).Len() > s.limits.Items {
			return s.limits.ListTooLong("/" + jsonName(list))
		}
	}
	if plan.passes(value) {
		return nil
	}
	found := appendFaults(nil, value, "")
	if len(found) == 0 { // a fault of ours, but the request may be one that the physics cannot take
		return fmt.Errorf("service: the screen rejects a %s that breaks no rule", value.Type())
	}
	return &Error{Fields: found[:min(len(found), maxErrors)]}
}

// appendFaults lists the broken rules of a struct that lies at pointer. The items of its lists come
// last, so that thousands of them cannot crowd out a bad option.
func appendFaults(found []FieldError, object reflect.Value, pointer string) []FieldError {
	for _, field := range reflect.VisibleFields(object.Type()) {
		rules, _ := rulesOf(field)
		if field.Anonymous || slices.Contains(rules, "-") {
			continue
		}
		if table, ok := standIn(field); ok && !object.FieldByName(table).IsNil() {
			continue
		}
		name, value := jsonName(field), object.FieldByIndex(field.Index)
		found = appendValueFaults(found, value, rules, pointer+"/"+name, name)
	}
	for _, list := range planOf(object.Type()).lists {
		_, rules := rulesOf(list)
		if rules == nil && list.Type.Elem().Kind() != reflect.Struct { // such as the bytes of a table
			continue
		}
		name, items, passes := jsonName(list), object.FieldByIndex(list.Index), compile(list.Type.Elem(), rules, nil)
		for i := 0; i < items.Len() && len(found) < maxErrors; i++ {
			if !passes(items.Index(i)) {
				found = appendValueFaults(found, items.Index(i), rules, fmt.Sprintf("%s/%s/%d", pointer, name, i), fmt.Sprintf("%s[%d]", name, i))
			}
		}
	}
	return found
}

func appendValueFaults(found []FieldError, value reflect.Value, rules []string, pointer, name string) []FieldError {
	if detail := fault(name, value, rules); detail != "" {
		return append(found, FieldError{Pointer: pointer, Detail: detail})
	}
	if value = reflect.Indirect(value); value.Kind() == reflect.Struct {
		return appendFaults(found, value, pointer)
	}
	return found
}

// fault explains the first rule that a value breaks. It is empty if none is broken.
func fault(name string, value reflect.Value, rules []string) string {
	for _, rule := range rules {
		if breaks(value, rule) {
			return name + " " + demand(name, reflect.Indirect(value), rule)
		}
	}
	return ""
}

func breaks(value reflect.Value, rule string) bool {
	value = reflect.Indirect(value)
	absent := !value.IsValid() || value.Kind() == reflect.Slice && value.IsNil()
	switch {
	case strings.HasPrefix(rule, "required"):
		return absent
	case absent, rule == "", rule == "omitnil":
		return false
	}
	switch only := parseRules([]string{rule}); value.Kind() {
	case reflect.Slice:
		return !only.length(value)
	case reflect.String:
		return !only.text(value)
	default:
		return !only.number(value)
	}
}

// demand says what a broken rule asks of a value.
func demand(name string, value reflect.Value, rule string) string {
	rule, limit, _ := strings.Cut(rule, "=")
	var got string
	switch value.Kind() {
	case reflect.Float64:
		got = formatNumber(value.Float())
	case reflect.Slice:
		got = strconv.Itoa(value.Len())
	}
	switch rule {
	case "required":
		return "is required: it has no default"
	case "required_without":
		return "is required, unless a table is given in its place"
	case "gt":
		if name == "mass" {
			return fmt.Sprintf(`must be greater than 0, not %s; for infinite mass, set "immovable": true`, got)
		}
		return fmt.Sprintf("must be greater than %s, not %s", limit, got)
	case "gte":
		return fmt.Sprintf("must be at least %s, not %s", limit, got)
	case "lte":
		return fmt.Sprintf("must be at most %s, not %s", limit, got)
	case "zero_or_gte":
		return fmt.Sprintf("must be 0 or at least %s, not %s", limit, got)
	case "whole":
		return "must be a whole number, not " + got
	case "min":
		return fmt.Sprintf("must have at least %s items, not %s", limit, got)
	case "max":
		if value.Kind() == reflect.Slice {
			return fmt.Sprintf("must have at most %s items, not %s", limit, got)
		}
		return fmt.Sprintf("must have at most %s characters", limit)
	case "oneof":
		return fmt.Sprintf("must be one of %s, not %.40q", strings.ReplaceAll(limit, " ", ", "), value.String())
	default:
		return "breaks the rule " + rule
	}
}

// formatNumber keeps a count or a bit mask out of the exponent form that %v would give it.
func formatNumber[Number ~float64](number Number) string {
	x := float64(number)
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
