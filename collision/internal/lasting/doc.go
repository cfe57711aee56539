// Package lasting bears the contacts that outlast an instant, at a fixed cost for each.
//
// Following impacts one by one has no bound where bodies rest, roll or crowd. So such bodies become
// members of the [Solver], which moves them in substeps. At the edge of each substep it applies their
// forces and sweeps over their contacts. Between the edges they fly straight, as every body does,
// and whatever the sweeps do not answer for is still an exact impact.
//
// Nothing is carried from step to step, so the loads must be found anew:
//
//   - In a small cluster the contacts are hard, and the loads are solved for.
//   - In a pack that would cost too much. Its contacts are stiff springs, whose depths tell their
//     loads. This is the soft step of Erin Catto's "Solver2D" (2024).
package lasting
