// Hides the resuming of downloads, which Base does not implement.
// A declaration cannot be taken back, so it gets another name while Base's header is read.
#ifndef HOLDFAST_NSURLDOWNLOAD_H
#define HOLDFAST_NSURLDOWNLOAD_H

#pragma push_macro("initWithResumeData")
#undef initWithResumeData
#define initWithResumeData holdfast_unimplemented_initWithResumeData
#pragma push_macro("resumeData")
#undef resumeData
#define resumeData holdfast_unimplemented_resumeData
#include_next <Foundation/NSURLDownload.h>
#pragma pop_macro("initWithResumeData")
#pragma pop_macro("resumeData")

#endif
