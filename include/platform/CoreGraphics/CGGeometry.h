// Points, sizes and rectangles. As on a Mac, Foundation includes this.
#ifndef CGGEOMETRY_H_
#define CGGEOMETRY_H_
#include <CoreGraphics/CGBase.h>

CF_EXTERN_C_BEGIN

typedef uint32_t CGRectEdge;

extern const CGPoint CGPointZero;
extern const CGSize CGSizeZero;
/// The null rectangle is the intersection of two that are apart.
extern const CGRect CGRectZero, CGRectNull, CGRectInfinite;

CF_INLINE CGPoint CGPointMake(CGFloat x, CGFloat y) {
    CGPoint point = {x, y};
    return point;
}

CF_INLINE CGSize CGSizeMake(CGFloat width, CGFloat height) {
    CGSize size = {width, height};
    return size;
}

CF_INLINE CGVector CGVectorMake(CGFloat dx, CGFloat dy) {
    CGVector vector = {dx, dy};
    return vector;
}

CF_INLINE CGRect CGRectMake(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    CGRect rect = {{x, y}, {width, height}};
    return rect;
}

CF_INLINE bool CGPointEqualToPoint(CGPoint first, CGPoint second) { return first.x == second.x && first.y == second.y; }

CF_INLINE bool CGSizeEqualToSize(CGSize first, CGSize second) {
    return first.width == second.width && first.height == second.height;
}

CGFloat CGRectGetWidth(CGRect rect);
CGFloat CGRectGetHeight(CGRect rect);
CGFloat CGRectGetMinX(CGRect rect);
CGFloat CGRectGetMinY(CGRect rect);
CGFloat CGRectGetMidX(CGRect rect);
CGFloat CGRectGetMidY(CGRect rect);
CGFloat CGRectGetMaxX(CGRect rect);
CGFloat CGRectGetMaxY(CGRect rect);

bool CGRectIsNull(CGRect rect);
bool CGRectIsEmpty(CGRect rect);
bool CGRectIsInfinite(CGRect rect);
bool CGRectEqualToRect(CGRect first, CGRect second);
bool CGRectIntersectsRect(CGRect first, CGRect second);
bool CGRectContainsPoint(CGRect rect, CGPoint point);
bool CGRectContainsRect(CGRect outer, CGRect inner);

CGRect CGRectStandardize(CGRect rect);
CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy);
CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy);
CGRect CGRectIntegral(CGRect rect);
CGRect CGRectUnion(CGRect first, CGRect second);
CGRect CGRectIntersection(CGRect first, CGRect second);
void CGRectDivide(CGRect rect, CGRect *slice, CGRect *remainder, CGFloat amount, CGRectEdge edge);

CF_EXTERN_C_END

#endif
