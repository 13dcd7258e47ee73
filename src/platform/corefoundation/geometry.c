// Core Graphics' points, sizes and rectangles. The functions treat a negative width or height as extending backwards.
#include <CoreGraphics/CGGeometry.h>
#include <math.h>

const CGPoint CGPointZero;
const CGSize CGSizeZero;
const CGRect CGRectZero;
const CGRect CGRectNull = {{INFINITY, INFINITY}, {0, 0}};
const CGRect CGRectInfinite = {{-CGFLOAT_MAX / 2, -CGFLOAT_MAX / 2}, {CGFLOAT_MAX, CGFLOAT_MAX}};

CGFloat CGRectGetWidth(CGRect rect) { return fabs(rect.size.width); }
CGFloat CGRectGetHeight(CGRect rect) { return fabs(rect.size.height); }
CGFloat CGRectGetMinX(CGRect rect) { return rect.origin.x + fmin(rect.size.width, 0); }
CGFloat CGRectGetMinY(CGRect rect) { return rect.origin.y + fmin(rect.size.height, 0); }
CGFloat CGRectGetMidX(CGRect rect) { return rect.origin.x + rect.size.width / 2; }
CGFloat CGRectGetMidY(CGRect rect) { return rect.origin.y + rect.size.height / 2; }
CGFloat CGRectGetMaxX(CGRect rect) { return rect.origin.x + fmax(rect.size.width, 0); }
CGFloat CGRectGetMaxY(CGRect rect) { return rect.origin.y + fmax(rect.size.height, 0); }

bool CGRectIsNull(CGRect rect) { return rect.origin.x == INFINITY || rect.origin.y == INFINITY; }
bool CGRectIsEmpty(CGRect rect) { return CGRectIsNull(rect) || rect.size.width == 0 || rect.size.height == 0; }
bool CGRectIsInfinite(CGRect rect) { return CGRectEqualToRect(rect, CGRectInfinite); }

CGRect CGRectStandardize(CGRect rect) {
    if (CGRectIsNull(rect)) return CGRectNull;
    return CGRectMake(CGRectGetMinX(rect), CGRectGetMinY(rect), CGRectGetWidth(rect), CGRectGetHeight(rect));
}

bool CGRectEqualToRect(CGRect first, CGRect second) {
    first = CGRectStandardize(first);
    second = CGRectStandardize(second);
    return CGPointEqualToPoint(first.origin, second.origin) && CGSizeEqualToSize(first.size, second.size);
}

// Returns the null rectangle if the edges cross.
static CGRect between(CGFloat min_x, CGFloat min_y, CGFloat max_x, CGFloat max_y) {
    if (max_x < min_x || max_y < min_y) return CGRectNull;
    return CGRectMake(min_x, min_y, max_x - min_x, max_y - min_y);
}

CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy) {
    rect = CGRectStandardize(rect);
    rect.origin.x += dx;
    rect.origin.y += dy;
    return rect;
}

CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy) {
    if (CGRectIsNull(rect)) return rect;
    rect = CGRectOffset(rect, dx, dy);
    rect.size.width -= 2 * dx;
    rect.size.height -= 2 * dy;
    return rect.size.width < 0 || rect.size.height < 0 ? CGRectNull : rect;
}

CGRect CGRectIntegral(CGRect rect) {
    if (CGRectIsNull(rect)) return rect;
    return between(floor(CGRectGetMinX(rect)), floor(CGRectGetMinY(rect)), ceil(CGRectGetMaxX(rect)),
                   ceil(CGRectGetMaxY(rect)));
}

CGRect CGRectUnion(CGRect first, CGRect second) {
    if (CGRectIsNull(first)) return second;
    if (CGRectIsNull(second)) return first;
    return between(fmin(CGRectGetMinX(first), CGRectGetMinX(second)), fmin(CGRectGetMinY(first), CGRectGetMinY(second)),
                   fmax(CGRectGetMaxX(first), CGRectGetMaxX(second)),
                   fmax(CGRectGetMaxY(first), CGRectGetMaxY(second)));
}

CGRect CGRectIntersection(CGRect first, CGRect second) {
    if (CGRectIsNull(first) || CGRectIsNull(second)) return CGRectNull;
    return between(fmax(CGRectGetMinX(first), CGRectGetMinX(second)), fmax(CGRectGetMinY(first), CGRectGetMinY(second)),
                   fmin(CGRectGetMaxX(first), CGRectGetMaxX(second)),
                   fmin(CGRectGetMaxY(first), CGRectGetMaxY(second)));
}

// Rectangles that only touch do not intersect.
bool CGRectIntersectsRect(CGRect first, CGRect second) {
    bool in_x = CGRectGetMinX(first) < CGRectGetMaxX(second) && CGRectGetMinX(second) < CGRectGetMaxX(first);
    bool in_y = CGRectGetMinY(first) < CGRectGetMaxY(second) && CGRectGetMinY(second) < CGRectGetMaxY(first);
    return in_x && in_y;
}

bool CGRectContainsPoint(CGRect rect, CGPoint point) {
    bool in_x = point.x >= CGRectGetMinX(rect) && point.x < CGRectGetMaxX(rect);
    bool in_y = point.y >= CGRectGetMinY(rect) && point.y < CGRectGetMaxY(rect);
    return in_x && in_y;
}

bool CGRectContainsRect(CGRect outer, CGRect inner) {
    if (CGRectIsNull(inner)) return true;
    bool in_x = CGRectGetMinX(inner) >= CGRectGetMinX(outer) && CGRectGetMaxX(inner) <= CGRectGetMaxX(outer);
    bool in_y = CGRectGetMinY(inner) >= CGRectGetMinY(outer) && CGRectGetMaxY(inner) <= CGRectGetMaxY(outer);
    return in_x && in_y;
}

void CGRectDivide(CGRect rect, CGRect *slice, CGRect *remainder, CGFloat amount, CGRectEdge edge) {
    *slice = *remainder = CGRectStandardize(rect);
    if (CGRectIsNull(rect)) return;
    CGRect *upper = edge == CGRectMinXEdge || edge == CGRectMinYEdge ? remainder : slice;
    CGRect *lower = upper == slice ? remainder : slice;
    if (edge == CGRectMinXEdge || edge == CGRectMaxXEdge) {
        slice->size.width = fmin(fmax(amount, 0), slice->size.width);
        remainder->size.width -= slice->size.width;
        upper->origin.x += lower->size.width;
    } else {
        slice->size.height = fmin(fmax(amount, 0), slice->size.height);
        remainder->size.height -= slice->size.height;
        upper->origin.y += lower->size.height;
    }
}
