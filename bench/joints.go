package main

import (
	"fmt"
	"slices"
	"time"
)

// joints measures how well rods hold, and what a net of them costs.
func joints() error {
	fmt.Println("\nAt 60 Hz. Box2D has distance joints and 4 substeps. Rapier has no rod, so it has ropes.")
	if err := jointAccuracy(); err != nil {
		return err
	}
	w := mesh(51, 20)
	if err := netAgainstPeers(w); err != nil {
		return err
	}
	table("scene", "ticks", "small", "ten times as many", "time", "memory")
	const ticks = 40
	if err := scaleRow("the net, ten times as wide", w.lasting(ticks), mesh(510, 20).lasting(ticks)); err != nil {
		return err
	}
	return scaleRow("the net, of the same shape", w.lasting(ticks), mesh(162, 63).lasting(ticks))
}

func jointAccuracy() error {
	stretch := func(r *run) float64 { return r.Stretch }
	table("measure", "Carom", linkedPeers[0].name, linkedPeers[1].name, "target")
	for _, c := range []struct {
		name, target string
		world        *world
		read         func(*run) float64
	}{
		{"energy of a pendulum let go at 90°, after 60 s", "99.9%", pendulum(), pendulumEnergy},
		{"worst stretch of a swinging chain of 20", "1%", chain(1), stretch},
		{"the same, with an end 100 times as heavy", "2%", chain(100), stretch},
		{"the same, 1,000 times", "2%", chain(1000), stretch},
	} {
		cells := []string{c.name}
		for _, e := range slices.Concat([]engine{{"Carom", inProcess}}, linkedPeers) {
			r, err := e.play(c.world, time.Minute)
			if err != nil {
				return err
			}
			if !r.finished(c.world) {
				return fmt.Errorf("%s: %s did %s", c.name, e.name, r.progress(c.world))
			}
			cells = append(cells, percent(c.read(r)))
		}
		row(append(cells, c.target)...)
	}
	return nil
}

// pendulumEnergy is the part that is left, counted from the bottom of the swing.
func pendulumEnergy(r *run) float64 {
	v := r.Velocities[0]
	return 1 + r.Centers[0].Y + v.Dot(v)/(2*gravity.Len())
}

func netAgainstPeers(w *world) error {
	carom, err := launch(firstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.kill()
	callers, err := clients(carom)
	if err != nil {
		return err
	}
	library, peers, called, err := playAll(w, callers)
	if err != nil {
		return err
	}
	tickTable(fmt.Sprintf("A net of %d bodies and %d joints. In process, against the faster peer's bare step:", len(w.Bodies), len(w.Joints)))
	rows(compare("net", w, library, peers, func(r *run) times { return r.Steps }))
	if len(called) > 0 {
		tickTable("From Node, with every position read, against the faster peer:")
		rows(compare("net", w, called, peers, func(r *run) times { return r.Ticks }))
	}
	table("measure", library[0].name, peers[0].name, peers[1].name)
	row("worst stretch of the net's whole length", percent(library[0].Stretch), percent(peers[0].Stretch), percent(peers[1].Stretch))
	return nil
}
