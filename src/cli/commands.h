/* The commands. Each takes the arguments from its own name on. */
#pragma once

#include "study/kind.h"

bool command_run(char **argv, GError **error);
bool command_merge(char **argv, GError **error);
bool command_kind(const Kind *kind, char **argv, GError **error);
bool command_render(char **argv, GError **error);
bool command_info(char **argv, GError **error);
bool command_init(char **argv, GError **error);
bool command_validate(char **argv, GError **error);
