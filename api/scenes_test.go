package api_test

import "testing"

func TestSceneAnswers(t *testing.T) {
	runExchanges(t, []exchange{
		{"nothing", "/v1/scene/contacts", `{"bodies":[],"walls":[]}`, `{"contacts":[]}`},
		{
			"a body, a wall and the bounds", "/v1/scene/contacts",
			`{"bodies":[{"x":0,"y":0,"radius":9,"kind":"sensor","mask":2,"id":"eye"},{"x":1,"y":1,"radius":2,"category":3,"id":"ball"}],
			  "walls":[{"x1":4,"y1":-9,"x2":4,"y2":9,"radius":1,"id":"rail"}],"bounds":{"min_x":-20,"min_y":0,"max_x":20,"max_y":20}}`,
			`{"contacts":[{"a":1,"a_id":"ball","with":"body","b":0,"b_id":"eye","a_in_b":true},
			  {"a":1,"with":"wall","b":0,"b_id":"rail","state":"touching","point":{"x":3,"y":1}},
			  {"a":1,"with":"bounds","b":1,"b_id":null,"state":"overlapping","mtv":{"x":0,"y":-1}}]}`,
		},
		{
			"an exact fit in decimals", "/v1/scene/contacts",
			`{"bodies":[{"x":0.2,"y":5,"radius":0.1}],"bounds":{"min_x":0.1,"min_y":0,"max_x":0.3,"max_y":9}}`, `{"contacts":[{"b":0},{"b":2}]}`,
		},
		{
			"only movable solids need fit the bounds", "/v1/scene/contacts",
			`{"bodies":[{"x":0,"y":0,"radius":2,"inactive":true},{"x":9,"y":0,"radius":2,"immovable":true},{"x":18,"y":0,"radius":2,"kind":"sensor"}],
			  "bounds":{"min_x":0,"min_y":0,"max_x":1,"max_y":1}}`, `{"contacts":[]}`,
		},
		{
			"casts", "/v1/scene/cast",
			`{"bodies":[{"x":0,"y":0,"radius":1},{"x":12,"y":3,"radius":4,"category":2,"id":"far"}],"bounds":{"min_x":-9,"min_y":-9,"max_x":20,"max_y":9},
			  "casts":[{"x":0,"y":0,"dx":32,"dy":0,"radius":1,"ignore":0},{"x":4,"y":0,"dx":32,"dy":0,"mask":1},{"x":4,"y":0,"dx":0,"dy":2}]}`,
			`{"results":[{"impact":{"fraction":0.25,"distance":8,"with":"body","b":1,"b_id":"far","center":{"x":8,"y":0},"point":{"x":8.8,"y":0.6},"surface_normal":{"x":-0.8,"y":-0.6}}},
			  {"impact":{"fraction":0.5,"with":"bounds","b":2,"surface_normal":{"x":-1,"y":0}}},{"hit":false,"impact":null}]}`,
		},
	})
}

func TestBadScenesAreExplained(t *testing.T) {
	const ball = `"bodies":[{"x":0,"y":0,"radius":1}]`
	runRefusals(t, handler, []refusal{
		{"no bodies", "/v1/scene/contacts", `{}`, "/bodies", "required"},
		{"wall", "/v1/scene/contacts", `{` + ball + `,"walls":[{"x1":0,"y1":0,"x2":1}]}`, "/walls/0/y2", "required"},
		{"inverted bounds", "/v1/scene/contacts", `{` + ball + `,"bounds":{"min_x":0,"min_y":5,"max_x":9,"max_y":1}}`, "/bounds/max_y", "min_y"},
		{"mirrored bounds", "/v1/scene/contacts", `{` + ball + `,"bounds":{"min_x":5,"min_y":0,"max_x":1,"max_y":9}}`, "/bounds/max_x", "min_x"},
		{"narrow bounds", "/v1/scene/contacts", `{` + ball + `,"bounds":{"min_x":0,"min_y":0,"max_x":1.9,"max_y":9}}`, "/bounds", "body 0"},
		{"ignore", "/v1/scene/cast", `{` + ball + `,"casts":[{"x":0,"y":0,"dx":1,"dy":0,"ignore":1}]}`, "/casts/0/ignore", "less than 1"},
	})
}

func TestStepAnswers(t *testing.T) {
	runExchanges(t, []exchange{
		{
			"through a sensor, off a ball, into a sink", "/v1/scene/step",
			`{"bodies":[{"x":0,"y":0,"radius":1,"vx":2,"id":"cue"},{"x":8,"y":0,"radius":1},{"x":3,"y":0,"radius":0,"kind":"sensor"},
			  {"x":14,"y":0,"radius":1,"kind":"sink","id":"pocket"}],"dt":2,"untilRest":true,"frame_every":2}`,
			`{"time":6,"steps":3,"stopped":"rest","impacts":1,
			  "bodies":[{"x":6,"vx":0,"id":"cue","inactive":null},{"x":12,"vx":0,"inactive":true},{"kind":"sensor"},{"x":14}],
			  "events":[{"type":"enter","time":1,"a_id":"cue","b":2,"impulse":null},{"type":"exit","time":2},
			    {"type":"impact","time":3,"a":0,"with":"body","b":1,"normal":{"x":1,"y":0},"point":{"x":7,"y":0},"impulse":2},
			    {"type":"sink","time":5,"a":1,"b_id":"pocket"}],
			  "frames":[{"time":4,"positions":[6,0,10,0,3,0,14,0]},{"time":6,"positions":[6,0,12,0,3,0,14,0]}]}`,
		},
		{
			"impacts are counted though not listed", "/v1/scene/step", bouncer(`"dt":10,"event_types":[]`),
			`{"impacts":5,"events":[],"frames":[],"bodies":[{"x":2,"vx":-1}]}`,
		},
		{
			"a threshold", "/v1/scene/step", bouncer(`"dt":10,"bounce_threshold":1`), `{"impacts":1,"bodies":[{"x":3,"vx":0}]}`,
		},
		{
			"forces", "/v1/scene/step", `{"bodies":[{"x":-0.0,"y":0,"radius":1,"spin":4}],"dt":0.5,"steps":4,"gravity":{"x":0,"y":3},"frame_every":9}`,
			`{"bodies":[{"y":6,"vy":6,"spin":4}],"frames":[{"time":2,"positions":[0,6]}]}`,
		},
	})
	runRefusals(t, handler, []refusal{
		{"no dt", "/v1/scene/step", `{"bodies":[]}`, "/dt", "required"},
		{"half a step", "/v1/scene/step", bouncer(`"dt":1,"steps":1.5`), "/steps", "whole"},
		{"event type", "/v1/scene/step", bouncer(`"dt":1,"event_types":["exit","bang"]`), "/event_types/1", "impact, enter, exit, sink"},
		{"out of range", "/v1/scene/step", `{"bodies":[{"x":0,"y":0,"radius":1,"vx":1e50}],"dt":2}`, "/bodies/0", "1e50"},
	})
}

// bouncer is a ball that hits a side at times 1, 3, 5 and so on.
func bouncer(options string) string {
	return `{"bodies":[{"x":2,"y":2,"radius":1,"vx":1}],"bounds":{"min_x":0,"min_y":0,"max_x":4,"max_y":4},` + options + `}`
}
