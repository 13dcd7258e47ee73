// Blocks that file handles, undo managers, progresses and errors call.
#pragma once

@interface NSFileHandle (HoldfastHandlers)
/// Called on a background queue for as long as there is something to read, or room to write. Nil stops that.
@property(copy) void (^readabilityHandler)(NSFileHandle *handle);
@property(copy) void (^writeabilityHandler)(NSFileHandle *handle);
@end

@interface NSUndoManager (HoldfastHandlers)
/// The target is not retained.
- (void)registerUndoWithTarget:(id)target handler:(void (^)(id target))handler;
@end

@interface NSProgress (HoldfastHandlers)
- (void (^)(void))cancellationHandler;
- (void (^)(void))pausingHandler;
- (void (^)(void))resumingHandler;
@end

@interface NSError (HoldfastHandlers)
/// The provider is asked for a description, reason or suggestion that an error's userInfo lacks.
+ (void)setUserInfoValueProviderForDomain:(NSErrorDomain)domain
                                 provider:(id (^)(NSError *error, NSErrorUserInfoKey key))provider;
+ (id (^)(NSError *error, NSErrorUserInfoKey key))userInfoValueProviderForDomain:(NSErrorDomain)domain;
@end
