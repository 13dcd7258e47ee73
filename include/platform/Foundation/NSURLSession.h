// Hides the resuming of downloads, which Base does not implement.
// A declaration cannot be taken back, so it gets another name while Base's header is read.
#ifndef HOLDFAST_NSURLSESSION_H
#define HOLDFAST_NSURLSESSION_H

#pragma push_macro("downloadTaskWithResumeData")
#undef downloadTaskWithResumeData
#define downloadTaskWithResumeData holdfast_unimplemented_downloadTaskWithResumeData
#include_next <Foundation/NSURLSession.h>
#pragma pop_macro("downloadTaskWithResumeData")

#endif
