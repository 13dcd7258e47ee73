#pragma once

// Offers the services of base/observer.h to an inspector, if one has been loaded.
void hf_inspection_start(void);
