#pragma once

// NOLINTBEGIN(modernize-macro-to-enum): these are for #if
#define TLAUNCH_VERSION_MAJOR 0
#define TLAUNCH_VERSION_MINOR 1
#define TLAUNCH_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// Release 1.2.3 is 10203.
#define TLAUNCH_VERSION (TLAUNCH_VERSION_MAJOR * 10000 + TLAUNCH_VERSION_MINOR * 100 + TLAUNCH_VERSION_PATCH)
