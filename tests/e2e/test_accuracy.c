/* The program against the committed JPL DE421 tables (tests/peers/make_reference.py). */
#include "support/support.h"

/* What the manual promises. */
static const double TABLE_ARCSEC = 0.03, GRID_ARCSEC = 0.25;

static double worst_in_table(const char *name, const char *flags) {
    const Csv table = csv_of(run("orrery sun --points %s %s -o -", source_path(name), flags));
    assert_true(table.rows >= 1000);
    double worst = 0;
    for (size_t i = 0; i < table.rows; i++) {
        const double error =
            separation_arcsec(number(table, i, "azimuth"), number(table, i, "elevation"),
                              number(table, i, "true_azimuth"), number(table, i, "true_elevation"));
        worst = error > worst || isnan(error) ? error : worst;
    }
    return worst;
}

TEST(plain_utc_with_default_settings) {
    assert_near(worst_in_table("data/de421_utc.csv", ""), 0, TABLE_ARCSEC);
}

TEST(from_1900_to_2050_at_the_same_time_scales) {
    assert_near(worst_in_table("tests/data/de421_ut1.csv", ""), 0, TABLE_ARCSEC);
}

TEST(ignoring_the_earths_rotation_is_noticed) {
    assert_true(worst_in_table("data/de421_utc.csv", "--dut1 0") > 10);
}

TEST(grids_in_both_precisions) {
    const Csv truth = csv_of(read_file(source_path("data/de421_utc.csv")));
    for (size_t i = 0; i < 60; i += 3) {
        const char *time = cell(truth, i, "time");
        const Csv table = csv_of(
            run("orrery sun --latitude %s --longitude %s --height %s --zone UTC --date %.10s "
                "--time '%.12s, 00:00..23:00/1h' --fields azimuth,elevation -o grid.h5 -o -",
                cell(truth, i, "latitude"), cell(truth, i, "longitude"), cell(truth, i, "height"),
                time, time + 11));
        const double azimuth = number(truth, i, "true_azimuth"),
                     elevation = number(truth, i, "true_elevation");
        size_t count = 0;
        assert_near(separation_arcsec(number(table, 0, "azimuth"), number(table, 0, "elevation"),
                                      azimuth, elevation),
                    0, TABLE_ARCSEC);
        assert_near(separation_arcsec(*dataset("grid.h5", "sun/azimuth", &count),
                                      *dataset("grid.h5", "sun/elevation", &count), azimuth,
                                      elevation),
                    0, GRID_ARCSEC);
    }
}

TEST(days) {
    const Csv table = csv_of(run("orrery sun --points %s --zone mean-solar --table days -o -",
                                 source_path("data/de421_days.csv")));
    assert_true(table.rows > 50);
    for (size_t i = 0; i < table.rows; i++) {
        assert_near(number(table, i, "declination"), number(table, i, "true_declination"),
                    TABLE_ARCSEC / 3600);
        assert_near(number(table, i, "noon_elevation"), number(table, i, "true_noon_elevation"),
                    TABLE_ARCSEC / 3600);
        /* The Earth turns 0.03″ in 2 ms. */
        assert_near(number(table, i, "equation_of_time"), number(table, i, "true_equation_of_time"),
                    0.002 / 60);
        /* At a pole the Sun climbs 0.016″ a second. */
        const double length_s = fabs(number(table, i, "latitude")) > 89 ? 2 : 0.1;
        assert_near(number(table, i, "day_length"), number(table, i, "true_day_length"),
                    length_s / 3600);
        /* The table's own trapezoid rule is good to 0.001 W/m². */
        assert_near(number(table, i, "insolation"), number(table, i, "true_insolation"), 0.002);
    }
}

TEST(the_game_model_costs_four_degrees) {
    run("orrery sun --latitude 48 --model game --fields game -o game.h5");
    size_t count = 0;
    const double *daily = dataset("game.h5", "sun/game_worst_error", &count);
    double worst = 0;
    for (size_t i = 0; i < count; i++)
        worst = fmax(worst, daily[i]);
    assert_near(worst, 4.0, 0.05);
    assert_near(*dataset("game.h5", "sun/game_rms_error", &count), 2.1, 0.05);
}

RUN_TESTS(T(plain_utc_with_default_settings), T(from_1900_to_2050_at_the_same_time_scales),
          T(ignoring_the_earths_rotation_is_noticed), T(grids_in_both_precisions), T(days),
          T(the_game_model_costs_four_degrees))
