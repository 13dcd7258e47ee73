// Blocks as methods.
#import "cat.h"

typedef struct {
    long words[5];
} Large;

@interface Cat (Blocks)
- (double)sum:(int)a b:(long)b c:(long)c d:(long)d e:(long)e f:(long)f g:(long)g h:(float)h;
- (Large)large:(long)last;
@end

static IMP add_method(SEL selector, id block) {
    char *types = block_copyIMPTypeEncoding_np(block);
    IMP imp = imp_implementationWithBlock(block);
    CHECK(types && class_addMethod([Cat class], selector, imp, types));
    free(types);
    return imp;
}

static void arguments_and_results(void) {
    Cat *cat = [Cat new];
    add_method(@selector(sum:b:c:d:e:f:g:h:),
               ^(id self, int a, long b, long c, long d, long e, long f, long g, float h) {
                   CHECK(self == cat);
                   return (double)(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g) + h;
               });
    CHECK([cat sum:1 b:2 c:3 d:4 e:5 f:6 g:7 h:0.5F] == 140.5);
    add_method(@selector(large:), ^(Cat *self, long last) {
        CHECK(self == cat);
        return (Large){{1, 2, 3, 4, last}};
    });
    Large large = [cat large:9];
    CHECK(large.words[0] == 1 && large.words[4] == 9);
    CHECK_TEXT(method_getTypeEncoding(class_getInstanceMethod([Cat class], @selector(large:))), "{?=[5q]}24@0:8q16");

    CHECK(!block_copyIMPTypeEncoding_np(^(int notSelf){
          }) &&
          !block_copyIMPTypeEncoding_np(^{
          }));
    CHECK(!block_copyIMPTypeEncoding_np(nil) && !imp_implementationWithBlock(nil));
}

static int call(IMP imp) { return ((int (*)(id, SEL))imp)(nil, @selector(large:)); }

static void ownership(void) {
    IMP imp;
    deaths = 0;
    @autoreleasepool {
        Cat *captured = [Cat new];
        imp = imp_implementationWithBlock(^(id self) {
            return captured ? 7 : 0;
        });
        CHECK_EQUAL(((int (^)(id))imp_getBlock(imp))(nil), 7);
    }
    CHECK(call(imp) == 7 && deaths == 0);
    CHECK(imp_removeBlock(imp) && deaths == 1);
    CHECK(!imp_removeBlock(imp) && !imp_getBlock(imp));
    CHECK(!imp_removeBlock((IMP)call) && !imp_getBlock((IMP)call) && !imp_getBlock(NULL));
    CHECK_ABORTS("after imp_removeBlock", call(imp));
}

static void check_not_writable(IMP imp) {
    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], "x", 1) == 1);
    CHECK_EQUAL(read(ends[0], (void *)imp, 1), -1);
    close(ends[0]);
    close(ends[1]);
}

// More than fit in the largest page. They are left in place, which a leak checker must not mind.
static void many(void) {
    enum { MANY = 5000 };
    static IMP imps[MANY];
    for (int i = 0; i < MANY; i++)
        imps[i] = imp_implementationWithBlock(^(id self) {
            return i;
        });
    for (int i = 0; i < MANY; i++) CHECK_EQUAL(call(imps[i]), i);
    check_not_writable(imps[0]);
    check_not_writable(imps[MANY - 1]);
}

int main(void) {
    arguments_and_results();
    ownership();
    many();
}
