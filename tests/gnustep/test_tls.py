"""Base loads GnuTLS only when a program uses TLS."""
import ssl
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from unittest import skipUnless

from workspace import HAS_FOUNDATION, Workspace

CLIENT = """#import <Foundation/Foundation.h>
#include <dlfcn.h>
static int has_gnutls(void) { return dlopen("libgnutls.so.30", RTLD_LAZY | RTLD_NOLOAD) != NULL; }
int main(int count, char **words) {
    @autoreleasepool {
        NSURL *address = [NSURL URLWithString:@(words[1])];
        int before = has_gnutls();
        NSData *page = [NSURLConnection sendSynchronousRequest:[NSURLRequest requestWithURL:address]
                                             returningResponse:NULL
                                                         error:NULL];
        printf("%d %.*s %d", before, (int)page.length, (const char *)page.bytes, has_gnutls());
    }
}
"""


@skipUnless(HAS_FOUNDATION, "needs the whole platform")
class Tls(Workspace):
    def test_a_page_is_fetched_over_tls(self) -> None:
        self.require("openssl")
        self.execute(*"openssl req -x509 -newkey rsa:2048 -noenc -subj /CN=127.0.0.1 -keyout key -out cert".split())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "cert", self.folder / "key")
        self.write("pages/cat", "meow")
        pages = str(self.folder / "pages")
        server = HTTPServer(("127.0.0.1", 0), lambda *words: SimpleHTTPRequestHandler(*words, directory=pages))
        self.enterContext(server)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)

        self.holdfast("cc", "--gnustep", self.write("client.m", CLIENT))
        result = self.execute("env", "-i", "GS_TLS_CA_FILE=cert", "./a.out",
                              f"https://127.0.0.1:{server.server_port}/cat")
        self.assertEqual(result.stdout, "0 meow 1")
