// Gives the tests' bundle its resources.
#pragma once

#include "project.h"

// Fills the bundle's Resources folder with a link to each resource, by its bare name: Xcode copies a group's files
// without their folders, and a folder reference whole.
void resources_link(const Project *project, const char *bundle);
