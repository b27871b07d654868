/* The sun's figures and pages, and the words that they share. */
#pragma once

#include "base/phrase.h"
#include "chapters/report.h"
#include "chapters/sun/results.h"
#include "plot/legend.h"
#include "plot/plot.h"

extern const Figure POLAR_FIGURE, CARTESIAN_FIGURE;
extern const Figure ANALEMMA_FIGURE, DAYLIGHT_FIGURE;
extern const Figure DAY_LENGTH_FIGURE, NOON_ELEVATION_FIGURE, INSOLATION_FIGURE;
extern const Figure GAME_ERROR_FIGURE, GAME_ANALEMMA_FIGURE, GAME_MAPS_FIGURE;
extern const Figure RESIDUALS_FIGURE;

const char *sun_summary(View *view);
void sun_report(Report *report, View *view);
void sun_report_residuals(Report *report, View *view);

/* The charted year and sites. */
int chart_year(View *view);
Scale chart_year_scale(View *view);
size_t chart_site_count(View *view);

/* Whether the run is of instants at more than one place, so that no site's year applies. */
bool chart_is_scattered(View *view);

/* "21 June" for an index into the year. */
Phrase chart_day(View *view, size_t index);

/* "52.52° N, 13.405° E" */
const char *chart_site_place(View *view, size_t site);

/* The site's own name, its latitude among several of a grid, or else its place. */
const char *chart_site_name(View *view, size_t site);

/* A latitude × day dataset. */
Grid chart_map(View *view, const char *name);

/* Its mean over the year and the area. */
double map_area_mean(View *view, const char *name);

/* A panel for a latitude × day dataset, colored by it. */
Plot *plot_year_map(Canvas *canvas, Box box, View *view, const char *title, const Grid *grid,
                    const ColorScale *colors);

/* A symmetric axis that takes in these declinations. */
Scale declination_scale(Series declination);

/* Declination against the equation of time, with the first of each month marked. */
void draw_analemma(Canvas *canvas, Box box, View *view, const char *title, Series minutes,
                   Series declination, Scale y);
