/* A job's places and positions, whether they come from a grid, a list of sites or instants. */
#include <string.h>

#include "base/phrase.h"
#include "base/units.h"
#include "chapters/sun/job.h"
#include "sun/clock.h"

size_t sun_job_place_count(const SunJob *job) {
    return sun_grid_rows(&job->grid) * job->grid.longitudes_deg.count;
}

SunSite sun_job_place(const SunJob *job, size_t place) {
    const size_t columns = job->grid.longitudes_deg.count;
    SunSite site = sun_grid_site(&job->grid, place / columns, place % columns);
    const SunInput *input = job->input;
    if (!job->instants || isnan(input->offsets_s[place]))
        return site;
    const bool named = job->given_zone || (input->zones && input->zones[place]);
    if (!named || zone_type(site.zone) != ZONE_CIVIL)
        site.zone = zone_fixed(input->offsets_s[place]);
    return site;
}

const SkylineFile *sun_job_skyline_file(const SunJob *job, size_t column) {
    return job->row_skylines && job->row_skylines[column] ? job->row_skylines[column]
                                                          : job->skyline;
}

Skyline sun_job_skyline(const SunJob *job, size_t column) {
    static const double ends[] = {0, 360}, level[] = {0, 0};
    const SkylineFile *file = sun_job_skyline_file(job, column);
    return file ? (Skyline){file->azimuths_deg->len, (const double *)file->azimuths_deg->data,
                            (const double *)file->elevations_deg->data}
                : (Skyline){2, ends, level};
}

double sun_job_row_instant(const SunJob *job, size_t row) {
    double civil_s = job->input->readings_s[row] - job->input->offsets_s[row];
    if (isnan(civil_s)) {
        const SunSite site = sun_job_place(job, row);
        sun_clock_instants(&job->grid.model, &site, 1, &job->input->readings_s[row], &civil_s);
    }
    return civil_s;
}

double sun_job_row_date(const SunJob *job, size_t row) {
    const double reading_s = job->input->readings_s[row],
                 civil_s = reading_s - job->input->offsets_s[row];
    return floor((isnan(civil_s) ? reading_s
                                 : civil_s + zone_offset_s(sun_job_place(job, row).zone, civil_s)) /
                 S_PER_DAY);
}

bool sun_job_has_own_sun(const SunJob *job) {
    return job->instants && job->input->azimuths_deg;
}

double sun_job_sample_count(const SunJob *job) {
    const SunGrid *grid = &job->grid;
    return (double)sun_job_place_count(job) *
           (job->instants ? 1 : (double)grid->days.count * (double)grid->times_s.count);
}

enum {
    CIVIL,
    READING,
    LATITUDE,
    LONGITUDE,
    HEIGHT,
    DUT1,
    DELTA_T,
    AZIMUTH,
    ELEVATION,
    ARRAY_COUNT
};

static void take_sample(const SunJob *job, size_t index, double *values, size_t stride) {
    const SunGrid *grid = &job->grid;

    const size_t times = grid->times_s.count, moments = grid->days.count * times;
    const SunSite site =
        job->instants ? sun_grid_site(grid, 0, index) : sun_job_place(job, index / moments);
    double sample[ARRAY_COUNT] = {
        [LATITUDE] = site.latitude_deg, site.longitude_deg, site.height_m, NAN, NAN};
    if (job->instants) {
        const SunInput *input = job->input;
        sample[CIVIL] = sun_job_row_instant(job, index);
        sample[READING] = input->readings_s[index];
        sample[DUT1] = input->dut1_s ? input->dut1_s[index] : NAN;
        sample[DELTA_T] = input->delta_t_s ? input->delta_t_s[index] : NAN;
        sample[AZIMUTH] = input->azimuths_deg ? input->azimuths_deg[index] : NAN;
        sample[ELEVATION] = input->azimuths_deg ? input->elevations_deg[index] : NAN;
    } else {
        sample[READING] = grid->days.values[index % moments / times] * S_PER_DAY +
                          grid->times_s.values[index % times];
        sun_clock_instants(&grid->model, &site, 1, &sample[READING], &sample[CIVIL]);
    }
    for (size_t k = 0; k < ARRAY_COUNT; k++)
        values[k * stride] = sample[k];
}

SunSamples *sun_job_samples(const SunJob *job, double first, size_t count, bool spread) {
    SunSamples *samples = g_malloc(sizeof *samples + ARRAY_COUNT * count * sizeof(double));
    double *values = (double *)(samples + 1);
    const double stride = spread ? sun_job_sample_count(job) / (double)count : 1;
    for (size_t i = 0; i < count; i++) {
        /* An even stride alone would lock onto the hours of a time series. */
        const double nudge =
            spread ? floor(floor(stride) * fmod((double)i * 0.6180339887498949, 1)) : 0;
        take_sample(job, (size_t)(first + floor((double)i * stride) + nudge), values + i, count);
    }
    *samples = (SunSamples){{count, values + CIVIL * count, values + LATITUDE * count,
                             values + LONGITUDE * count, values + HEIGHT * count,
                             values + DUT1 * count, values + DELTA_T * count},
                            values + READING * count,
                            values + AZIMUTH * count,
                            values + ELEVATION * count};
    if (!sun_job_has_own_sun(job))
        sun_positions(&job->grid.model, &samples->points, samples->azimuth_deg,
                      samples->elevation_deg);
    return samples;
}

const char *sun_place_dimensions(Schema *schema, const SunJob *job, const char *more) {
    const char *place = job->instants ? "point" : job->input ? "site" : "latitude longitude";
    return *more && !job->instants ? schema_own(schema, g_strjoin(" ", place, more, NULL)) : place;
}

/* A grid has two, and a points file one. */
static const char *index_name(const SunJob *job, int which) {
    if (job->input)
        return which ? NULL : job->instants ? "point" : "site";
    return which ? "longitude" : "latitude";
}

void sun_add_place_indices(Schema *schema, const SunJob *job, const char *prefix, const char *set) {
    for (int which = 0; which < 2 && index_name(job, which); which++) {
        const char *dimension = index_name(job, which);
        schema_add_field(
            schema,
            (FieldSpec){
                schema_own(schema, g_strdup_printf("%s_%s_index", prefix, dimension)), NULL,
                schema_own(schema, g_strconcat("index along the dimension ", dimension, NULL)),
                prefix, DATA_I32, set, .indexes = dimension});
    }
}

void sun_store_place_indices(Sink *sink, const SunJob *job, const char *prefix, size_t first_place,
                             const size_t *ends, size_t places) {
    const size_t columns = job->grid.longitudes_deg.count;
    for (int which = 0; which < 2 && index_name(job, which); which++) {
        int32_t *indices =
            sink_rows(sink, phrase_printf("%s_%s_index", prefix, index_name(job, which)).text,
                      ends[places - 1]);
        for (size_t p = 0, row = 0; p < places; p++) {
            const size_t place = first_place + p,
                         index = job->input || which ? place % columns : place / columns;
            for (; row < ends[p]; row++)
                indices[row] = (int32_t)index;
        }
    }
}

void sun_job_measure(const SunJob *job, const SunModel *model, const SunSite *site,
                     const Skyline *skyline, Series dates, DayOutputs out) {
    SunDays days;
    DayView view;
    for (size_t first = 0; first < dates.count; first += DAY_BLOCK) {
        sun_days_at(model, site, MIN(DAY_BLOCK, dates.count - first), dates.values + first, &days);
        day_view_init(&view, &days, site);
        day_view_measure(&view, job->air, job->solar_constant,
                         day_measures_from(out.measures, first));
        if (out.declination_deg)
            sun_days_courses(&days, out.declination_deg + first, out.equation_min + first);
        if (out.sunshine)
            skyline_sunshine(skyline, &view, job->air, out.sunshine + first);
    }
}
