__attribute__((objc_root_class))
@interface Antique {
    Class isa;
}
@end
@implementation Antique
@end
