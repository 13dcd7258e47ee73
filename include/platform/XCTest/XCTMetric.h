// What -[XCTestCase measureWithMetrics:options:block:] measures.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTPerformanceMeasurementTimestamp : NSObject
// Both are those of the moment at which the timestamp was made.
@property(readonly) uint64_t absoluteTimeNanoSeconds;
@property(readonly, copy) NSDate *date;
@end

@interface XCTPerformanceMeasurement : NSObject
- (instancetype)initWithIdentifier:(NSString *)identifier
                       displayName:(NSString *)displayName
                       doubleValue:(double)doubleValue
                        unitSymbol:(NSString *)unitSymbol;
@property(readonly, copy) NSString *identifier;
@property(readonly, copy) NSString *displayName;
@property(readonly) double doubleValue;
@property(readonly, copy) NSString *unitSymbol;
@end

// Each iteration is measured by a copy of the metric.
@protocol XCTMetric <NSCopying, NSObject>
- (nullable NSArray<XCTPerformanceMeasurement *> *)
    reportMeasurementsFromStartTime:(XCTPerformanceMeasurementTimestamp *)startTime
                          toEndTime:(XCTPerformanceMeasurementTimestamp *)endTime
                              error:(NSError **)error;
@optional
- (void)willBeginMeasuring;
- (void)didStopMeasuring;
@end

// The time that passes.
@interface XCTClockMetric : NSObject <XCTMetric>
@end

// The processor time of the process, or of the measuring thread.
@interface XCTCPUMetric : NSObject <XCTMetric>
- (instancetype)initLimitingToCurrentThread:(BOOL)limitToCurrentThread;
@end

// The growth of the process's resident memory.
@interface XCTMemoryMetric : NSObject <XCTMetric>
@end

typedef NS_OPTIONS(NSUInteger, XCTMeasurementInvocationOptions) {
    XCTMeasurementInvocationNone = 0,
    XCTMeasurementInvocationManuallyStart = 1 << 0,
    XCTMeasurementInvocationManuallyStop = 1 << 1,
};

@interface XCTMeasureOptions : NSObject <NSCopying>
@property(class, readonly, copy) XCTMeasureOptions *defaultOptions;
@property(nonatomic) XCTMeasurementInvocationOptions invocationOptions;
// 5 by default. The block runs once more at first, and that run is not counted.
@property(nonatomic) NSUInteger iterationCount;
@end

NS_ASSUME_NONNULL_END
