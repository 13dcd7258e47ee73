// Transforms of the plane. A point is a row vector, so a product applies its left factor first.
#ifndef CGAFFINETRANSFORM_H_
#define CGAFFINETRANSFORM_H_
#include <CoreGraphics/CGGeometry.h>

CF_EXTERN_C_BEGIN

extern const CGAffineTransform CGAffineTransformIdentity;

CGAffineTransform CGAffineTransformMake(CGFloat a, CGFloat b, CGFloat c, CGFloat d, CGFloat tx, CGFloat ty);
CGAffineTransform CGAffineTransformMakeTranslation(CGFloat tx, CGFloat ty);
CGAffineTransform CGAffineTransformMakeScale(CGFloat sx, CGFloat sy);
CGAffineTransform CGAffineTransformMakeRotation(CGFloat angle);

/// These three put the new step before the transform.
CGAffineTransform CGAffineTransformTranslate(CGAffineTransform transform, CGFloat tx, CGFloat ty);
CGAffineTransform CGAffineTransformScale(CGAffineTransform transform, CGFloat sx, CGFloat sy);
CGAffineTransform CGAffineTransformRotate(CGAffineTransform transform, CGFloat angle);

CGAffineTransform CGAffineTransformConcat(CGAffineTransform first, CGAffineTransform second);
/// Returns the transform itself if it has no inverse.
CGAffineTransform CGAffineTransformInvert(CGAffineTransform transform);
bool CGAffineTransformIsIdentity(CGAffineTransform transform);
bool CGAffineTransformEqualToTransform(CGAffineTransform first, CGAffineTransform second);

CGPoint CGPointApplyAffineTransform(CGPoint point, CGAffineTransform transform);
CGSize CGSizeApplyAffineTransform(CGSize size, CGAffineTransform transform);
/// Returns the smallest rectangle that holds the four transformed corners.
CGRect CGRectApplyAffineTransform(CGRect rect, CGAffineTransform transform);

CF_EXTERN_C_END

#endif
