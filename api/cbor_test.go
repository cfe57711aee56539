package api_test

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/carom/carom/api"
)

const (
	jsonType = "application/json"
	cborType = "application/cbor"
)

type object = map[string]any

// toCBOR writes floats of every width.
func toCBOR(t testing.TB, value any) []byte {
	t.Helper()
	mode, err := cbor.EncOptions{Sort: cbor.SortBytewiseLexical, ShortestFloat: cbor.ShortestFloat16}.EncMode()
	if err != nil {
		t.Fatal(err)
	}
	data, err := mode.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// fromCBOR returns an answer as if it had come in JSON. It fails on NaN and infinity.
func fromCBOR(t testing.TB, data []byte) any {
	t.Helper()
	mode, err := cbor.DecOptions{DefaultMapType: reflect.TypeFor[object](), MaxArrayElements: math.MaxInt32}.DecMode()
	if err != nil {
		t.Fatal(err)
	}
	var value any
	if err := mode.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return parse(t, encode(t, value))
}

func postCBOR(h http.Handler, path string, body []byte) *httptest.ResponseRecorder {
	r := newPost(path, string(body))
	r.Header.Set("Content-Type", cborType)
	return send(h, r)
}

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sameOutcome compares text, which tells every two floats apart, 0 and -0 too.
func sameOutcome(t *testing.T, h http.Handler, path string, request any) (status int) {
	t.Helper()
	want, got := send(h, newPost(path, encode(t, request))), postCBOR(h, path, toCBOR(t, request))
	wantText, gotText := want.Body.String(), got.Body.String()
	if want.Code == http.StatusOK && got.Code == http.StatusOK {
		wantText, gotText = encode(t, parse(t, wantText)), encode(t, fromCBOR(t, got.Body.Bytes()))
	}
	if got.Code != want.Code || gotText != wantText {
		t.Fatalf("%s\nJSON: %d %.600s\nCBOR: %d %.600q", encode(t, request), want.Code, wantText, got.Code, gotText)
	}
	return want.Code
}

// mutate changes one value or key, so that the order of keys cannot choose between two faults.
func mutate(random *rand.Rand, value any) any {
	if random.IntN(8) > 0 {
		switch value := value.(type) {
		case object:
			keys := slices.Sorted(maps.Keys(value))
			key := keys[random.IntN(len(keys))]
			item := mutate(random, value[key])
			delete(value, key)
			spellings := []string{key, key, key, key, strings.ToUpper(key), strings.ReplaceAll(key, "_", ""), "-" + key, key + "/~"}
			value[spellings[random.IntN(len(spellings))]] = item
			return value
		case []any:
			i := random.IntN(len(value))
			value[i] = mutate(random, value[i])
			return value
		case float64:
			return []any{value + random.NormFloat64(), int(value), -int(value), float64(float32(value / 3))}[random.IntN(4)]
		}
	}
	others := []any{nil, true, "sink", "", []any{}, []any{nil}, object{}, 1e60, math.Copysign(0, -1), uint64(math.MaxUint64), new(big.Int).Lsh(big.NewInt(-3), 70)}
	return others[random.IntN(len(others))]
}

// exampleRequests returns the routes that take a body, and the JSON of an example for each.
func exampleRequests(t testing.TB) (routes, requests []string) {
	t.Helper()
	for _, path := range slices.Sorted(maps.Keys(spec(t).Paths.Map())) {
		if operation := spec(t).Paths.Value(path).Post; operation != nil {
			routes, requests = append(routes, path), append(requests, encode(t, operation.RequestBody.Value.Content.Get(jsonType).Example))
		}
	}
	return routes, requests
}

func TestCBORAnswersAndRefusesAsJSONDoes(t *testing.T) {
	h := configured(func(c *api.Config) { c.Limits.Work = 2_000_000 })
	routes, requests := exampleRequests(t)
	for i, path := range routes {
		t.Run(path, func(t *testing.T) {
			random, statuses := rand.New(rand.NewPCG(11, uint64(i))), map[int]int{}
			for range 300 {
				statuses[sameOutcome(t, h, path, mutate(random, parse(t, requests[i])))]++
			}
			if statuses[http.StatusOK] < 30 || statuses[http.StatusUnprocessableEntity] < 30 {
				t.Errorf("too few answers or refusals were compared: %v", statuses)
			}
			operation := spec(t).Paths.Value(path).Post
			if operation.RequestBody.Value.Content[cborType] == nil || operation.Responses.Status(http.StatusOK).Value.Content[cborType] == nil {
				t.Error("the spec does not list CBOR")
			}
		})
	}
}

func TestAnUnknownKeyThatIsNotUTF8IsStillListed(t *testing.T) {
	w := postCBOR(handler, "/v1/detect", []byte("\xa2\x61q\x00\x62z\xff\x00")) // the decoder stops at the first key
	holds(t, w.Body.String(), `{"status":422,"errors":[{"pointer":"/q"},{"pointer":"/z\uFFFD"}]}`)
}

func TestCBORListsHaveTheLimitOfJSONLists(t *testing.T) {
	h := configured(func(c *api.Config) { c.Limits.Items = 3 })
	for length, want := range map[int]int{3: http.StatusOK, 4: http.StatusUnprocessableEntity, 1000: http.StatusUnprocessableEntity} {
		bodies := slices.Repeat([]object{{"x": 0, "y": 0, "radius": 1}}, length)
		if got := sameOutcome(t, h, "/v1/scene/contacts", object{"bodies": bodies}); got != want {
			t.Errorf("%d bodies: status %d, want %d", length, got, want)
		}
	}
}

func tickOf(data any) object {
	return object{"dt": 1, "body_table": object{"columns": []string{"x", "y", "vx"}, "data": data, "defaults": object{"radius": 1}}}
}

func TestEverySpellingOfATableGivesTheSameBytes(t *testing.T) {
	const path = "/v1/scene/step"
	data := packed(0, 0, 2, 3, 0, -1)
	if status := sameOutcome(t, handler, path, tickOf(data)); status != http.StatusOK {
		t.Fatalf("status %d", status)
	}
	plain := toCBOR(t, tickOf(data))
	chunks := slices.Concat([]byte{0x5f}, toCBOR(t, data[:5]), toCBOR(t, data[5:]), []byte{0xff})
	undefined := tickOf(data)
	undefined["gravity"] = cbor.RawMessage{0xf7}
	want := postCBOR(handler, path, plain).Body.String()
	for name, body := range map[string][]byte{
		"typed array":    toCBOR(t, tickOf(cbor.Tag{Number: 86, Content: data})),
		"Uint8Array":     toCBOR(t, tickOf(cbor.Tag{Number: 64, Content: data})),
		"Map":            toCBOR(t, cbor.Tag{Number: 259, Content: tickOf(data)}),
		"inner Map":      toCBOR(t, object{"dt": 1, "bodyTable": cbor.Tag{Number: 259, Content: tickOf(data)["body_table"]}}),
		"chunks":         toCBOR(t, tickOf(cbor.RawMessage(chunks))),
		"undefined":      toCBOR(t, undefined),
		"self-described": slices.Concat(unhex(t, "d9d9f7"), plain),
		"open map":       slices.Concat([]byte{0xbf}, plain[1:], []byte{0xff}),
	} {
		if got := postCBOR(handler, path, body).Body.String(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAnyOtherTagIsNamed(t *testing.T) {
	under := func(tag uint64, content any) cbor.Tag { return cbor.Tag{Number: tag, Content: content} }
	for _, c := range []struct {
		request          any
		pointer, mention string
	}{
		{tickOf(under(85, packed(0, 0, 0))), "/body_table/data", "not a byte string under tag 85"},
		{tickOf(under(86, 1)), "/body_table/data", "not a number under tag 86"},
		{tickOf(under(64, under(82, packed(0, 0, 0)))), "/body_table/data", "not a tagged value under tag 64"},
		{object{"dt": under(1, 5)}, "/dt", "not a number under tag 1"},
		{object{"dt": under(259, 5)}, "/dt", "not a number under tag 259"},
		{object{"event_types": under(258, []string{"exit"})}, "/event_types", "not a list under tag 258"},
		{object{"bodies": []any{object{}, under(27, object{})}}, "/bodies/1", "not an object under tag 27"},
		{under(57343, []int{}), "", "not a list under tag 57343"},
	} {
		answer := postCBOR(handler, stepRoute, toCBOR(t, c.request)).Body.String()
		holds(t, answer, fmt.Sprintf(`{"status":422,"errors":[{"pointer":%q}]}`, c.pointer))
		mentions(t, answer, c.mention)
	}
}

func TestWhatIsSkippedMayHoldAnything(t *testing.T) {
	request := object{"bodies": []any{}, "dt": 1, "born": cbor.Tag{Number: 1, Content: 5}, "score": math.NaN()}
	if w := postCBOR(handler, stepRoute+"?ignore_unknown=true", toCBOR(t, request)); w.Code != http.StatusOK {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestIntegersPast64BitsAreNumbers(t *testing.T) {
	body := func(x *big.Int) object { return object{"x": x, "y": 0, "radius": 1} }
	request := object{"a": body(new(big.Int).Lsh(big.NewInt(-3), 62)), "b": body(new(big.Int).Lsh(big.NewInt(5), 80))}
	if status := sameOutcome(t, handler, "/v1/resolve", request); status != http.StatusOK {
		t.Errorf("status %d", status)
	}
}

func TestWholeNumbersAreIntegersInAnAnswer(t *testing.T) {
	type filter struct{ Category, Mask uint32 } // the library refuses a float for an integer
	var answer struct {
		Steps, Impacts          int
		Bodies, Walls, Polygons []filter
		Events                  []struct{ A, B int }
	}
	request := lone(`"vx":9,"category":5,"mask":4294967295`, `"dt":1,`+movers) // in which all numbers become floats
	if err := cbor.Unmarshal(postCBOR(handler, stepRoute, toCBOR(t, parse(t, request))).Body.Bytes(), &answer); err != nil {
		t.Fatal(err)
	}
	want := []filter{{5, math.MaxUint32}, {3, 5}, {3, 5}}
	if got := slices.Concat(answer.Bodies, answer.Walls, answer.Polygons); !slices.Equal(got, want) || answer.Steps != 1 || len(answer.Events) == 0 {
		t.Errorf("got %+v", answer)
	}
}

func TestAWrongContentTypeIsNamed(t *testing.T) {
	binary := string(toCBOR(t, parse(t, cleanPair)))
	for _, c := range []struct{ body, label, want string }{
		{binary, "", cborType},
		{binary, "application/octet-stream", cborType},
		{"\xd9\x01\x03" + binary, jsonType, cborType},
		{cleanPair, cborType, jsonType},
		{"\uFEFF\n" + cleanPair, cborType, jsonType},
	} {
		r := newPost("/v1/resolve", c.body)
		r.Header.Set("Content-Type", c.label)
		answer := send(handler, r).Body.String()
		holds(t, answer, `{"status":400}`)
		mentions(t, answer, "send the header Content-Type: "+c.want)
	}
}

func TestBadCBORIsRefusedCheaply(t *testing.T) {
	const bodies, dt = "a1 66626f64696573 ", "626474 "
	for _, c := range []struct {
		name             string
		body             []byte
		status           int
		pointer, mention string
	}{
		{"empty", nil, 400, "", "empty"},
		{"cut short", unhex(t, "a1"+dt), 400, "", "ends too soon"},
		{"bytes after", unhex(t, "a0 00"), 400, "", "extraneous"},
		{"2^60 items", unhex(t, bodies+"9b1000000000000000"), 400, "", "elements"},
		{"2^30 items", unhex(t, bodies+"9a40000000"), 400, "", "ends too soon"},
		{"2^60 bytes", unhex(t, bodies+"5b1000000000000000"), 400, "", "ends too soon"},
		{"2^60 keys", unhex(t, "bb1000000000000000"), 400, "", "pairs"},
		{"deep lists", unhex(t, strings.Repeat("81", 500_000)), 400, "", "nested"},
		{"deep tags", unhex(t, strings.Repeat("d9d9f7", 100_000)), 400, "", "nested"},
		{"repeated key", unhex(t, "a2"+dt+"01 624454 01"), 400, "/DT", "repeated"},
		{"number for a key", unhex(t, "a1 01 01"), 400, "", "a key must be a string"},
		{"not UTF-8", unhex(t, bodies+"81 a1 626964 61ff"), 400, "/bodies/0/id", "UTF-8"},
		{"bignum of no bytes", unhex(t, "a1"+dt+"c2 01"), 400, "/dt", "byte string"},
		{"huge bignum", unhex(t, "a1"+dt+"c2 5881"+strings.Repeat("ff", 129)), 422, "/dt", "too large"},
		{"long list", unhex(t, bodies+"9a000f4240"+strings.Repeat("a0", 1e6)), 422, "/bodies", "--max-items"},
		{"long open list", unhex(t, "a1 6b6576656e745f7479706573 9f"+strings.Repeat("60", 2e6)+"ff"), 422, "/event_types", "--max-items"},
		{"NaN", unhex(t, "a1"+dt+"f97e00"), 422, "/dt", "NaN"},
		{"infinity", unhex(t, "a1"+dt+"fa7f800000"), 422, "/dt", "not +Inf"},
		{"simple value", unhex(t, "a1"+dt+"e1"), 422, "/dt", "simple value"},
		{"number for a request", unhex(t, "01"), 422, "", "must be an object"},
		{"64-bit infinity", unhex(t, "a1"+dt+"fbfff0000000000000"), 422, "/dt", "not -Inf"},
		{"list for data", toCBOR(t, tickOf([]int{0, 0, 0})), 422, "/body_table/data", "a byte string, not a list"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			w := postCBOR(handler, "/v1/scene/step", c.body)
			runtime.ReadMemStats(&after)
			if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20+24*uint64(len(c.body)) {
				t.Errorf("a body of %d bytes took %d", len(c.body), taken)
			}
			conforms(t, "/v1/scene/step", w)
			holds(t, w.Body.String(), fmt.Sprintf(`{"status":%d}`, c.status))
			mentions(t, w.Body.String(), c.mention)
			if c.pointer != "" {
				holds(t, w.Body.String(), fmt.Sprintf(`{"errors":[{"pointer":%q}]}`, c.pointer))
			}
		})
	}
}

func TestTheAnswerHasTheBodysFormatUnlessAcceptAsksForTheOther(t *testing.T) {
	binary := string(toCBOR(t, parse(t, cleanPair)))
	answers := map[string]string{
		jsonType: post(t, handler, "/v1/resolve", cleanPair, http.StatusOK),
		cborType: postCBOR(handler, "/v1/resolve", []byte(binary)).Body.String(),
	}
	for _, c := range []struct{ body, label, accept, want string }{
		{binary, "Application/CBOR; x=y", "", cborType},
		{binary, cborType, "text/html", cborType},
		{binary, cborType, "application/json, text/plain, */*", cborType},
		{binary, cborType, jsonType, jsonType},
		{binary, cborType, "application/json, application/cbor;q=0, */*", jsonType},
		{cleanPair, jsonType, "*/*", jsonType},
		{cleanPair, jsonType, cborType, cborType},
		{cleanPair, jsonType, "application/json; q=0.5, application/cbor", cborType},
		{cleanPair, jsonType, "application/cbor, application/json", jsonType},
		{cleanPair, jsonType, "application/cbor;q=0", jsonType},
		{cleanPair, jsonType, "application/cbor, */*", cborType},
		{cleanPair, jsonType, "application/cbor;q=0.1, */*", jsonType},
		{cleanPair, jsonType, "application/json, application/cbor;q=0.1", jsonType},
		{binary, cborType, "application/json, application/cbor;q=0.1", jsonType},
		{binary, cborType, "application/json, */*;q=0.8", jsonType},
		{binary, cborType, "application/json;q=0.5, application/*", cborType},
	} {
		r := newPost("/v1/resolve", c.body)
		r.Header.Set("Content-Type", c.label)
		r.Header.Set("Accept", c.accept)
		w := send(handler, r)
		if w.Header().Get("Content-Type") != c.want || w.Header().Get("Vary") != "Accept" || w.Body.String() != answers[c.want] {
			t.Errorf("%.8q as %s, accepting %q: got %v %.80q, want %s", c.body, c.label, c.accept, w.Header(), w.Body, c.want)
		}
	}
}

func TestTheRowsOfATableCountAsBodiesStepped(t *testing.T) {
	h := api.New(api.Config{})
	postCBOR(h, "/v1/scene/step", toCBOR(t, tickOf(packed(0, 0, 2, 3, 0, -1))))
	mentions(t, get(h, "/metrics").Body.String(), "\ncarom_bodies_stepped_total 2\n")
}
