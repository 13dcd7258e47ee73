// A tree of layers as a model: names, geometry in the plane, and a value for any key. Nothing is drawn or animated.
#import <Foundation/Foundation.h>
#include <QuartzCore/CABase.h>

NS_ASSUME_NONNULL_BEGIN

/// A layer is a key-value container: it keeps a value for any key, whether or not a property has that name.
@interface CALayer : NSObject
+ (instancetype)layer;
/// The value of a key that is not a property and has not been set. Nil, unless a subclass overrides this.
+ (nullable id)defaultValueForKey:(NSString *)key;

@property(nullable, copy) NSString *name;
@property(getter=isHidden) BOOL hidden;

@property CGRect bounds;
/// Where the anchor point lies in the superlayer.
@property CGPoint position;
/// The point about which the layer is transformed, as a fraction of its bounds. The centre by default.
@property CGPoint anchorPoint;
/// Follows from the three above and the transform.
@property CGRect frame;
- (CGAffineTransform)affineTransform;
- (void)setAffineTransform:(CGAffineTransform)transform;

@property(nullable, readonly, weak) CALayer *superlayer;
/// From back to front. Nil if there are none.
@property(nullable, copy) NSArray<__kindof CALayer *> *sublayers;
- (void)addSublayer:(CALayer *)layer;
- (void)insertSublayer:(CALayer *)layer atIndex:(unsigned)index;
- (void)insertSublayer:(CALayer *)layer below:(nullable CALayer *)sibling;
- (void)insertSublayer:(CALayer *)layer above:(nullable CALayer *)sibling;
- (void)replaceSublayer:(CALayer *)oldLayer with:(CALayer *)newLayer;
- (void)removeFromSuperlayer;

/// Nil stands for the space in which the root layer is positioned.
- (CGPoint)convertPoint:(CGPoint)point fromLayer:(nullable CALayer *)layer;
- (CGPoint)convertPoint:(CGPoint)point toLayer:(nullable CALayer *)layer;
- (CGRect)convertRect:(CGRect)rect fromLayer:(nullable CALayer *)layer;
- (CGRect)convertRect:(CGRect)rect toLayer:(nullable CALayer *)layer;
- (BOOL)containsPoint:(CGPoint)point;
/// Returns the frontmost visible layer, of this one and its descendants, that holds a point of the superlayer.
- (nullable __kindof CALayer *)hitTest:(CGPoint)point;
@end

NS_ASSUME_NONNULL_END
