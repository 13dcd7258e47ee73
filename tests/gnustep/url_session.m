// NSURLSession against a server that this program runs on the loopback address.
// test: requires foundation
// test: flags --gnustep
// test: env no_proxy=127.0.0.1
#import "outcomes.h"
#include <arpa/inet.h>
#include <sys/socket.h>

static NSURL *server;

// Answers /moved with a redirection, /absent with 404, /silent with nothing, and the rest with the request's first
// line.
static void answer(int client) {
    char request[2048] = "", method[16], path[64];
    for (size_t length = 0; !strstr(request, "\r\n\r\n"); length++) {
        CHECK(length < sizeof request - 1 && read(client, request + length, 1) == 1);
    }
    CHECK(sscanf(request, "%15s %63s", method, path) == 2);
    const char *status = "200 OK";
    if (!strcmp(path, "/moved")) status = "302 Found\r\nLocation: /harbour";
    if (!strcmp(path, "/absent")) status = "404 Not Found";
    if (!strcmp(path, "/silent")) return;
    dprintf(client, "HTTP/1.1 %s\r\nX-Tide: high\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n%s %s", status,
            strlen(method) + 1 + strlen(path), method, path);
    close(client);
}

static void start_server(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(listener >= 0);
    CHECK(bind(listener, (struct sockaddr *)&address, length) == 0 && listen(listener, 8) == 0);
    CHECK(getsockname(listener, (struct sockaddr *)&address, &length) == 0);
    server = [NSURL URLWithString:[NSString stringWithFormat:@"http://127.0.0.1:%d/", ntohs(address.sin_port)]];
    [NSThread detachNewThreadWithBlock:^{
        for (int client; (client = accept(listener, NULL, NULL)) >= 0;) answer(client);
    }];
}

// The status and the body, or the error's code.
static NSString *fetch(NSString *method, NSString *path, void (^meanwhile)(NSURLSessionTask *)) {
    NSMutableURLRequest *request = [NSMutableURLRequest requestWithURL:[server URLByAppendingPathComponent:path]];
    request.HTTPMethod = method;
    request.timeoutInterval = 20;
    __block NSString *result = @"no answer";
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    void (^handler)(NSData *, NSURLResponse *, NSError *) = ^(NSData *data, NSURLResponse *response, NSError *error) {
        NSHTTPURLResponse *http = (NSHTTPURLResponse *)response;
        if (error) {
            result = [NSString stringWithFormat:@"%@ %ld", error.domain, error.code];
        } else {
            CHECK_OBJECT([http valueForHTTPHeaderField:@"x-tide"], @"high");
            NSString *body = [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding];
            result = [NSString stringWithFormat:@"%ld %@", http.statusCode, body];
        }
        dispatch_semaphore_signal(done);
    };
    NSURLSessionTask *task = [NSURLSession.sharedSession dataTaskWithRequest:request completionHandler:handler];
    [task resume];
    if (meanwhile) meanwhile(task);
    dispatch_semaphore_wait(done, dispatch_time(DISPATCH_TIME_NOW, 10 * NSEC_PER_SEC));
    return result;
}

int main(void) {
    @autoreleasepool {
        start_server();
        CHECK_OBJECT(fetch(@"GET", @"harbour", nil), @"200 GET /harbour");
        CHECK_OBJECT(fetch(@"DELETE", @"absent", nil), @"404 DELETE /absent");
        CHECK_OBJECT(fetch(@"GET", @"moved", nil), @"200 GET /harbour");
        CHECK_OBJECT(fetch(@"GET", @"silent",
                           ^(NSURLSessionTask *task) {
                               [task cancel];
                           }),
                     @"NSURLErrorDomain -999");
    }
}
