/* Bad input and a bad disk: a message that names the cause, the right status, and no harm done. */
#include "support/support.h"

TEST(bad_flags) {
    static const char *const cases[][2] = {
        {"--latitude 91", "--latitude: 91 is outside the range -90 to 90"},
        {"--latitude 80..100/5", "100 is outside the range"},
        {"--date 2027-02-30", "February 2027 has 28 days"},
        {"--lattitude 5", "did you mean '--latitude'"},
        {"--zone Europe/Berln", "did you mean 'Europe/Berlin'"},
        {"--zone Tokyo", "did you mean 'Asia/Tokyo'"},
        {"--latitude 10..0/1", "is empty"},
        {"--date 2027-06-01..2027-01-01", "is empty"},
        {"--latitude 0..10", "needs a step"},
        {"--latitude 0..10/0", "step of zero"},
        {"--latitude 0..90/1e-9", "the limit is"},
        {"--time 00:00..12:00/10", "units s, min, h, d"},
        {"--time 25:00", "no valid time of day"},
        {"--latitude 52,5", "write 52.5 for one number, or 52, 5 for two"},
        {"--latitude nan", "not an angle"},
        {"--latitude ''", "no value given"},
        {"--latitude 1 --latitude 2", "given twice"},
        {"--latitude 33.9 S", "put quotes"},
        {"--model gaem", "did you mean 'game'"},
        {"--axial-tilt 10", "add model = game"},
        {"--fields azimut", "did you mean 'azimuth'"},
        {"--height 0..9999/1 --pressure 0..1200/1", "the limit is"},
        {"--threads 0", "--threads"},
        {"--paper a4,a3", "not swept"},
        {"--points nowhere.csv", "cannot read nowhere.csv"},
        {"--table days", "--table needs"},
        {"-o x.txt", "end the name in"},
        {"-o x.png", "polar, cartesian, analemma"},
        {"-o x.png --figure polr", "did you mean 'polar'"},
        {"-o x.png --figure polar --model precise,game", "--select model=game"},
        {"-o x.csv --model precise,game --select height=1", "unknown swept key"},
        {"-o earlier.h5", "given twice"},
        {"--latitude -90..90/0.001 --longitude -180..180/0.01", "PB of disk space"},
    };
    write_file("earlier.h5", "earlier results");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(2, cases[i][1], text_of("orrery sun -o earlier.h5 %s", cases[i][0]));
    assert_refused(2, "say what to write", "orrery sun");
    assert_refused(2, "did you mean 'render'", "orrery rendre");
    assert_refused(2, "ORRERY_ISA", "ORRERY_ISA=mmx orrery sun -o x.h5");
}

TEST(bad_study_files) {
    static const char *const cases[][2] = {
        {"[sun]\n\nlatitde = 5\n", "bad.ini:3: unknown key 'latitde'; did you mean 'latitude'?"},
        {"[sun]\nlatitude = 91\n", "bad.ini:2: latitude: 91 is outside"},
        {"[sun]\nlatitude = 1\nLatitude = 2\n", "bad.ini:3: latitude is already set on line 2"},
        {"latitude = 1\n", "bad.ini:1: 'latitude' comes before any section"},
        {"[sun]\nlatitude 5\n", "bad.ini:2: 'latitude 5' is not a setting"},
        {"[moon]\n", "bad.ini:1: unknown kind 'moon'"},
        {"[sun]\n[sun]\n", "bad.ini:2: the label 'sun' is taken"},
        {"[sun a/b]\n", "may only have letters"},
        {"[sun\n", "bad.ini:1: write a section's heading"},
        {"[report]\ntitle = x\n", "no section to run"},
        {"[report]\ntitle = Troms\xf8\n", "bad.ini:2: this is not UTF-8"},
    };
    write_file("bad.pdf", "earlier report");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("bad.ini", cases[i][0]);
        assert_refused(2, cases[i][1], "orrery run bad.ini");
    }
    write_file("bad.ini", "[sun]\n");
    assert_refused(2, "--set moon.latitude: unknown section",
                   "orrery run bad.ini --set moon.latitude=1");
}

TEST(bad_results_files) {
    write_file("text.h5", "not HDF5");
    run("orrery sun --fields azimuth,elevation -o grid.h5 && head -c 9000 grid.h5 > short.h5");
    assert_refused(2, "not a results file", "orrery info text.h5");
    assert_refused(2, "cut short", "orrery render short.h5 -o x.csv");
    assert_refused(2, "does not hold the table 'days'",
                   "orrery render grid.h5 --table days -o x.csv");
    assert_refused(2, "does not hold the figure 'polar'",
                   "orrery render grid.h5 --figure polar -o x.svg");
    assert_refused(2, "holds no figure", "orrery render grid.h5 -o x.pdf");
}

TEST(an_output_never_replaces_an_input) {
    write_file("sites.csv", "lat,lon\n1,2\n");
    run("ln -s sites.csv alias.csv");
    assert_refused(2, "is an input of this run", "orrery sun --points sites.csv -o ./sites.csv");
    assert_refused(2, "is an input of this run", "orrery sun --points sites.csv -o alias.csv");
    write_file("study.pdf", "[sun]\n");
    assert_refused(2, "is an input of this run", "orrery run study.pdf");
}

TEST(unwritable_places) {
    run("mkdir folder.pdf");
    assert_refused(1, "the folder nowhere does not exist",
                   "orrery sun -o fine.h5 -o nowhere/x.pdf");
    assert_refused(1, "it is a folder", "orrery sun -o folder.pdf");
    assert_refused(1, "cannot write /proc/x.h5", "orrery sun -o /proc/x.h5");
    assert_refused(1, "No space left on device", "orrery sun -o - >/dev/full");
    assert_refused(1, "No space left on device", "orrery init sun >/dev/full");
}

/* A limit on file size stands in for a disk that fills, early or late, under each writer. */
TEST(a_disk_that_fills_leaves_earlier_outputs) {
    run("orrery sun -o whole.h5");
    static const char *const commands[] = {"sun -o old.h5", "render whole.h5 -o old.csv",
                                           "render whole.h5 -o old.pdf",
                                           "render whole.h5 --figure polar -o old.svg",
                                           "render whole.h5 --figure polar --dpi 60 -o old.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *name = strrchr(commands[i], ' ') + 1;
        const long blocks =
            strtol(run("orrery %s && wc -c < %s", commands[i], name), NULL, 10) / 512;
        write_file(name, "earlier");
        for (long limit = 1; limit < blocks; limit += (blocks - 2) / 3)
            assert_refused(1, text_of("cannot write %s: File too large", name),
                           text_of("ulimit -f %ld; orrery %s", limit, commands[i]));
    }
}

/* ASan reserves more addresses than any such limit allows. */
TEST(limits_are_met_in_little_memory) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    static const char *const cases[][2] = {
        {"run huge.ini", "limit is 10 MB"},
        {"sun --points huge.csv -o x.csv", "limit is 2 GB"},
        {"plates --rotations huge.rot --age 1 -o x.csv", "limit is 200 MB"},
        {"plates --features huge.json --age 1 -o x.csv", "limit is 500 MB"},
        {"galaxy --seed 1..5000 --twist-min 1..5/0.001 -o x.csv", "limit is 10,000,000"},
        {"globe --figure view --width 1200mm --dpi 1200 -o x.png", "pixels are too many"},
    };
    run("truncate -s 3G huge.ini huge.csv huge.rot huge.json");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(2, cases[i][1],
                       text_of("ulimit -v 1000000; orrery %s --threads 2", cases[i][0]));
    assert_refused(1, "out of memory",
                   "ulimit -v 1000000; orrery globe --figure view --width 1200mm --dpi 400 "
                   "--threads 2 -o x.png");
    run("rm huge.*");
}

TEST(an_interrupted_run_leaves_nothing) {
    run("mkdir stopped");
    const Outcome outcome = shell(
        "orrery sun --date 1000-01-01..1899-12-31 --time 12:00 -o stopped/x.h5 & "
        "until [ -n \"$(ls -A stopped)\" ]; do sleep 0.01; done; sleep 0.05; kill $!; wait $!");
    assert_int_equal(outcome.status, 143);
    assert_string_equal(run("ls -A stopped"), "");
}

RUN_TESTS(T(bad_flags), T(bad_study_files), T(bad_results_files),
          T(an_output_never_replaces_an_input), T(unwritable_places),
          T(limits_are_met_in_little_memory), T(a_disk_that_fills_leaves_earlier_outputs),
          T(an_interrupted_run_leaves_nothing))
