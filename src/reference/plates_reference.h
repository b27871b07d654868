/* A point carried by a plate, by GSL's integration of dx/dt = ω × x. */
#pragma once

/* `spin_at` gives ω in radians per million years at an age. The place is a unit vector, and goes
 * from one age to another. */
void reference_carry(void (*spin_at)(double age_myr, void *user, double spin[3]), void *user,
                     double from_myr, double to_myr, double place[3]);
