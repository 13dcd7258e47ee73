// Runs a block repeatedly under some metrics, and prints the figures as Xcode does.
#import "internal.h"
#import "place.h"

#include <math.h>

XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime = @"com.apple.XCTPerformanceMetric_WallClockTime";

// The older methods measure this, ten times and with no run to warm up.
enum { WALL_CLOCK_ITERATIONS = 10 };

@interface HFWallClockMetric : XCTClockMetric
@end

@implementation HFWallClockMetric

- (NSArray<XCTPerformanceMeasurement *> *)reportMeasurementsFromStartTime:
                                              (XCTPerformanceMeasurementTimestamp *)startTime
                                                                toEndTime:(XCTPerformanceMeasurementTimestamp *)endTime
                                                                    error:(NSError **)error {
    double seconds =
        [super reportMeasurementsFromStartTime:startTime toEndTime:endTime error:error].firstObject.doubleValue;
    return @[ [[XCTPerformanceMeasurement alloc] initWithIdentifier:XCTPerformanceMetric_WallClockTime
                                                        displayName:@"Time"
                                                        doubleValue:seconds
                                                         unitSymbol:@"seconds"] ];
}

@end

// One iteration.
@interface HFMeasurement : NSObject
@property NSArray<id<XCTMetric>> *metrics;
@property XCTPerformanceMeasurementTimestamp *start, *end;
@end

@implementation HFMeasurement
@end

static void print_series(XCTestCase *test, NSArray<XCTPerformanceMeasurement *> *series) {
    double count = (double)series.count, mean = 0, variance = 0;
    NSMutableArray *values = [NSMutableArray array];
    for (XCTPerformanceMeasurement *each in series) {
        mean += each.doubleValue / count;
        [values addObject:_XCTFormat(@"%f", each.doubleValue)];
    }
    for (XCTPerformanceMeasurement *each in series) variance += pow(each.doubleValue - mean, 2) / count;
    double deviation = mean == 0 ? 0 : 100 * sqrt(variance) / fabs(mean);
    XCTPerformanceMeasurement *first = series.firstObject;
    HfPlace place = hf_place_of([XCTSourceCodeContext new], test);
    printf("%s:%ld: Test Case '%s' measured [%s, %s] average: %.3f, relative standard deviation: %.3f%%, values: [%s], "
           "performanceMetricID:%s\n",
           place.file, place.line, test.name.UTF8String, first.displayName.UTF8String, first.unitSymbol.UTF8String,
           mean, deviation, [values componentsJoinedByString:@", "].UTF8String, first.identifier.UTF8String);
}

@implementation XCTestCase (Performance)

+ (NSArray<XCTPerformanceMetric> *)defaultPerformanceMetrics {
    return @[ XCTPerformanceMetric_WallClockTime ];
}

+ (NSArray<id<XCTMetric>> *)defaultMetrics {
    return @[ [XCTClockMetric new] ];
}

+ (XCTMeasureOptions *)defaultMeasureOptions {
    return XCTMeasureOptions.defaultOptions;
}

- (void)startMeasuring {
    HFMeasurement *measurement = self.hf_measurement;
    if (!measurement) hf_api_violation(@"-startMeasuring was called outside the block that is measured.");
    if (measurement.start) hf_api_violation(@"-startMeasuring was called, but measuring had already started.");
    for (id<XCTMetric> metric in measurement.metrics)
        if ([metric respondsToSelector:@selector(willBeginMeasuring)]) [metric willBeginMeasuring];
    measurement.start = [XCTPerformanceMeasurementTimestamp new];
}

- (void)stopMeasuring {
    HFMeasurement *measurement = self.hf_measurement;
    if (!measurement.start) hf_api_violation(@"measuring must be started by -startMeasuring before it stops.");
    if (measurement.end) hf_api_violation(@"-stopMeasuring was called twice in one iteration.");
    measurement.end = [XCTPerformanceMeasurementTimestamp new];
    for (id<XCTMetric> metric in measurement.metrics)
        if ([metric respondsToSelector:@selector(didStopMeasuring)]) [metric didStopMeasuring];
}

- (NSArray<XCTPerformanceMeasurement *> *)hf_measureOnce:(NSArray<id<XCTMetric>> *)metrics
                                            startsItself:(BOOL)startsItself
                                                   block:(XCT_NOESCAPE void (^)(void))block {
    if (self.hf_measurement) hf_api_violation(@"a block that is being measured cannot measure another.");
    HFMeasurement *measurement = [HFMeasurement new];
    measurement.metrics = [[NSArray alloc] initWithArray:metrics copyItems:YES];
    self.hf_measurement = measurement;
    @try {
        @autoreleasepool {
            if (!startsItself) [self startMeasuring];
            block();
            if (!measurement.end) [self stopMeasuring];
        }
    } @finally {
        self.hf_measurement = nil;
    }
    NSMutableArray *results = [NSMutableArray array];
    for (id<XCTMetric> metric in measurement.metrics) {
        NSError *error = nil;
        NSArray *reported = [metric reportMeasurementsFromStartTime:measurement.start
                                                          toEndTime:measurement.end
                                                              error:&error];
        if (reported)
            [results addObjectsFromArray:reported];
        else
            [self hf_fail:_XCTFormat(@"The metric %@ failed: %@", [metric class], error)];
    }
    return results;
}

- (void)hf_measure:(NSArray<id<XCTMetric>> *)metrics
             times:(NSUInteger)count
      startsItself:(BOOL)startsItself
             block:(XCT_NOESCAPE void (^)(void))block {
    NSMutableDictionary<NSString *, NSMutableArray *> *series = [NSMutableDictionary dictionary];
    for (NSUInteger i = 0; i < count; i++) {
        for (XCTPerformanceMeasurement *each in [self hf_measureOnce:metrics startsItself:startsItself block:block]) {
            if (!series[each.identifier]) series[each.identifier] = [NSMutableArray array];
            [series[each.identifier] addObject:each];
        }
    }
    for (NSString *identifier in [series.allKeys sortedArrayUsingSelector:@selector(compare:)])
        print_series(self, series[identifier]);
}

- (void)measureMetrics:(NSArray<XCTPerformanceMetric> *)metrics
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(XCT_NOESCAPE void (^)(void))block {
    for (NSString *metric in metrics)
        if (![metric isEqual:XCTPerformanceMetric_WallClockTime])
            hf_api_violation(@"'%@' is not a known metric.", metric);
    [self hf_measure:@[ [HFWallClockMetric new] ]
               times:WALL_CLOCK_ITERATIONS
        startsItself:!automaticallyStartMeasuring
               block:block];
}

- (void)measureBlock:(XCT_NOESCAPE void (^)(void))block {
    [self measureMetrics:[[self class] defaultPerformanceMetrics] automaticallyStartMeasuring:YES forBlock:block];
}

- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                   options:(XCTMeasureOptions *)options
                     block:(XCT_NOESCAPE void (^)(void))block {
    BOOL startsItself = (options.invocationOptions & XCTMeasurementInvocationManuallyStart) != 0;
    [self hf_measureOnce:metrics startsItself:startsItself block:block]; // to warm up
    [self hf_measure:metrics times:options.iterationCount startsItself:startsItself block:block];
}

- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics block:(XCT_NOESCAPE void (^)(void))block {
    [self measureWithMetrics:metrics options:[[self class] defaultMeasureOptions] block:block];
}

- (void)measureWithOptions:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block {
    [self measureWithMetrics:[[self class] defaultMetrics] options:options block:block];
}

@end
