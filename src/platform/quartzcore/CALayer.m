#import <QuartzCore/CALayer.h>

@implementation CALayer {
    NSMutableArray<CALayer *> *_sublayers;
    NSMutableDictionary<NSString *, id> *_otherValues;
    CGAffineTransform _transform;
}

+ (instancetype)layer {
    return [self new];
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _anchorPoint = CGPointMake(0.5, 0.5);
    _transform = CGAffineTransformIdentity;
    _sublayers = [NSMutableArray array];
    _otherValues = [NSMutableDictionary dictionary];
    return self;
}

#pragma mark Keys

+ (id)defaultValueForKey:(__unused NSString *)key {
    return nil;
}

- (id)valueForUndefinedKey:(NSString *)key {
    return _otherValues[key] ?: [self.class defaultValueForKey:key];
}

- (void)setValue:(id)value forUndefinedKey:(NSString *)key {
    _otherValues[key] = value;
}

// A key must not reach the private state that happens to have its name.
+ (BOOL)accessInstanceVariablesDirectly {
    return NO;
}

#pragma mark Geometry

- (CGAffineTransform)affineTransform {
    return _transform;
}

- (void)setAffineTransform:(CGAffineTransform)transform {
    _transform = transform;
}

static CGAffineTransform to_superlayer(CALayer *layer) {
    CGRect bounds = layer.bounds;
    CGFloat anchor_x = bounds.origin.x + layer.anchorPoint.x * bounds.size.width;
    CGFloat anchor_y = bounds.origin.y + layer.anchorPoint.y * bounds.size.height;
    CGAffineTransform about_anchor = CGAffineTransformTranslate(layer.affineTransform, -anchor_x, -anchor_y);
    return CGAffineTransformConcat(about_anchor, CGAffineTransformMakeTranslation(layer.position.x, layer.position.y));
}

static CGAffineTransform to_root(CALayer *layer) {
    CGAffineTransform transform = CGAffineTransformIdentity;
    for (; layer; layer = layer.superlayer) transform = CGAffineTransformConcat(transform, to_superlayer(layer));
    return transform;
}

static CGAffineTransform between(CALayer *source, CALayer *destination) {
    return CGAffineTransformConcat(to_root(source), CGAffineTransformInvert(to_root(destination)));
}

- (CGRect)frame {
    return CGRectApplyAffineTransform(self.bounds, to_superlayer(self));
}

- (void)setFrame:(CGRect)frame {
    frame = CGRectStandardize(frame);
    CGSize size = CGSizeApplyAffineTransform(frame.size, CGAffineTransformInvert(self.affineTransform));
    self.bounds = (CGRect){self.bounds.origin, {fabs(size.width), fabs(size.height)}};
    CGPoint origin = self.frame.origin;
    CGPoint position = self.position;
    self.position = CGPointMake(position.x - origin.x + frame.origin.x, position.y - origin.y + frame.origin.y);
}

- (CGPoint)convertPoint:(CGPoint)point fromLayer:(CALayer *)layer {
    return CGPointApplyAffineTransform(point, between(layer, self));
}

- (CGPoint)convertPoint:(CGPoint)point toLayer:(CALayer *)layer {
    return CGPointApplyAffineTransform(point, between(self, layer));
}

- (CGRect)convertRect:(CGRect)rect fromLayer:(CALayer *)layer {
    return CGRectApplyAffineTransform(rect, between(layer, self));
}

- (CGRect)convertRect:(CGRect)rect toLayer:(CALayer *)layer {
    return CGRectApplyAffineTransform(rect, between(self, layer));
}

- (BOOL)containsPoint:(CGPoint)point {
    return CGRectContainsPoint(self.bounds, point);
}

- (CALayer *)hitTest:(CGPoint)point {
    if (self.hidden) return nil;
    CGPoint own = CGPointApplyAffineTransform(point, CGAffineTransformInvert(to_superlayer(self)));
    for (CALayer *sublayer in _sublayers.reverseObjectEnumerator) {
        CALayer *hit = [sublayer hitTest:own];
        if (hit) return hit;
    }
    return [self containsPoint:own] ? self : nil;
}

#pragma mark The tree

- (NSArray *)sublayers {
    return _sublayers.count ? [_sublayers copy] : nil;
}

- (void)setSublayers:(NSArray *)layers {
    for (CALayer *layer in self.sublayers.reverseObjectEnumerator) [layer removeFromSuperlayer];
    for (CALayer *layer in layers) [self addSublayer:layer];
}

// The index is asked for after the layer has left its old place, which may be among the same siblings.
- (void)adopt:(CALayer *)layer atIndex:(NSUInteger(NS_NOESCAPE ^)(void))index {
    if (!layer) return;
    for (CALayer *ancestor = self; ancestor; ancestor = ancestor.superlayer)
        if (ancestor == layer) [NSException raise:@"CALayerInvalid" format:@"%@ would be its own sublayer", layer];
    [layer removeFromSuperlayer];
    [_sublayers insertObject:layer atIndex:MIN(index(), _sublayers.count)];
    layer->_superlayer = self;
}

- (void)addSublayer:(CALayer *)layer {
    [self insertSublayer:layer atIndex:UINT_MAX];
}

- (void)insertSublayer:(CALayer *)layer atIndex:(unsigned)index {
    [self adopt:layer
        atIndex:^NSUInteger {
            return index;
        }];
}

- (void)insertSublayer:(CALayer *)layer below:(CALayer *)sibling {
    [self adopt:layer
        atIndex:^NSUInteger {
            return sibling ? [self->_sublayers indexOfObjectIdenticalTo:sibling] : 0;
        }];
}

- (void)insertSublayer:(CALayer *)layer above:(CALayer *)sibling {
    [self adopt:layer
        atIndex:^NSUInteger {
            return sibling ? [self->_sublayers indexOfObjectIdenticalTo:sibling] + 1 : NSNotFound;
        }];
}

- (void)replaceSublayer:(CALayer *)oldLayer with:(CALayer *)newLayer {
    if (oldLayer.superlayer != self)
        [NSException raise:@"CALayerInvalid" format:@"%@ is not a sublayer of %@", oldLayer, self];
    if (oldLayer == newLayer) return;
    [self insertSublayer:newLayer below:oldLayer];
    [oldLayer removeFromSuperlayer];
}

- (void)removeFromSuperlayer {
    CALayer *superlayer = _superlayer;
    if (!superlayer) return;
    _superlayer = nil;
    [superlayer->_sublayers removeObjectIdenticalTo:self];
}

@end
