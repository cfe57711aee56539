// A ball hits one three times as heavy.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"example.com/first-call/carom"
)

func main() {
	log.SetFlags(0)
	client, err := carom.NewClientWithResponses(cmp.Or(os.Getenv("CAROM_URL"), "http://127.0.0.1:8080"))
	if err != nil {
		log.Fatal(err)
	}
	response, err := client.ResolveWithResponse(context.Background(), nil, carom.ResolveRequest{
		A: carom.Body{X: 0, Y: 0, Radius: 1, Vx: new(4.0)},
		B: carom.Body{X: 2, Y: 0, Radius: 1, Mass: new(3.0)},
	})
	if err != nil {
		log.Fatal(err)
	}
	answer := response.JSON200
	if answer == nil {
		var problem carom.Problem // every error has this form
		if err := json.Unmarshal(response.Body, &problem); err != nil {
			log.Fatal(response.Status())
		}
		log.Fatalf("%d: %s", problem.Status, problem.Detail)
	}
	fmt.Printf("impulse %g, a.vx %g, b.vx %g\n", answer.Impulse, *answer.A.Vx, *answer.B.Vx)
}
