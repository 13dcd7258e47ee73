// A worker's end of the protocol of `holdfast test`. It is plain C, because tests replace methods of Foundation.
#pragma once

#include "common/test_protocol.h"

#include <stdbool.h>

void hf_channel_open(void);

// `fields` ends with a null. Any thread may send.
void hf_channel_send(EventKind kind, const char *const *fields);

#define HF_SEND(kind, ...) hf_channel_send(kind, (const char *const[]){__VA_ARGS__, NULL})

// The next string of a request, which lasts until the next call. Null at the end of a request, or of all requests.
const char *hf_channel_receive(void);
