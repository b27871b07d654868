/* Skyline files in every form, lists of sites, and a site's pages. */
#include "support/support.h"

static const char *sunshine_of(const char *name, const char *text, const char *flags) {
    write_file(name, text);
    return run("orrery sun --date 2027-01-05..2027-12-31/45 --skyline %s %s --table days -o -",
               name, flags);
}

/* Hills of 5° to the north, 20° to the east, 10.5° to the south and none to the west. */
TEST(every_form_gives_the_same_skyline) {
    static const char *const forms[][3] = {
        {"a.csv", "My roof\r\n\r\nElevation (°);AZIMUTH\r\n10,5;180\r\n0;270\r\n5;0\r\n20;90\r\n",
         ""},
        {"b.txt",
         "Latitude (deg.): 51.478\r\nLongitude (deg.): "
         "0.000\r\n\r\nA\t\tH_hor\t\tA_sun(w)\t\tH_sun(w)\r\n-180.0\t\t5.0\t\t-180.0\t\t0.0\r\n"
         "-90.0\t\t20.0\t\t-90.0\t\t0.0\r\n0.0\t\t10.5\t\t0.0\t\t15.1\r\n90.0\t\t0.0\t\t90.0\t\t0."
         "0\r\n180.0\t\t5.0\t\t180.0\t\t0.0\r\n\r\n"
         "A: Azimuth (0 = S, 90 = W, -90 = E) (degree)\r\nH_hor: Horizon height "
         "(degree)\r\n\r\nPVGIS (c) European Union, 2001-2024\r\n",
         ""},
        {"c.txt", "5\n20\n10.5\n0\n", ""},
        {"d.txt", "5\r\n20\r\n10,5\r\n0\r\n\r\n", ""},
        {"e.HOR", "# azimuth, height\n-180 5\n-90\t20\n0 10.5\n90 0\n", ""},
        {"f.hor", "90 20\n0 5\n-90 0\n-180 10.5\n", "--skyline-azimuth north"},
        {"g.hor", "-90 20\n0 5\n90 0\n180 10.5\n", "--skyline-azimuth north-anticlockwise"},
        {"h.csv", "0,5\n90,20\n180,10.5\n270,0\n", "--skyline-azimuth north"},
    };
    const char *clean =
        sunshine_of("clean.csv", "azimuth,elevation\n0,5\n90,20\n180,10.5\n270,0\n", "");
    const Csv days = csv_of(clean);
    assert_true(number(days, 2, "sun_lost") > 0.1 &&
                strcmp(cell(days, 2, "first_sun"), "2027-04-05T07:30") > 0);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_string_equal(sunshine_of(forms[i][0], forms[i][1], forms[i][2]), clean);
    assert_contains(run("orrery sun --skyline b.txt --figure polar -o p.pdf && pdftotext p.pdf -"),
                    "PVGIS download, 0° south and −90° east");
}

TEST(doubtful_skylines_are_refused) {
    static const char *const cases[][4] = {
        {"s.hor", "-90 20\n90 0\n", "--latitude -30", "set skyline_azimuth"},
        {"s.hor", "0 20\n90 0\n270 0\n", "", "it runs past 180°"},
        {"s.txt", "0 20\n180 0\n", "", "it has no header"},
        {"s.csv", "azimuth,elevation\n0,5\n10,95\n", "", "s.csv:3: the elevation 95 is outside"},
        {"s.txt", "5\n6\n7 x\n8\n9\n", "", "s.txt:3: expected one height"},
        {"s.txt", "1O\n6\n7\n8\n9\n", "", "s.txt:1: expected one height"},
        {"s.txt", "A\tH_hor\n-180\t1\nNaN\t2\n90\t3\n", "", "s.txt:3: expected an azimuth"},
        {"s.csv", "azimuth,elevation\n-180,0\n-90,20\n90,0\n", "", "negative azimuths"},
        {"s.csv", "azimuth,elevation\n90,20\n150,20\n", "", "says nothing about 300°"},
        {"s.csv", "0,0\n30,10\n60,20\n85,0\n", "", "it has no header"},
        {"s.txt", "nothing\n", "", "found no skyline"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file(cases[i][0], cases[i][1]);
        assert_refused(2, cases[i][3],
                       text_of("orrery sun --skyline %s %s -o x.pdf", cases[i][0], cases[i][2]));
    }
}

/* The game's Sun at the equator's equinox rises due east, 15° an hour. */
TEST(a_wall_takes_its_exact_hours) {
    write_file("wall.csv", "azimuth,elevation\n45,0\n45,30\n135,30\n135,0\n");
    const Csv day = csv_of(run("orrery sun --model game --latitude 0 --date 2027-03-21 --pressure "
                               "0 --skyline wall.csv --table days -o -"));
    assert_string_equal(cell(day, 0, "first_sun"), "2027-03-21T08:00:00");
    assert_string_equal(cell(day, 0, "last_sun"), "2027-03-21T18:00:00");
    assert_near(number(day, 0, "lit_hours"), 10, 1e-4);
    const Csv site = csv_of(run("orrery sun --model game --latitude 0 --date 2027-03-21 --pressure "
                                "0 --skyline wall.csv --table sites -o -"));
    assert_near(number(site, 0, "sun_lost"), 1 / 6.0, 1e-4);
    assert_near(number(site, 0, "insolation_lost"), (1 - cos(M_PI / 6)) / 2, 1e-4);
}

TEST(sites_are_ranked_under_their_own_skylines) {
    run("mkdir list");
    write_file("list/ring.csv", "azimuth,elevation\n0,20\n180,20\n");
    write_file("list/sites.csv", "name,lat,lon,skyline\nHollow,40,0,ring.csv\nPlain,40,0,\n");
    const Csv sites = csv_of(run("orrery sun --points list/sites.csv --table sites -o - -o l.pdf"));
    assert_true(number(sites, 0, "sun_lost") > 0.3);
    assert_near(number(sites, 1, "sun_lost"), 0, 0);
    const char *text = run("pdftotext l.pdf -");
    assert_contains(text, "Plain (1)");
    assert_contains(text, "Hollow (2)");
    assert_refused(2, "is an input of this run",
                   "orrery sun --points list/sites.csv -o list/ring.csv");
}

TEST(the_site_report_holds_together_anywhere) {
    static const char *const sites[] = {
        "--latitude 0",
        "--latitude 15 --longitude 170 --zone Pacific/Kwajalein --projection orthographic",
        "--latitude 69.65 --longitude 18.96 --zone Europe/Oslo --projection equidistant",
        "--latitude -90", "--preset mars"};
    for (size_t i = 0; i < G_N_ELEMENTS(sites); i++) {
        const char *text = run(
            "orrery sun %s --dpi 40 -o s.pdf && qpdf --check s.pdf >/dev/null && pdftotext s.pdf -",
            sites[i]);
        assert_contains(text, "Daylight and twilight by the clock");
        assert_true(!strstr(text, "nan") && !strstr(text, "EXCEEDED"));
    }
    const char *page = run("orrery run %s --dpi 40 && orrery render sun-site.h5 --figure almanac "
                           "-o a.pdf && pdftotext -layout a.pdf -",
                           source_path("reports/sun-site.ini"));
    assert_contains(page, "March, 21:25");
}

/* Measured on the page as a printer would draw it. */
TEST(the_sundial_is_true_to_scale) {
    run("orrery sun --model game --latitude 45 --pressure 0 --gnomon 30mm --figure sundial -o "
        "d.pdf && pdftoppm -r 254 -gray d.pdf d");
    g_autofree char *image = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents("d-1.pgm", &image, &size, NULL));
    char *at = image + 2;
    const long columns = strtol(at, &at, 10), rows = strtol(at, &at, 10);
    const unsigned char *pixels = (unsigned char *)image + size - columns * rows;
    /* At 10 pixels a millimeter, the dot is the lowest dark run just left of the middle line. */
    long bottom = rows * 4 / 5;
    while (bottom > 0 && pixels[bottom * columns + columns / 2 - 4] > 60)
        bottom--;
    long top = bottom;
    while (top > 0 && pixels[(top - 1) * columns + columns / 2 - 4] <= 60)
        top--;
    const long dot = (top + bottom) / 2;
    /* The equinox's line runs straight across, 30 mm × tan 45° to the north; 20 March is a day
     * early. */
    const long expected = dot - lround(300 * tan((45 + 23.5 * sin(0.017)) * M_PI / 180));
    assert_in_range(expected, 6, rows - 1);
    for (long column = columns / 2 + 160; column < columns / 2 + 200; column++)
        assert_true(pixels[expected * columns + column] < 140 &&
                    pixels[(expected - 6) * columns + column] > 200);
}

RUN_TESTS(T(every_form_gives_the_same_skyline), T(doubtful_skylines_are_refused),
          T(a_wall_takes_its_exact_hours), T(sites_are_ranked_under_their_own_skylines),
          T(the_site_report_holds_together_anywhere), T(the_sundial_is_true_to_scale))
