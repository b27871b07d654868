/* What maps are drawn from: shapes as they lie today, each with its plate and ages. A figure turns
 * them by the stored rotations. */
#include "chapters/plates/job.h"
#include "sphere/angles.h"

/* Features with this much area, in steradians, are taken to be the model's own coasts. */
static const double LEAST_AREA_OF_COASTS = 1;

static void store_places(Sink *sink, const Shapes *shapes) {
    const size_t count = shapes->places->len;
    g_autofree double *angles = g_new(double, 2 * count + 1);
    float *latitudes = sink_rows(sink, "outline_latitude", count),
          *longitudes = sink_rows(sink, "outline_longitude", count);
    int8_t *cuts = sink_rows(sink, "outline_cut", count);
    angles_of((const Vec3 *)shapes->places->data, count, NO_ROTATION, angles, angles + count);
    for (size_t i = 0; i < count; i++) {
        latitudes[i] = (float)angles[i];
        longitudes[i] = (float)angles[count + i];
        cuts[i] = (int8_t)shapes->cuts->data[i];
    }
}

static void store_layer(Sink *sink, const PlatesJob *job, const Shapes *shapes, MapLayer layer) {
    const size_t count = shapes->parts->len;
    int32_t *sizes = sink_rows(sink, "part_size", count),
            *plates = sink_rows(sink, "part_plate", count),
            *features = sink_rows(sink, "part_feature", count);
    int8_t *types = sink_rows(sink, "part_type", count),
           *layers = sink_rows(sink, "part_layer", count);
    double *begins = sink_rows(sink, "part_begin", count),
           *ends = sink_rows(sink, "part_end", count);
    for (size_t p = 0; p < count; p++) {
        const Part *part = shapes_part(shapes, p);
        const Feature *feature = shapes_feature(shapes, part->feature);
        sizes[p] = (int32_t)part->count;
        plates[p] = feature->plate == NO_PLATE || feature->moves_otherwise
                        ? INT32_MIN
                        : (int32_t)plates_index(job, feature->plate);
        features[p] = (int32_t)part->feature;
        types[p] = (int8_t)part->type;
        layers[p] = (int8_t)layer;
        begins[p] = feature->begin_myr;
        ends[p] = feature->end_myr;
    }
    store_places(sink, shapes);
}

/* Where a file does not tell, polygons that exist only today are its oceans. */
static Shapes *find_crust(const Shapes *polygons) {
    Shapes *crust = shapes_new();
    for (size_t f = 0; f < polygons->features->len; f++) {
        const Feature *polygon = shapes_feature(polygons, f);
        if (polygon->crust >= CRUST_ARC ||
            (polygon->crust == CRUST_UNKNOWN && polygon->begin_myr > 0))
            shapes_add_copy(crust, polygons, f, NO_ROTATION);
    }
    return crust;
}

static Shapes *find_markers(const PlatesJob *job) {
    Shapes *markers = shapes_new();
    const size_t count = job->input ? job->input->points->count : 0,
                 shown = MIN(count, MOST_MARKERS);
    for (size_t i = 0; i < shown; i++) {
        Vec3 place;
        shapes_add_feature(markers, plates_point(job, spread_index(i, shown, count), &place));
        shapes_add_place(markers, place, false);
        shapes_end_part(markers, PART_POINT);
    }
    return markers;
}

static void compute(const void *data, const Tiling *tiling G_GNUC_UNUSED, size_t task G_GNUC_UNUSED,
                    Sink *sink) {
    const PlatesJob *job = data;
    double area = 0;
    for (size_t f = 0; f < job->features->features->len; f++)
        area += feature_area(job->features, shapes_feature(job->features, f));
    const bool has_own_coasts = area > LEAST_AREA_OF_COASTS;
    g_autoptr(Shapes) crust = job->model->plates ? NULL : find_crust(job->model->polygons);
    g_autoptr(Shapes) markers = find_markers(job);
    store_layer(sink, job, crust ? crust : job->model->polygons, crust ? LAYER_CRUST : LAYER_PLATE);
    store_layer(sink, job,
                has_own_coasts ? job->features : plates_load_land(job->inputs, &job->source),
                LAYER_LAND);
    if (!has_own_coasts)
        store_layer(sink, job, job->features, LAYER_FEATURE);
    store_layer(sink, job, markers, LAYER_MARKER);
}

void plates_add_outlines(Schema *schema, const PlatesJob *job) {
    const FieldSpec specs[] = {
        {"part_size", UNITS_COUNT, "vertices of the part, which follow each other along outline",
         "part", .type = DATA_I32},
        {"part_plate", NULL, "place of its plate along the dimension plate", "part",
         .type = DATA_I32},
        {"part_feature", NULL, "number of its feature in its layer", "part", .type = DATA_I32},
        {"part_type", NULL, "its geometry", "part", DATA_FLAG, .meanings = "point line ring hole"},
        {"part_layer", NULL, "what it shows", "part", DATA_FLAG, .meanings = LAYER_MEANINGS},
        {"part_begin", "Myr", "oldest age at which it exists", "part", .type = DATA_F64},
        {"part_end", "Myr", "youngest age at which it exists", "part", .type = DATA_F64},
        {"outline_latitude", "degrees_north", "latitude today", "outline", .type = DATA_F32},
        {"outline_longitude", "degrees_east", "longitude today", "outline", .type = DATA_F32},
        {"outline_cut", NULL, "whether the edge from here is only a cut", "outline", DATA_FLAG,
         .meanings = "no yes"},
    };
    schema_add_ragged_dimension(schema, "part", 4000 + job->features->parts->len);
    schema_add_ragged_dimension(
        schema, "outline", 100000 + job->model->polygons->places->len + job->features->places->len);
    schema_add_threaded_stage(schema, compute);
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        FieldSpec spec = specs[i];
        spec.set = "outlines";
        schema_add_field(schema, spec);
    }
}
