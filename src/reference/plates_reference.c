#include "reference/plates_reference.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

typedef struct {
    void (*spin_at)(double age_myr, void *user, double spin[3]);
    void *user;
} Field;

/* Age runs against time. */
static int change_with_age(double age_myr, const double x[], double slope[], void *user) {
    const Field *field = user;
    double w[3];
    field->spin_at(age_myr, field->user, w);
    for (int i = 0; i < 3; i++)
        slope[i] = w[(i + 2) % 3] * x[(i + 1) % 3] - w[(i + 1) % 3] * x[(i + 2) % 3];
    return GSL_SUCCESS;
}

void reference_carry(void (*spin_at)(double age_myr, void *user, double spin[3]), void *user,
                     double from_myr, double to_myr, double place[3]) {
    const gsl_odeiv2_system system = {change_with_age, NULL, 3, &(Field){spin_at, user}};
    gsl_odeiv2_driver *driver = gsl_odeiv2_driver_alloc_y_new(
        &system, gsl_odeiv2_step_rkck, to_myr > from_myr ? 0.01 : -0.01, 1e-13, 0);
    gsl_odeiv2_driver_set_hmax(driver, 0.1);
    gsl_odeiv2_driver_apply(driver, &from_myr, to_myr, place);
    gsl_odeiv2_driver_free(driver);
}
