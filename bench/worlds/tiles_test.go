package worlds

import (
	"slices"
	"testing"
)

// Otherwise Carom and the peers would be timed on different maps.
func TestTilesCoverTheBoxesAndNoMore(t *testing.T) {
	const cell = 0.5
	boxes := Town(10, 50).Snapped(cell)
	cells := solidCells(&boxes.Tiled(cell).Tiles[0])
	for i := range boxes.Polygons {
		b, before := boxOf(&boxes.Polygons[i]), len(cells)
		cells = slices.DeleteFunc(cells, func(c box) bool { return distanceToBox(c.low.Add(c.high).Scale(0.5), b) < 0 })
		if area, want := float64(before-len(cells))*cell*cell, (b.high.X-b.low.X)*(b.high.Y-b.low.Y); area != want || area == 0 {
			t.Errorf("the cells in %v have an area of %v, want %v", b, area, want)
		}
	}
	if len(cells) > 0 {
		t.Errorf("%d cells are in no box", len(cells))
	}
}
