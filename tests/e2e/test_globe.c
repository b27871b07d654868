/* The kind `globe`, as users run it. */
#include <netcdf.h>
#include <png.h>

#include "sphere/vec3.h"
#include "support/support.h"

static double height_at(double latitude, double longitude) {
    const Vec3 place = vec_at(latitude, longitude);
    return 3000 * place.x + 2000 * place.y + 1000 * place.z;
}

typedef struct {
    double first, step;
    size_t count;
} Axis;

typedef struct {
    Axis latitudes, longitudes;
    bool is_transposed, is_hdf5, has_gap;
} GridFile;

static void write_grid(const char *path, GridFile grid) {
    const Axis axes[] = {grid.latitudes, grid.longitudes};
    int file, dimensions[2], coordinates[2], heights;
    assert_int_equal(nc_create(path, grid.is_hdf5 ? NC_NETCDF4 : NC_CLOBBER, &file), NC_NOERR);
    for (int a = 0; a < 2; a++) {
        nc_def_dim(file, a ? "lon" : "lat", axes[a].count, &dimensions[a ^ grid.is_transposed]);
        nc_def_var(file, a ? "lon" : "lat", NC_DOUBLE, 1, &dimensions[a ^ grid.is_transposed],
                   &coordinates[a]);
    }
    nc_def_var(file, "elevation", NC_FLOAT, 2, dimensions, &heights);
    nc_enddef(file);
    for (size_t i = 0; i < axes[0].count * axes[1].count; i++) {
        const size_t index[] = {i / axes[1].count, i % axes[1].count};
        double degrees[2];
        for (int a = 0; a < 2; a++) {
            degrees[a] = axes[a].first + axes[a].step * (double)index[a];
            nc_put_var1_double(file, coordinates[a], &index[a], &degrees[a]);
        }
        nc_put_var1_double(
            file, heights, (size_t[]){index[grid.is_transposed], index[!grid.is_transposed]},
            &(double){grid.has_gap && i == 40 ? NAN : height_at(degrees[0], degrees[1])});
    }
    assert_int_equal(nc_close(file), NC_NOERR);
}

/* Black is -4,000 m and white 4,000 m. */
static void write_png(const char *path, png_uint_32 width, png_uint_32 height, png_uint_32 format,
                      unsigned tint) {
    const size_t channels = PNG_IMAGE_PIXEL_CHANNELS(format), count = channels * width * height;
    g_autofree uint16_t *words = g_new(uint16_t, count);
    g_autofree uint8_t *bytes = g_malloc(count);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / channels / width, column = i / channels % width;
        const double share = 0.5 + height_at(90 - 180 * ((double)row + 0.5) / height,
                                             360 * ((double)column + 0.5) / width - 180) /
                                       8000;
        words[i] = (uint16_t)lround(65535 * share);
        bytes[i] = (uint8_t)(lround(255 * share) + tint * (i % channels));
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    assert_true(png_image_write_to_file(
        &image, path, 0, format & PNG_FORMAT_FLAG_LINEAR ? (void *)words : bytes, 0, NULL));
}

/* Reads the planet back from its mesh, which has it at 100 times its height. */
static void assert_planet(const char *keys, double tolerance_m) {
    run("orrery globe %s --resolution 40 --exaggeration 100 --mesh-radius 63710mm -o a.stl", keys);
    const char *stl = read_file("a.stl");
    uint32_t count;
    memcpy(&count, stl + 80, sizeof count);
    assert_int_equal(count, 12 * 40 * 40);
    for (size_t t = 0; t < count; t++) {
        float corner[3];
        memcpy(corner, stl + 84 + 50 * t + 12, sizeof corner);
        const Vec3 at = {corner[0], corner[1], corner[2]};
        /* Toward the poles, rows are averaged over several cells. */
        assert_near(vec_length(at) - 63710, height_at(vec_latitude_deg(at), vec_longitude_deg(at)),
                    fabs(vec_latitude_deg(at)) < 55 ? tolerance_m : 200);
    }
}

/* A shift by half of one of these cells would be 160 m. */
TEST(grids_in_every_convention_give_the_same_planet) {
    static const GridFile grids[] = {
        {{-87.5, 5, 36}, {-177.5, 5, 72}, .is_hdf5 = false},
        {{87.5, -5, 36}, {2.5, 5, 72}, .is_hdf5 = true},
        {{-90, 5, 37}, {0, 5, 73}, .is_hdf5 = false},
        {{90, -5, 37}, {-180, 5, 73}, .is_transposed = true},
        {{-90, 5, 37}, {0, 5, 72}, .is_hdf5 = false},
        {{-90, 5, 37}, {180, -5, 73}, .is_hdf5 = false},
    };
    for (size_t g = 0; g < G_N_ELEMENTS(grids); g++) {
        write_grid("a.nc", grids[g]);
        assert_planet("--relief a.nc", 3);
    }
}

TEST(gray_images_of_8_and_16_bits_give_the_same_planet) {
    write_png("a.png", 72, 36, PNG_FORMAT_LINEAR_Y, 0);
    assert_planet("--relief a.png --relief-min -4000 --relief-max 4000", 3);
    for (int i = 0; i < 2; i++) {
        write_png("a.PNG", 72, 36, i ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY, 0);
        /* A step of gray is 31 m. */
        assert_planet("--relief a.PNG --relief-min -4000 --relief-max 4000", 25);
    }
}

TEST(a_relief_that_is_not_a_whole_planet_is_refused) {
    write_png("color.png", 72, 36, PNG_FORMAT_RGB, 3);
    write_png("square.png", 36, 36, PNG_FORMAT_GRAY, 0);
    write_png("wide.png", 400000, 1, PNG_FORMAT_GRAY, 0);
    write_png("good.png", 72, 36, PNG_FORMAT_LINEAR_Y, 0);
    write_grid("half.nc", (GridFile){{-90, 5, 37}, {0, 5, 37}, .has_gap = false});
    write_grid("band.nc", (GridFile){{-80, 5, 33}, {0, 5, 72}, .has_gap = false});
    write_grid("gap.nc", (GridFile){{-90, 5, 37}, {0, 5, 72}, .has_gap = true});
    write_grid("good.nc", (GridFile){{-90, 5, 37}, {0, 5, 72}, .has_gap = false});
    run("head -c 600 good.png > cut.png && head -c 9000 good.nc > cut.nc && echo hello > text.nc");
    static const char *const cases[][2] = {
        {"color.png", "in color"},
        {"square.png", "twice as wide"},
        {"wide.png", "400000 pixels wide"},
        {"cut.png", "cut short"},
        {"half.nc", "not global"},
        {"band.nc", "not global"},
        {"gap.nc", "no height at -90° N, 200° E"},
        {"cut.nc", "cut short"},
        {"text.nc", "no PNG, netCDF or HDF5"},
        {"absent.nc", "absent.nc"},
        {"good.nc --relief-min 5", "for a PNG"},
        {"good.png --relief-min 9000", "not below"},
        {"earth --exaggeration 1000", "give at most"},
        {"earth --routes '0 0 to 0 180'", "opposite places"},
        {"earth --sun noon", "--sun"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++)
        assert_refused(2, cases[c][1], text_of("orrery globe --relief %s -o out.pdf", cases[c][0]));
}

TEST(the_earth_has_its_known_figures) {
    const Csv runs = csv_of(run("orrery globe --sea-level 0,-130 --table runs -o -"));
    assert_near(number(runs, 0, "land_share"), 29, 0.5);
    assert_near(number(runs, 0, "mean_height"), -2400, 50);
    assert_true(number(runs, 1, "land_share") > 33);
    const Csv routes = csv_of(run("orrery globe --radius 6372.8 --routes 'BNA 36.12 -86.67 to LAX "
                                  "33.94N 118.40W' --table routes -o -"));
    assert_near(number(routes, 0, "distance"), 2887.26, 0.005);
    /* The June solstice, when the equation of time is -1.8 minutes. */
    run("orrery globe --sun 2027-06-21T14:00+02:00 --fields ground -o sun.h5");
    assert_near(*dataset("sun.h5", "globe/subsolar_latitude", &(size_t){0}), 23.437, 0.003);
    assert_near(*dataset("sun.h5", "globe/subsolar_longitude", &(size_t){0}), 0.45, 0.02);
}

TEST(the_report_is_sound_and_every_caption_states_the_exaggeration) {
    run("orrery run %s --set report.dpi=60 -o . && qpdf --check globe.pdf",
        source_path("reports/globe.ini"));
    g_auto(GStrv) captions = g_strsplit(run("pdftotext globe.pdf - | tr '\\n' ' '"), "Figure ", 0);
    assert_int_equal(g_strv_length(captions), 10);
    for (char **caption = captions + 1; *caption; caption++)
        assert_contains(*caption, "exaggerat");
}

TEST(stored_results_redraw_to_the_same_bytes_on_any_number_of_threads) {
    run("orrery globe --sun 2027-01-01T09:00Z --altitude 9000 --dpi 50 --resolution 9 --figure "
        "view --threads 3 -o a.png -o a.h5 -o a.glb");
    run("orrery render a.h5 --figure view --threads 1 -o b.png -o b.glb");
    assert_true(same_bytes("a.png", "b.png") && same_bytes("a.glb", "b.glb"));
    assert_contains(read_file("a.glb") + 20, "\"count\":488");
}

RUN_TESTS(T(grids_in_every_convention_give_the_same_planet),
          T(gray_images_of_8_and_16_bits_give_the_same_planet),
          T(a_relief_that_is_not_a_whole_planet_is_refused), T(the_earth_has_its_known_figures),
          T(the_report_is_sound_and_every_caption_states_the_exaggeration),
          T(stored_results_redraw_to_the_same_bytes_on_any_number_of_threads))
