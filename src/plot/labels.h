/* Places labels so that none touches another or leaves the frame, each where it covers least ink.
 * A label with no such place is left out. */
#pragma once

#include "plot/text.h"

typedef struct Labels Labels;

/* A round frame is the circle that fits the box. */
Labels *labels_new(Box frame, bool round);
void labels_free(Labels *labels);

bool labels_frame_has(const Labels *labels, Point point);

/* Lines that labels would rather not cover, and spots that they must not. */
void labels_avoid_line(Labels *labels, const Point *points, size_t count, double weight);
void labels_avoid_spot(Labels *labels, Point center, double radius);

/* A place that a label could take, and what speaks against it. */
typedef struct {
    Point center;
    double angle_rad, cost;
    double most_ink; /* past this the place is not taken; 0 for no limit */
} Candidate;

/* Takes the best free candidate, and returns whether there was one. Earlier labels win. */
bool labels_place(Labels *labels, const char *text, Font font, double width,
                  const Candidate *candidates, size_t count);

/* Gives the label that was placed last a ground of its own. */
void labels_back_last(Labels *labels, Color color);

/* Whether a label, or a spot, comes this near to a point. */
bool labels_are_near(const Labels *labels, Point point, double distance);

/* Appends a Candidate in each direction around a point, with the given one cheapest. */
void labels_around(GArray *candidates, Point point, Point reach, double preferred_rad,
                   double widest_turn_rad);

/* Half the width and height that a label keeps clear. */
Point labels_reach(Font font, double width);

/* Adds the area that each label keeps clear to the path; these never overlap. */
void labels_outline(const Labels *labels, Canvas *canvas);
void labels_draw(const Labels *labels, Canvas *canvas);
