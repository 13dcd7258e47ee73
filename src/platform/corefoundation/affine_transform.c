// Core Graphics' transforms of the plane.
#include <CoreGraphics/CGAffineTransform.h>
#include <math.h>

const CGAffineTransform CGAffineTransformIdentity = {.a = 1, .d = 1};

CGAffineTransform CGAffineTransformMake(CGFloat a, CGFloat b, CGFloat c, CGFloat d, CGFloat tx, CGFloat ty) {
    return (CGAffineTransform){a, b, c, d, tx, ty};
}

CGAffineTransform CGAffineTransformMakeTranslation(CGFloat tx, CGFloat ty) {
    return (CGAffineTransform){1, 0, 0, 1, tx, ty};
}

CGAffineTransform CGAffineTransformMakeScale(CGFloat sx, CGFloat sy) { return (CGAffineTransform){.a = sx, .d = sy}; }

CGAffineTransform CGAffineTransformMakeRotation(CGFloat angle) {
    return (CGAffineTransform){cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0};
}

CGAffineTransform CGAffineTransformTranslate(CGAffineTransform transform, CGFloat tx, CGFloat ty) {
    return CGAffineTransformConcat(CGAffineTransformMakeTranslation(tx, ty), transform);
}

CGAffineTransform CGAffineTransformScale(CGAffineTransform transform, CGFloat sx, CGFloat sy) {
    return CGAffineTransformConcat(CGAffineTransformMakeScale(sx, sy), transform);
}

CGAffineTransform CGAffineTransformRotate(CGAffineTransform transform, CGFloat angle) {
    return CGAffineTransformConcat(CGAffineTransformMakeRotation(angle), transform);
}

CGAffineTransform CGAffineTransformConcat(CGAffineTransform first, CGAffineTransform second) {
    CGSize x_axis = CGSizeApplyAffineTransform(CGSizeMake(first.a, first.b), second);
    CGSize y_axis = CGSizeApplyAffineTransform(CGSizeMake(first.c, first.d), second);
    CGPoint origin = CGPointApplyAffineTransform(CGPointMake(first.tx, first.ty), second);
    return (CGAffineTransform){x_axis.width, x_axis.height, y_axis.width, y_axis.height, origin.x, origin.y};
}

CGAffineTransform CGAffineTransformInvert(CGAffineTransform transform) {
    CGFloat determinant = transform.a * transform.d - transform.b * transform.c;
    if (determinant == 0) return transform;
    CGAffineTransform linear = {.a = transform.d / determinant,
                                .b = -transform.b / determinant,
                                .c = -transform.c / determinant,
                                .d = transform.a / determinant};
    return CGAffineTransformTranslate(linear, -transform.tx, -transform.ty);
}

bool CGAffineTransformIsIdentity(CGAffineTransform transform) {
    return CGAffineTransformEqualToTransform(transform, CGAffineTransformIdentity);
}

bool CGAffineTransformEqualToTransform(CGAffineTransform first, CGAffineTransform second) {
    bool same_linear = first.a == second.a && first.b == second.b && first.c == second.c && first.d == second.d;
    return same_linear && first.tx == second.tx && first.ty == second.ty;
}

CGPoint CGPointApplyAffineTransform(CGPoint point, CGAffineTransform transform) {
    CGSize turned = CGSizeApplyAffineTransform(CGSizeMake(point.x, point.y), transform);
    return CGPointMake(turned.width + transform.tx, turned.height + transform.ty);
}

CGSize CGSizeApplyAffineTransform(CGSize size, CGAffineTransform transform) {
    return CGSizeMake(transform.a * size.width + transform.c * size.height,
                      transform.b * size.width + transform.d * size.height);
}

CGRect CGRectApplyAffineTransform(CGRect rect, CGAffineTransform transform) {
    if (CGRectIsNull(rect)) return rect;
    CGRect result = CGRectNull;
    for (int i = 0; i < 4; i++) {
        CGPoint corner = rect.origin;
        if (i & 1) corner.x += rect.size.width;
        if (i & 2) corner.y += rect.size.height;
        result = CGRectUnion(result, (CGRect){.origin = CGPointApplyAffineTransform(corner, transform)});
    }
    return result;
}
