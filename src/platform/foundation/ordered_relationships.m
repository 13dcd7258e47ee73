#import <Foundation/Foundation.h>

// A proxy, because every method of the set is then covered, whichever primitives Base builds it on.
@interface HfOrderedRelationship : NSProxy {
  @public
    id _owner;
    NSString *_path;
}
@end

@implementation HfOrderedRelationship

- (void)dealloc {
    [_owner release];
    [_path release];
    [super dealloc];
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSMutableOrderedSet instanceMethodSignatureForSelector:selector];
}

- (NSOrderedSet *)current {
    return [_owner valueForKeyPath:_path] ?: [NSOrderedSet orderedSet];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    if ([NSOrderedSet instancesRespondToSelector:invocation.selector]) {
        [invocation invokeWithTarget:self.current];
        return;
    }
    NSMutableOrderedSet *changed = [[self.current mutableCopy] autorelease];
    [invocation invokeWithTarget:changed];
    [_owner setValue:changed forKeyPath:_path];
}

- (BOOL)isKindOfClass:(Class)cls {
    return [NSMutableOrderedSet isSubclassOfClass:cls];
}

- (BOOL)isEqual:(id)other {
    return [self.current isEqual:other];
}

- (NSUInteger)hash {
    return self.current.hash;
}

- (NSString *)description {
    return self.current.description;
}

@end

@implementation NSObject (HoldfastOrderedRelationships)

- (NSMutableOrderedSet *)mutableOrderedSetValueForKey:(NSString *)key {
    return [self mutableOrderedSetValueForKeyPath:key];
}

- (NSMutableOrderedSet *)mutableOrderedSetValueForKeyPath:(NSString *)path {
    HfOrderedRelationship *proxy = [HfOrderedRelationship alloc];
    proxy->_owner = [self retain];
    proxy->_path = [path copy];
    return [(id)proxy autorelease];
}

@end
